"""Adds a language's OCR data, when the user asks for it by name. Nothing else in Clearcopy downloads anything."""

import hashlib
import os
import struct
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from clearcopy.errors import MissingLanguageError
from clearcopy.messages.translation import say
from clearcopy.ocr.languages.catalogue import LANGUAGES, Language
from clearcopy.storage.folders import languages_folder
from clearcopy.storage.saving import saving

# Tesseract's own models, at the release that Debian and Homebrew carry.
MAKERS = "https://github.com/tesseract-ocr/tessdata_fast/raw/4.1.0"
# Names a copy of those, for a network that doesn't reach them.
MIRROR_VARIABLE = "CLEARCOPY_LANGUAGE_MIRROR"
PART = 2**16  # bytes
LARGEST = 64 * 2**20  # bytes; the models have 1 to 12 MB
TIME_OUT = 30  # seconds without an answer
NETWORK_PART = 17  # the place of the neural network in the table of contents that the data starts with


class Published(NamedTuple):
    checksum: str
    size: int


def language_named(name: str) -> Language:
    for language in LANGUAGES:
        if name.casefold() in (language.code, language.name.casefold()):
            return language
    raise MissingLanguageError(
        f"{name!r} is not a language that can be added. Those written in Latin letters, Chinese and Japanese are built "
        "in, and `clearcopy languages` lists the others."
    )


def usual_source() -> str:
    return os.environ.get(MIRROR_VARIABLE) or MAKERS


def published(language: Language) -> Published:
    rows = map(str.split, Path(__file__).with_name("language_data.txt").read_text("utf-8").splitlines())
    return next(Published(row[0], int(row[1])) for row in rows if row[-1] == _file_name(language))


def add(language: Language, source: str | None = None, on_progress: Callable[[int], object] = int) -> Path:
    """`source` is a folder of `.traineddata` files, here or on the web, which may hold other than the usual data.

    `on_progress` is told how many bytes have come.
    """
    name, origin = _file_name(language), source or usual_source()
    try:
        data = _fetch(origin, name, on_progress)
    except (OSError, HTTPException, ValueError) as error:
        raise MissingLanguageError(
            say(
                "Could not get {name} from {source}: {cause}. Check the connection, and try again.",
                name=name,
                source=origin,
                cause=error,
            )
        ) from error
    if source and not _is_language_data(data):
        raise MissingLanguageError(
            f"What {source} gave for {name} is not Tesseract data. Name another source with --from."
        )
    if not source and hashlib.sha256(data).hexdigest() != published(language).checksum:
        raise MissingLanguageError(
            say(
                "What came for {name} has the wrong checksum, and was not kept. "
                "If this network has a sign-in page, sign in and try again.",
                name=name,
            )
        )
    target = languages_folder() / name
    target.parent.mkdir(parents=True, exist_ok=True)
    with saving(target, replace=True) as file:
        file.write_bytes(data)
    return target


def _file_name(language: Language) -> str:
    return f"{language.code}.traineddata"


def _fetch(source: str, name: str, on_progress: Callable[[int], object]) -> bytes:
    if not source.startswith(("https://", "http://")):
        return Path(source, name).read_bytes()
    data = bytearray()
    with urlopen(f"{source.rstrip('/')}/{name}", timeout=TIME_OUT) as answer:
        while len(data) <= LARGEST and (part := answer.read1(PART)):
            data += part
            on_progress(len(data))
        if answer.length or len(data) > LARGEST:
            raise OSError("the download was cut short or is far too large")
    return bytes(data)


def _is_language_data(data: bytes) -> bool:
    """A sign-in page or half a file must not take the place of data that works."""
    try:
        (count,) = struct.unpack_from("<i", data)
        offsets = struct.unpack_from(f"<{min(max(count, 0), 64)}q", data, 4)
    except struct.error:
        return False
    return bool(NETWORK_PART < count == len(offsets) and offsets[NETWORK_PART] > 0 and max(offsets) < len(data))
