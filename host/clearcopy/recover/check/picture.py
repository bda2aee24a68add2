"""Reads a short line from the page's picture, and holds our text of it against that."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Levenshtein

from clearcopy.errors import MissingLanguageError
from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph
from clearcopy.model.inspection import Sighting
from clearcopy.ocr.languages.catalogue import BUILT_IN
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.shapes.alphabet import family, known_as
from clearcopy.recover.words import offset

# Glyphs in a line that is read. The time taken goes with its length, and fewer kinds of glyph tell little.
LONGEST_LINE, FEWEST_KINDS = 28, 6
# The share of them that is in the font on trial.
OWN = 0.8
# Ems. A wider gap is a column's edge, and a larger step across is another line.
WIDEST_GAP, LEVEL = 1.2, 0.15
# Ems of paper around the line's box, and the pixels to the em at which it is drawn.
MARGIN, EM_PIXELS = 0.12, 42
# The recogniser's mean confidence from which its reading counts as a witness.
LEGIBLE = 0.88


def lines_to_read(page: Sequence[Glyph], font: int) -> list[list[Glyph]]:
    """Stretches that are nearly all in this font, those with the most kinds of glyph first.

    `page` is in painted order, without blanks. Nothing is left out of a stretch, since the picture shows all of it.
    """
    kinds = [({g.shape for g in line if g.style.font == font}, line) for line in _stretches(page, font)]
    lines = [(len(own), line) for own, line in kinds if len(own) >= FEWEST_KINDS and _share(line, font) > OWN]
    return [line for _, line in sorted(lines, key=lambda each: -each[0])]


def sighting_of(line: Sequence[Glyph], file: PdfFile, page: int) -> Sighting | None:
    """None if OCR can't read it surely."""
    from clearcopy.ocr.engines.character import mean_confidence, text_of
    from clearcopy.ocr.lines import read_lines

    size = max(glyph.style.size for glyph in line)
    box = Box.around(glyph.box for glyph in line).grown(MARGIN * size).overlap(Box(0, 0, *file.size(page)))
    if min(box.width, box.height) < size / 2:
        return None
    picture = np.rot90(file.bare_picture(page, 72 * EM_PIXELS / size, box), round(line[0].angle / 90))
    ours = "".join(glyph.text for glyph in sorted(line, key=lambda glyph: offset(line[0], glyph).real))
    script = Counter(map(script_of, filter(str.isalpha, ours + "a"))).most_common(1)[0][0]
    # The built-in recogniser is asked too, whatever our text seems to be in.
    for recogniser in ["Latin"] if script in ("", *BUILT_IN) else [script, "Latin"]:
        try:
            (read,) = read_lines([np.ascontiguousarray(picture)], recogniser)
        except MissingLanguageError:
            return None
        if len(read) > len(line) / 2 and mean_confidence(read) >= LEGIBLE:
            seen = text_of(read)
            return Sighting(ours, seen, Levenshtein.normalized_similarity(_folded(ours), _folded(seen)))
    return None


def _stretches(page: Sequence[Glyph], font: int) -> Iterator[list[Glyph]]:
    line: list[Glyph] = []
    for glyph, following in pairwise([*page, *page[-1:]]):
        is_own = glyph.style.font == font or (bool(line) and following.style.font == font)
        is_usable = is_own and not glyph.mirrored and not glyph.angle % 90 and glyph.style.size > 0
        if line and (len(line) == LONGEST_LINE or not is_usable or not _goes_on(line[-1], glyph)):
            yield line
            line = []
        line += [glyph] * is_usable
    yield line


def _share(line: Sequence[Glyph], font: int) -> float:
    return sum(glyph.style.font == font for glyph in line) / len(line)


def _goes_on(last: Glyph, glyph: Glyph) -> bool:
    step, size = offset(last, glyph), last.style.size
    return (
        glyph.angle == last.angle
        and abs(step.imag) < LEVEL * size
        and abs(step.real) < last.advance + WIDEST_GAP * size
    )


def _folded(text: str) -> list[str]:
    """Without what OCR often gets wrong: spaces, accents, case and look-alikes."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not c.isspace() and not unicodedata.combining(c))
    return [family(family(known_as(character) or character).lower()) for character in bare]
