"""Files and text that come through standard input."""

import codecs
import sys
from pathlib import Path

from clearcopy.errors import CopyNotFoundError, UnreadableFileError
from clearcopy.worker.sources import read_all, source_at

STANDARD_INPUT = Path("-")


def source_of(file: Path) -> Path | bytes:
    if file != STANDARD_INPUT:
        return source_at(file)
    if not sys.stdin or sys.stdin.isatty():
        raise UnreadableFileError("- stands for standard input, and nothing is piped in. Pipe a file in, or name one.")
    return read_all(sys.stdin.buffer)


def stem_of(file: Path) -> str:
    """For the names of outputs."""
    return "stdin" if file == STANDARD_INPUT else file.stem


def copied_text() -> str:
    """Windows programs write UTF-16, and say so with a byte order mark. No other encoding can be told for certain."""
    copied = sys.stdin.buffer.read() if sys.stdin else b""
    is_wide = copied.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        # A viewer's gibberish may hold halves of surrogate pairs.
        text = copied.decode("utf-16" if is_wide else "utf-8-sig", "surrogatepass")
    except UnicodeDecodeError:
        raise CopyNotFoundError("Standard input is not UTF-8. Convert the copied text to UTF-8 first.") from None
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
