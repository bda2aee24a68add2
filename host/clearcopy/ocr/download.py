"""Adds a language's OCR data, when the user asks for it by name. Nothing else in Clearcopy downloads anything."""

import struct
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from clearcopy.errors import MissingLanguageError
from clearcopy.ocr import tesseract
from clearcopy.ocr.scripts import LANGUAGES, Language
from clearcopy.saving import saving

# Tesseract's own models, at the release that Debian and Homebrew carry.
MAKERS = "https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0"
LARGEST = 64 * 2**20  # bytes; the models have 1 to 12 MB
TIME_OUT = 30  # seconds without an answer
NETWORK_PART = 17  # the place of the neural network in the table of contents that the data starts with


def language_named(name: str) -> Language:
    for language in LANGUAGES:
        if name.casefold() in (language.code, language.name.casefold()):
            return language
    raise MissingLanguageError(
        f"{name!r} is not a language that can be added. Those written in Latin letters, Chinese and Japanese are built "
        "in, and `clearcopy languages` lists the others."
    )


def add(language: Language, source: str = MAKERS) -> Path:
    """`source` is the address of a folder of `.traineddata` files, or such a folder on this computer."""
    name = f"{language.code}.traineddata"
    try:
        data = _fetch(source, name)
    except (OSError, HTTPException, ValueError) as error:
        raise MissingLanguageError(
            f"Could not get {name} from {source}: {error}. Check the connection, or name a folder with --from."
        ) from error
    if not _is_language_data(data):
        raise MissingLanguageError(
            f"What {source} gave for {name} is not Tesseract data. Name another source with --from."
        )
    target = tesseract.added_folder() / name
    target.parent.mkdir(parents=True, exist_ok=True)
    with saving(target, replace=True) as file:
        file.write_bytes(data)
    return target


def _fetch(source: str, name: str) -> bytes:
    if not source.startswith(("https://", "http://")):
        return Path(source, name).read_bytes()
    with urlopen(f"{source.rstrip('/')}/{name}", timeout=TIME_OUT) as answer:
        data: bytes = answer.read(LARGEST + 1)
        if answer.length or len(data) > LARGEST:
            raise OSError("the download was cut short or is far too large")
        return data


def _is_language_data(data: bytes) -> bool:
    """A sign-in page or half a file must not take the place of data that works."""
    try:
        (count,) = struct.unpack_from("<i", data)
        offsets = struct.unpack_from(f"<{min(max(count, 0), 64)}q", data, 4)
    except struct.error:
        return False
    return bool(NETWORK_PART < count == len(offsets) and offsets[NETWORK_PART] > 0 and max(offsets) < len(data))
