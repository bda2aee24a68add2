"""Tells a font's dashes apart by comparing them with each other. One face's hyphen is as long as another's en dash."""

from collections.abc import Sequence

from clearcopy.model import Source
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.repair.specimens import Specimen

DASHES = ("-", "–", "—", "−")
# Ems. No hyphen is longer than the first, and no en dash or minus than the second.
LONGEST_HYPHEN, LONGEST_EN_DASH = 0.56, 0.72
# Ems. A stroke shorter than this is a hyphen wherever it stands.
SHORTEST_DASH = 0.4
# Dashes whose lengths are within this factor are the same dash.
ALIKE = 1.06


def settle_dashes(font: Sequence[Specimen]) -> None:
    dashes = sorted((specimen for specimen in font if specimen.meaning.text in DASHES and specimen.ink), key=_length)
    plus = next((specimen for specimen in font if specimen.meaning.text == "+"), None)
    for dash in dashes:
        if dash.is_open and dash.meaning.source is Source.DECIPHERED:
            dash.meaning = dash.meaning._replace(text=_dash(dash, dashes, plus))


def _dash(dash: Specimen, dashes: Sequence[Specimen], plus: Specimen | None) -> str:
    length = _length(dash)
    shorter = [other for other in dashes if _length(other) * ALIKE < length]
    longer = [other for other in dashes if _length(other) > length * ALIKE]
    joins_letters = any(neighbour and neighbour.meaning.text.isalpha() for neighbour in dash.before | dash.after)
    if length > LONGEST_EN_DASH or (len(shorter) > 1 and not longer and not _is_minus(dash, plus)):
        return "—"
    if length < SHORTEST_DASH and not shorter:
        return "-"
    if _is_minus(dash, plus) and not joins_letters:
        return "−"
    is_hyphen = not shorter and length < LONGEST_HYPHEN and (joins_letters or len(longer) > 1)
    return "-" if is_hyphen or (not shorter and dash.meaning.text == "-") else "–"


def _is_minus(dash: Specimen, plus: Specimen | None) -> bool:
    """It starts numbers, or is the bar of the font's plus sign."""
    if dash.before == {None} and any(after and after.meaning.text.isdigit() for after in dash.after):
        return True
    return plus is not None and abs(_length(plus) - _length(dash)) < 0.02 and abs(_middle(plus) - _middle(dash)) < 0.02


def _length(specimen: Specimen) -> float:
    return specimen.ink.pixels.shape[1] / EM_PIXELS if specimen.ink else 0


def _middle(specimen: Specimen) -> float:
    return (specimen.ink.top - specimen.ink.pixels.shape[0] / 2) / EM_PIXELS if specimen.ink else 0
