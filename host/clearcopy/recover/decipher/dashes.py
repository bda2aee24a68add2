"""Tells a font's dashes apart by comparing them with each other. One face's hyphen is as long as another's en dash."""

from collections.abc import Sequence

from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.recover.specimens import Meaning, Specimen

DASHES = ("-", "–", "—", "−")
# Ems. No hyphen is longer than the first, and no en dash or minus than the second.
LONGEST_HYPHEN, LONGEST_EN_DASH = 0.56, 0.72
# Ems. A stroke shorter than this is a hyphen wherever it stands.
SHORTEST_DASH = 0.38
# Ems. The longest of three dashes is an em dash from this length, as in a typewriter face.
SHORTEST_EM_DASH = 0.52
# Ems. Beyond these, some faces have the next longer dash.
LONGEST_SURE_HYPHEN, LONGEST_SURE_EN_DASH = 0.27, 0.55
# Lengths within this factor say nothing, and use decides.
ALIKE = 1.15


def settle_dashes(font: Sequence[Specimen]) -> None:
    dashes = sorted((specimen for specimen in font if specimen.meaning.text in DASHES and specimen.ink), key=_length)
    plus = next((specimen for specimen in font if specimen.meaning.text == "+"), None)
    for dash in dashes:
        if dash.is_open and dash.meaning.source is Source.DECIPHERED:
            text = _dash(dash, dashes, plus)
            confidence = min(dash.meaning.confidence, 0.4 if _is_close_call(dash, text, dashes) else 1)
            dash.meaning = Meaning(text, Source.DECIPHERED, confidence)


def _is_close_call(dash: Specimen, text: str, dashes: Sequence[Specimen]) -> bool:
    """Where the font has no other dash to tell by: 2–3 or 2-3, and a long en dash or a short em dash."""
    if len(dashes) == 1 and all(other and other.meaning.text.isdigit() for other in dash.before | dash.after):
        return _length(dash) > LONGEST_SURE_HYPHEN
    is_longest = text == "–" and dash is dashes[-1]
    return is_longest and (_length(dash) > LONGEST_SURE_EN_DASH or (len(dashes) == 1 and _joins_letters(dash)))


def _dash(dash: Specimen, dashes: Sequence[Specimen], plus: Specimen | None) -> str:
    """`dashes` are all of the font's, shortest first."""
    length = _length(dash)
    short = [other for other in dashes if _length(other) <= min(_length(dashes[0]) * ALIKE, LONGEST_HYPHEN)]
    if length < LONGEST_EN_DASH and [other for other in dashes if _joins_letters(other)] == [dash] and dash.count > 3:
        return "-"
    longest_of_three = len(dashes) > 2 and length > _length(dashes[-2]) > _length(dashes[0])
    if length > LONGEST_EN_DASH or (longest_of_three and length > SHORTEST_EM_DASH and not _is_minus(dash, plus)):
        return "—"
    if dash in short and (length < SHORTEST_DASH or _joins_letters(dash)):
        return "-"
    if _is_minus(dash, plus) and not _joins_letters(dash):
        return "−"
    hyphen_is_another = any(map(_joins_letters, short))
    return "-" if dash is dashes[0] and dash.meaning.text == "-" and not hyphen_is_another else "–"


def _joins_letters(dash: Specimen) -> bool:
    return any(neighbour and neighbour.meaning.text.isalpha() for neighbour in dash.before | dash.after)


def _is_minus(dash: Specimen, plus: Specimen | None) -> bool:
    """It starts numbers, or is the bar of the font's plus sign."""
    if dash.before == {None} and any(after and after.meaning.text.isdigit() for after in dash.after):
        return True
    return plus is not None and abs(_length(plus) - _length(dash)) < 0.02 and abs(_middle(plus) - _middle(dash)) < 0.02


def _length(specimen: Specimen) -> float:
    return specimen.ink.pixels.shape[1] / EM_PIXELS if specimen.ink else 0


def _middle(specimen: Specimen) -> float:
    return (specimen.ink.top - specimen.ink.pixels.shape[0] / 2) / EM_PIXELS if specimen.ink else 0
