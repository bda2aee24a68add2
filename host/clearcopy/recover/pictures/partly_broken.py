"""Finds the false claims in a font of a shaped script that is only partly broken, by holding its words against OCR.

OCR errs here and there. A false claim errs wherever its glyph stands.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph
from clearcopy.recover.overlap import holders, split_words

# The share of its words in which OCR must miss a glyph's text, and the fewest such words.
REFUTED, FEWEST_WORDS = 0.6, 2
# Refuted glyphs from which one word is enough against any other.
A_PATTERN = 2
# Ems by which OCR's words may be off the layer's, and within which a stray sign is its misreading of one.
SLACK, STRAY = 0.1, 0.5


def confirmed_by_ocr(
    questioned: Sequence[Glyph], unreadable: Sequence[Glyph], read: Sequence[Glyph]
) -> tuple[list[Glyph], list[Glyph]]:
    """The layer's words that stand, and the rest of what OCR read."""
    if not questioned or not read:
        return list(questioned), list(read)
    words = split_words(questioned)
    seen = _letters_over(words, read)
    false = _refuted_shapes(words, seen)
    kept: list[Glyph] = []
    dropped = list(unreadable)
    for number, word in enumerate(words):
        if all(glyph.shape not in false for glyph in word):
            kept += word
        elif number not in seen:
            kept += [glyph._replace(confidence=0.0) if glyph.shape in false else glyph for glyph in word]
        else:
            dropped += word
    nearest = holders([glyph.box.centre for glyph in read], kept + dropped, STRAY)
    return kept, [glyph for glyph, holder in zip(read, nearest, strict=True) if not 0 <= holder < len(kept)]


def _letters_over(words: Sequence[Sequence[Glyph]], read: Sequence[Glyph]) -> dict[int, tuple[Counter[str], bool]]:
    """For each word's number, what OCR read there, and whether it was sure."""
    numbers = [number for number, word in enumerate(words) for _ in word]
    found = holders([glyph.box.centre for glyph in read], [glyph for word in words for glyph in word], SLACK)
    over = defaultdict(list)
    for glyph, holder in zip(read, found, strict=True):
        if holder >= 0 and glyph.text != " ":
            over[numbers[holder]].append(glyph)
    return {n: (_letters(own), all(g.confidence >= DOUBTFUL_BELOW for g in own)) for n, own in over.items()}


def _refuted_shapes(words: Sequence[Sequence[Glyph]], seen: dict[int, tuple[Counter[str], bool]]) -> set[str]:
    tried: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    for number, (letters, is_sure) in seen.items():
        missing = _letters(words[number]) - letters
        for glyph in words[number] if is_sure or not missing else ():
            tried[glyph.shape] += 1
            missed[glyph.shape] += bool(_letters([glyph]) & missing)
    mostly_missed = {shape for shape in tried if shape and missed[shape] >= REFUTED * tried[shape]}
    refuted = {shape for shape in mostly_missed if missed[shape] >= FEWEST_WORDS}
    return mostly_missed if len(refuted) >= A_PATTERN else refuted


def _letters(glyphs: Sequence[Glyph]) -> Counter[str]:
    return Counter(
        c
        for glyph in glyphs
        for c in unicodedata.normalize("NFKD", glyph.text)
        if c.isalpha() or unicodedata.category(c) == "Mc"
    )
