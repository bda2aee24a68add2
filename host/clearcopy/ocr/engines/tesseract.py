"""Tesseract, which reads every script that PP-OCR doesn't: an outside program, but on Windows a library."""

import io
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

import numpy as np
from cachetools import LRUCache
from PIL import Image, ImageOps

from clearcopy.errors import EngineError
from clearcopy.messages.translation import say
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines import tesseract_library
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.fingerprint import fingerprint
from clearcopy.runtime.progress import checkpoint
from clearcopy.storage.folders import languages_folder

TIME_OUT = 20  # seconds, for a call that should take half of one
# Lines are read together up to this total length, in line heights: about half a second, of which a fifth is start-up.
BATCH_LENGTH = 400
ONLY_SCRIPT, FITTED_LINE, RAW_LINE = 0, 7, 13  # page segmentation modes
# A browser starts the host with a bare PATH, which lacks the folders that installers use.
USUAL_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")
IS_LIBRARY = sys.platform == "win32"
LINE_SETTINGS = {"tessedit_create_hocr": "1", "hocr_char_boxes": "1", "tessedit_do_invert": "0"}
SCRIPT_SETTINGS = {"min_characters_to_try": "10"}


_lines: LRUCache[bytes, tuple[OcrWord, ...]] = LRUCache(maxsize=600)


@dataclass(frozen=True)
class Tesseract:
    language: str  # its code

    def read(self, pictures: Sequence[Grey], zoom: float = 1) -> list[tuple[OcrWord, ...]]:
        keys = [fingerprint(picture, self.language, zoom) for picture in pictures]
        known = {key: _lines[key] for key in keys if key in _lines}
        waiting = {key: picture for key, picture in zip(keys, pictures, strict=True) if key not in known}
        for batch in _batches(waiting):
            for key, words in zip(batch, _read_batch(list(batch.values()), self.language, zoom), strict=True):
                known[key] = _lines[key] = words
        return [known[key] for key in keys]


def program() -> str | None:
    return shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(USUAL_FOLDERS))


def is_present() -> bool:
    return IS_LIBRARY or bool(program())


def install_command() -> str:
    return "brew install tesseract" if sys.platform == "darwin" else "sudo apt install tesseract-ocr"


def installed() -> frozenset[str]:
    """The codes of the languages that Tesseract can read now."""
    if IS_LIBRARY:
        return frozenset(tesseract_library.data_files())
    path = program()
    if not path:
        return frozenset()
    return _system_languages(path) | {file.stem for file in languages_folder().glob("*.traineddata")}


def guess_script(picture: Grey) -> str:
    """Tesseract's name for the script of a few lines, either way up; empty if it has no idea."""
    if "osd" not in installed():
        return ""
    if IS_LIBRARY:
        return tesseract_library.script_name(picture, SCRIPT_SETTINGS)
    try:
        report = _run([picture], "osd", ONLY_SCRIPT, SCRIPT_SETTINGS)
    except EngineError:  # it also fails when there are too few letters
        return ""
    named = re.search(r"Script: (\w+)", report)
    return named[1] if named else ""


def _read_batch(pictures: Sequence[Grey], language: str, first_zoom: float) -> list[tuple[OcrWord, ...]]:
    """Tesseract reads best when it fits a line's baseline itself, but then sometimes finds no line at all."""
    lines: list[tuple[OcrWord, ...]] = [()] * len(pictures)
    for mode, zoom in ((FITTED_LINE, first_zoom), (FITTED_LINE, 2), (RAW_LINE, 1)):
        if missed := [index for index, words in enumerate(lines) if not words]:
            for index, words in zip(missed, _words([pictures[i] for i in missed], language, mode, zoom), strict=True):
                lines[index] = tuple(word.scaled(1 / zoom) for word in words)
    return lines


def _words(pictures: Sequence[Grey], language: str, mode: int, zoom: float) -> list[tuple[OcrWord, ...]]:
    zoomed = [np.asarray(ImageOps.scale(Image.fromarray(each), zoom)) for each in pictures]
    run = tesseract_library.hocr if IS_LIBRARY else _run
    return _parse(run(zoomed, language, mode, LINE_SETTINGS), len(pictures))


def _batches(pictures: dict[bytes, Grey]) -> Iterator[dict[bytes, Grey]]:
    batch, length = {}, 0.0
    for key, picture in pictures.items():
        batch[key] = picture
        length += picture.shape[1] / picture.shape[0]
        if length > BATCH_LENGTH:
            yield batch
            batch, length = {}, 0.0
    if batch:
        yield batch


@cache
def _system_languages(path: str) -> frozenset[str]:
    import pytesseract

    pytesseract.pytesseract.tesseract_cmd = path
    try:
        return frozenset(pytesseract.get_languages())
    except pytesseract.TesseractNotFoundError:  # there, but it doesn't start
        return frozenset()


def _run(pictures: Sequence[Grey], language: str, mode: int, settings: Mapping[str, str]) -> str:
    """Through pipes, so that no picture of a document is ever on disk, even if this process is killed."""
    checkpoint()
    pages = io.BytesIO()
    first, *others = (Image.fromarray(picture) for picture in pictures)
    first.save(pages, "TIFF", save_all=True, append_images=others, dpi=(300, 300))
    is_added = (languages_folder() / f"{language}.traineddata").exists()
    folder = ["--tessdata-dir", str(languages_folder())] if is_added else []
    options = [part for name, value in settings.items() for part in ("-c", f"{name}={value}")]
    try:
        return subprocess.run(
            [program() or "tesseract", "stdin", "stdout", *folder, "-l", language, "--psm", str(mode), *options],
            input=pages.getvalue(),
            capture_output=True,
            check=True,
            timeout=TIME_OUT,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads cost more time than they save
        ).stdout.decode()
    except (subprocess.SubprocessError, OSError, UnicodeError) as error:
        raise EngineError(_failure(say("crashed or hung"))) from error


def _parse(hocr: str, expected: int) -> list[tuple[OcrWord, ...]]:
    try:
        pages = ElementTree.fromstring(hocr).findall(".//*[@class='ocr_page']")
        lines = [[_word(word) for word in page.findall(".//*[@class='ocrx_word']")] for page in pages]
    except (ElementTree.ParseError, ValueError) as error:
        raise EngineError(_failure(say("gave an answer that makes no sense"))) from error
    if len(lines) != expected:
        raise EngineError(_failure(say("left lines out")))
    return [tuple(sorted((word for word in line if word.characters), key=lambda word: word.x0)) for line in lines]


def _word(element: ElementTree.Element) -> OcrWord:
    characters = []
    for symbol in element.findall(".//*[@class='ocrx_cinfo']"):
        if text := (symbol.text or "").strip().strip("\u200e\u200f"):
            x0, _, x1, _, confidence = _numbers(symbol)
            characters.append(Character(text, x0, x1, confidence / 100))
    x0, _, x1, _, confidence = _numbers(element)
    return OcrWord(tuple(characters), x0, x1, confidence / 100)


def _numbers(element: ElementTree.Element) -> list[float]:
    return [float(number) for number in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", element.get("title", ""))]


def _failure(what: str) -> str:
    return say(
        "Tesseract {what}. Try again; if it keeps failing, reinstall it with `{command}`.",
        what=what,
        command=install_command(),
    )
