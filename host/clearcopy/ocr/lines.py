"""Clean strips that hold one line each. This needs neither the detector nor OpenCV."""

from collections.abc import Sequence

from clearcopy.errors import MissingLanguageError
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, mean_confidence
from clearcopy.ocr.engines.choice import recogniser_for
from clearcopy.ocr.engines.recogniser import read_characters
from clearcopy.ocr.languages import installed
from clearcopy.ocr.languages.catalogue import BUILT_IN

__all__ = ["Character", "read_lines"]

# Above this mean confidence, a language fits so well that its relatives need not be tried.
FITS = 0.985


def read_lines(pictures: Sequence[Grey], script: str) -> list[list[Character]]:
    """Each picture's characters from left to right, with a " " between words."""
    if script in BUILT_IN:
        return read_characters(recogniser_for(None), pictures)
    readings = []
    for language in installed.installed_for(script):
        lines = read_characters(recogniser_for(language), pictures)
        readings.append((mean_confidence(character for line in lines for character in line), lines))
        if readings[-1][0] > FITS:
            break
    if not readings:
        raise MissingLanguageError(installed.how_to_get(script))
    return max(readings, key=lambda reading: reading[0])[1]
