"""What makes a reading doubtful in an unknown face, however far it leads its rivals."""

import unicodedata
from collections.abc import Sequence

from clearcopy.model.glyphs import Source
from clearcopy.recover.claims import NEAR
from clearcopy.recover.specimens import Specimen

# The confidence of such a reading.
DOUBTED = 0.4
# Different digits beside a stroke or a ring from which it may well be one of them.
AMONG_DIGITS = 3
DIGIT_LIKE = {"l": "1", "I": "1", "O": "0", "o": "0"}


def note_doubts(solved: Sequence[Specimen], font: Sequence[Specimen], is_one_face: bool) -> None:
    for specimen in solved:
        is_suspect = (
            _spoils_its_words(specimen)
            or _may_be_a_digit(specimen, font)
            or (is_one_face and _is_second(specimen, font))
        )
        if is_suspect and specimen.meaning.source is Source.DECIPHERED:
            specimen.meaning = specimen.meaning._replace(confidence=min(specimen.meaning.confidence, DOUBTED))


def _is_second(specimen: Specimen, font: Sequence[Specimen]) -> bool:
    """Another glyph is the same character and looks more like it, as with an ornate capital and its small letter."""
    text = specimen.meaning.text
    return (text.isalnum() or text == "-") and any(
        other.meaning.text == text
        and other.font_glyph.glyph_id != specimen.font_glyph.glyph_id
        and other.shape != specimen.shape
        and other.count >= specimen.count
        and (other.count > specimen.count or other.misplacement < specimen.misplacement)
        for other in font
    )


def _spoils_its_words(specimen: Specimen) -> bool:
    """No rare sign starts a word of its own font, and a strange letter should make listed words."""
    text = specimen.meaning.text
    if unicodedata.category(text[:1] or " ") == "Sm" and not text.isascii():
        return any(
            other and other.font_glyph.font == specimen.font_glyph.font and other.text.islower()
            for other in specimen.after
        )
    return (
        specimen.distance > NEAR and text.isalpha() and 3 * specimen.spellings.get(text, 0) < specimen.words_looked_up
    )


def _may_be_a_digit(specimen: Specimen, font: Sequence[Specimen]) -> bool:
    """Not if the font has that digit, and draws it more often."""
    digit = DIGIT_LIKE.get(specimen.meaning.text)
    neighbours = [other.meaning.text for other in specimen.before | specimen.after if other] if digit else []
    is_among_digits = sum(text.isdigit() for text in neighbours) >= max(AMONG_DIGITS, len(neighbours) / 2)
    return is_among_digits and all(other.meaning.text != digit or other.count <= specimen.count for other in font)
