"""The formats that a document converts to, and what a conversion reports."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from clearcopy.errors import OutputError


class FileFormat(StrEnum):
    WORD = "word"
    MARKDOWN = "markdown"
    HTML = "html"
    TEXT = "text"


SUFFIXES = {
    ".docx": FileFormat.WORD,
    ".md": FileFormat.MARKDOWN,
    ".markdown": FileFormat.MARKDOWN,
    ".html": FileFormat.HTML,
    ".htm": FileFormat.HTML,
    ".txt": FileFormat.TEXT,
}


@dataclass(frozen=True, slots=True)
class Conversion:
    doubtful_characters: int  # highlighted in a Word file
    warnings: tuple[str, ...]


def format_of(output: Path) -> FileFormat:
    if form := SUFFIXES.get(output.suffix.lower()):
        return form
    raise OutputError(f"{output.name} doesn't say which format to write. End its name in .docx, .md, .html or .txt.")
