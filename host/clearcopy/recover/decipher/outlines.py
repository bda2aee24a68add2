"""Deciphers text that is drawn as repeated outlines. OCR finds its words and baselines, and casts the votes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.pdf.drawing import EM_PIXELS, FontGlyph, Ink, Outline
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.claims import NEAR
from clearcopy.recover.decipher.context import meet_neighbours
from clearcopy.recover.decipher.solver import solve
from clearcopy.recover.decipher.vote import MOST_POLLS
from clearcopy.recover.overlap import holders, split_words, with_words_replaced
from clearcopy.recover.shapes.alphabet import DECIPHERED_SCRIPTS
from clearcopy.recover.shapes.features import shape_of
from clearcopy.recover.shapes.heights import RAISED, key_at_height
from clearcopy.recover.specimens import UNKNOWN, Meaning, Specimen, Specimens

# All outlines count as one font, since nothing tells which face each came from.
OUTLINE_FONT = -2
# Ems. No letter is larger; a larger shape is a whole word, a rule or a cell's shading.
LARGEST_LETTER = 1.35
# Degrees. Outlines are drawn as they lie, so only level text can be compared with the references.
LEVEL = 1.0
# Pixels along the longer side of the picture that names an outline, whatever size OCR took its line for.
NAMING_PIXELS = 48
# Ems. A dash has no shape to go by, but none that is shorter is an em dash.
EN_DASH = 0.64


def with_outlines_deciphered(
    read: Sequence[Glyph], outlines: Sequence[Outline], specimens: Specimens, file: PdfFile
) -> list[Glyph]:
    words = [word for word in split_words(read) if _is_decipherable(word)]
    spelled = [
        (word, shapes, [_specimen(shape, word[0], specimens, file) for shape in shapes])
        for word, shapes in zip(words, _outlines_of(words, outlines), strict=True)
        if shapes and abs(len(shapes) - len(word)) <= 2 and _spans(shapes, word)
    ]
    font = specimens.by_font[OUTLINE_FONT]
    specimens.measure(font)
    spelled = [(word, shapes, letters) for word, shapes, letters in spelled if all(s.distance < NEAR for s in letters)]
    if not spelled:
        return list(read)
    for word, _, letters in spelled:
        for index, letter in enumerate(letters):
            letter.is_open = True
            if len(letters) == len(word) and letter.votes.total() < MOST_POLLS:
                letter.votes[word[index].text] += 1
        meet_neighbours(letters)
    solve([font], font)
    spelled = [(word, shapes, letters) for word, shapes, letters in spelled if _is_surer(letters, word)]
    return with_words_replaced(read, [(word, _glyphs(word[0], shapes, letters)) for word, shapes, letters in spelled])


def _is_surer(letters: Sequence[Specimen], word: Sequence[Glyph]) -> bool:
    least = min(letter.meaning.confidence for letter in letters)
    return least >= DOUBTFUL_BELOW or min(glyph.confidence for glyph in word) < DOUBTFUL_BELOW


def _is_decipherable(word: Sequence[Glyph]) -> bool:
    level = min(word[0].angle % 360, -word[0].angle % 360) < LEVEL
    return level and all(len(glyph.text) == 1 and script_of(glyph.text) in ("", *DECIPHERED_SCRIPTS) for glyph in word)


def _outlines_of(words: Sequence[Sequence[Glyph]], outlines: Sequence[Outline]) -> list[list[Outline]]:
    wholes = [word[0]._replace(advance=Box.around(glyph.box for glyph in word).width) for word in words]
    found = defaultdict(list)
    for outline, holder in zip(outlines, holders([o.box.centre for o in outlines], wholes, 0.12), strict=True):
        if holder >= 0 and max(outline.box.width, outline.box.height) < LARGEST_LETTER * wholes[holder].style.size:
            found[holder].append(outline)
    return [sorted(found[index], key=lambda outline: outline.box.centre.x) for index in range(len(words))]


def _spans(shapes: Sequence[Outline], word: Sequence[Glyph]) -> bool:
    """Each shape is a letter of its own, and together they leave no letter of the word out."""
    size, box = word[0].style.size, Box.around(glyph.box for glyph in word)
    lefts, rights = [s.box.x0 for s in shapes] + [box.x1], [box.x0] + [s.box.x1 for s in shapes]
    apart = all(right.box.centre.x - left.box.centre.x > 0.12 * size for left, right in pairwise(shapes))
    return (
        apart
        and all(s.number >= 0 for s in shapes)
        and all(a - b < 0.45 * size for a, b in zip(lefts, rights, strict=True))
    )


def _specimen(outline: Outline, on: Glyph, specimens: Specimens, file: PdfFile) -> Specimen:
    scale = EM_PIXELS / on.style.size
    rise = (on.origin.y - outline.box.y1) * scale
    is_raised = rise > RAISED * EM_PIXELS
    font_glyph = FontGlyph(OUTLINE_FONT, 2 * outline.number + is_raised, 0, "")

    def find_key() -> str:
        return key_at_height(file.outline_key(outline.number), is_raised)

    if font_glyph not in specimens.by_font_glyph:
        drawn = file.outline_ink(outline.number, scale)
        named = file.outline_ink(outline.number, NAMING_PIXELS / max(outline.box.width, outline.box.height))
        ink = drawn and Ink(drawn.pixels, 0, drawn.top + round(rise))
        shape = shape_of(named._replace(top=font_glyph.glyph_id % 2)) if named else ""
        advance = outline.box.width / on.style.size
        specimens.add(Specimen(font_glyph, ink, advance, Meaning(UNKNOWN, Source.OCR, 0), shape, find_key))
    specimens.by_font_glyph[font_glyph].count += 1
    return specimens.by_font_glyph[font_glyph]


def _glyphs(first: Glyph, shapes: Sequence[Outline], letters: Sequence[Specimen]) -> list[Glyph]:
    edges = [*(shape.box.x0 for shape in shapes), shapes[-1].box.x1]
    return [
        Glyph(
            "–" if letter.meaning.text == "—" and shape.box.width < EN_DASH * first.style.size else letter.meaning.text,
            Point(x, first.origin.y),
            end - x,
            first.style,
            first.angle,
            Source.DECIPHERED,
            letter.meaning.confidence,
            letter.shape,
            specimen=letter.number,
        )
        for (x, end), shape, letter in zip(pairwise(edges), shapes, letters, strict=True)
    ]
