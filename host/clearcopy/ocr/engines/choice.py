"""Which recogniser reads what. The rest of OCR gets its recognisers here, and knows only their interface."""

from collections.abc import Sequence

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.engines.ppocr import PpOcr, chances
from clearcopy.ocr.engines.recogniser import OcrWord, Recogniser, read_characters
from clearcopy.ocr.engines.skimmer.reader import Skimmer
from clearcopy.ocr.engines.tesseract import Tesseract

SKIMMER_ZOOM = 1.1  # with less, the letters of a ligature may run into one


def recogniser_for(language: str | None) -> Recogniser:
    """Given an added language's code, or None for the scripts that are built in."""
    return Tesseract(language) if language else PpOcr()


def built_in_reading(picture: Grey, zoom: float = 1) -> list[Character]:
    return read_characters(recogniser_for(None), [picture], zoom)[0]


def built_in_readings(pictures: Sequence[Grey]) -> list[list[Character]]:
    return read_characters(recogniser_for(None), pictures)


def skimmed(pictures: Sequence[Grey]) -> list[tuple[OcrWord, ...]]:
    """A quick reading, for Latin letters only, and less reliable than the others."""
    return Skimmer().read(pictures, SKIMMER_ZOOM)


def built_in_chances(picture: Grey, spellings: Sequence[str], zoom: float) -> list[float]:
    """How likely a picture of one word is to show each of the spellings."""
    return chances(picture, spellings, zoom)
