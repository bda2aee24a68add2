"""Tesseract inside this process, so that on Windows nobody has to install it."""

import contextlib
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from clearcopy.errors import MissingLanguageError
from clearcopy.messages.translation import say
from clearcopy.model.pixels import Grey
from clearcopy.runtime.progress import checkpoint
from clearcopy.storage.folders import languages_folder

# The Windows release's own, with the data that tells scripts apart, and that of a Tesseract installed by hand.
OTHER_FOLDERS = (Path(sys.prefix, "tessdata"), Path(r"C:\Program Files\Tesseract-OCR\tessdata"))
ONLY_SCRIPT = 0  # a page segmentation mode
DPI = 300


def data_files() -> dict[str, Path]:
    """By the language's code."""
    return {file.stem: file for folder in (*OTHER_FOLDERS, languages_folder()) for file in folder.glob("*.traineddata")}


def hocr(pictures: Sequence[Grey], language: str, mode: int, settings: Mapping[str, str]) -> str:
    pages = (_shown(picture, language, mode, settings).GetHOCRText(page) for page, picture in enumerate(pictures))
    return f"<body>{''.join(pages)}</body>"


def script_name(picture: Grey, settings: Mapping[str, str]) -> str:
    found = _shown(picture, "osd", ONLY_SCRIPT, settings).DetectOrientationScript()
    return str(found["script_name"]) if found else ""


def _shown(picture: Grey, language: str, mode: int, settings: Mapping[str, str]) -> Any:
    checkpoint()
    engine = _engine(data_files()[language])
    engine.SetPageSegMode(mode)
    for name, value in settings.items():
        engine.SetVariable(name, value)
    height, width = picture.shape
    engine.SetImageBytes(picture.tobytes(), width, height, 1, width)
    engine.SetSourceResolution(DPI)
    return engine


@lru_cache(maxsize=4)
def _engine(data: Path) -> Any:
    import tesserocr

    # Tesseract opens files in the system's code page, which may lack a letter of the user's name.
    with contextlib.chdir(data.parent):
        try:
            return tesserocr.PyTessBaseAPI(path="./", lang=data.stem)
        except RuntimeError:
            raise MissingLanguageError(
                say("The OCR data in {file} is damaged. Delete it, and add the language again.", file=data)
            ) from None
