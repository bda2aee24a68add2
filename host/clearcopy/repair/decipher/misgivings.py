"""What makes a reading doubtful in an unknown face, however far it leads its rivals."""

from collections.abc import Sequence

from clearcopy.model import Source
from clearcopy.repair.claims import NEAR
from clearcopy.repair.specimens import Specimen

# The confidence of such a reading.
MISGIVING = 0.4
# Different digits beside a stroke or a ring from which it may well be one of them.
AMONG_DIGITS = 3


def note_misgivings(solved: Sequence[Specimen], font: Sequence[Specimen], is_one_face: bool) -> None:
    for specimen in solved:
        is_suspect = (
            _spoils_its_words(specimen) or _may_be_a_digit(specimen) or (is_one_face and _is_second(specimen, font))
        )
        if is_suspect and specimen.meaning.source is Source.DECIPHERED:
            specimen.meaning = specimen.meaning._replace(confidence=min(specimen.meaning.confidence, MISGIVING))


def _is_second(specimen: Specimen, font: Sequence[Specimen]) -> bool:
    """Another glyph is the same character and looks more like it, as with an ornate capital and its small letter."""
    text = specimen.meaning.text
    return (text.isalnum() or text == "-") and any(
        other.meaning.text == text
        and other.sign.glyph_id != specimen.sign.glyph_id
        and other.shape != specimen.shape
        and other.count >= specimen.count
        and (other.count > specimen.count or other.misplacement < specimen.misplacement)
        for other in font
    )


def _spoils_its_words(specimen: Specimen) -> bool:
    listed = specimen.spellings.get(specimen.meaning.text, 0)
    return specimen.distance > NEAR and specimen.meaning.text.isalpha() and 2 * listed < specimen.words_looked_up


def _may_be_a_digit(specimen: Specimen) -> bool:
    neighbours = [other.meaning.text for other in specimen.before | specimen.after if other]
    digits = sum(text.isdigit() for text in neighbours)
    return specimen.meaning.text in ("l", "I", "O", "o") and digits >= max(AMONG_DIGITS, len(neighbours) / 2)
