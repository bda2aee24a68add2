"""What kind of writing a font with strange shapes holds: symbols, ornate Latin, ideographs or another script."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rapidfuzz.distance import Levenshtein

from clearcopy.recover.claims import NEAR
from clearcopy.recover.decipher import outside_alphabet
from clearcopy.recover.decipher.vote import poll, read_words
from clearcopy.recover.shapes.alphabet import family
from clearcopy.recover.specimens import PlacedSpecimen, Specimen, SpecimenWord

if TYPE_CHECKING:
    from clearcopy.ocr.lines import Character

# Glyphs to a word, on average. Text has more; symbols stand alone.
WORDY = 2.5
# Glyphs that tell Chinese and Japanese from the other square script, Korean, which needs Tesseract.
SAMPLE_IDEOGRAPHS = 10
# Words that tell whether OCR can read a font: about two lines.
SAMPLE_WORDS = 10
# Square glyphs. No page has this many kinds of ornament.
MORE_THAN_ORNAMENTS = 20


def _words_in(font: Sequence[Specimen], words: Sequence[SpecimenWord]) -> list[SpecimenWord]:
    members = set(font)
    return [word for word in words if any(letter.specimen in members for letter in word)]


def standing_alone(specimens: Sequence[Specimen], words: Sequence[SpecimenWord]) -> list[Specimen]:
    """Those that touch no glyph of their own font."""
    pairs = (pair for word in words for pair in pairwise(letter.specimen for letter in word))
    touching = {
        each for left, right in pairs if left.font_glyph.font == right.font_glyph.font for each in (left, right)
    }
    return [specimen for specimen in specimens if specimen not in touching]


def is_wordy(font: Sequence[Specimen], words: Sequence[SpecimenWord]) -> bool:
    members = set(font)
    lengths = [sum(letter.specimen in members for letter in word) for word in _words_in(font, words)]
    square = sum(specimen.is_square for specimen in font) > len(font) / 2  # ideographs, perhaps set downwards
    return sum(lengths) >= WORDY * len(lengths) or (square and len(font) > MORE_THAN_ORNAMENTS)


def is_ideographic(font: Sequence[Specimen], words: Sequence[SpecimenWord]) -> bool:
    squares = [specimen for specimen in font if specimen.is_square and specimen.distance > NEAR]
    if len(squares) < len(font) / 2:
        return False
    sample = sorted(squares, key=lambda specimen: -specimen.count)[:SAMPLE_IDEOGRAPHS]
    poll(sample, words)
    sure = sum(specimen.surest_vote > 0.9 and outside_alphabet.is_ideographic(specimen) for specimen in sample)
    return sure > 0.7 * len(sample)


def is_false_text(font: Sequence[Specimen], words: Sequence[SpecimenWord]) -> bool:
    """Many misfits prove a lie where the shapes are plain letters. Handwriting and ornate faces are put to OCR."""
    if sum(specimen.distance < NEAR / 2 for specimen in font) > 0.7 * len(font):
        return True
    if not is_wordy(font, words):
        return False
    letters, read = _sample_reading(font, words)
    texts = [letter.specimen.font_glyph.claim for letter in letters], [character.text for character in read]
    return Levenshtein.normalized_similarity(*([family(c).lower() for c in text] for text in texts)) < 0.5


def is_ornate_latin(font: Sequence[Specimen], words: Sequence[SpecimenWord]) -> bool:
    """OCR reads a letter for each glyph, and is sure of them."""
    letters, read = _sample_reading(font, words)
    sure = sum(character.confidence > 0.9 and character.text.isascii() for character in read)
    return sure > 0.75 * len(letters) and len(read) < 1.15 * len(letters)


def _sample_reading(
    font: Sequence[Specimen], words: Sequence[SpecimenWord]
) -> tuple[list[PlacedSpecimen], list["Character"]]:
    sample = [word[:12] for word in sorted(_words_in(font, words), key=len, reverse=True)[:SAMPLE_WORDS]]
    lines = read_words(sample, "Latin")
    return [letter for letters, _ in lines for letter in letters], [c for _, read in lines for c in read]
