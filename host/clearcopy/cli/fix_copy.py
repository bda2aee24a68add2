"""`clearcopy fix-copy`."""

import sys

from clearcopy.cli.inputs import copied_text
from clearcopy.cli.options import File, Format, Json, LineBreaks, WhenOcr, open_document
from clearcopy.cli.output import TextFormat, print_passage, tell
from clearcopy.errors import CopyNotFoundError
from clearcopy.model import Ocr


def fix_copy(
    file: File,
    form: Format = TextFormat.TEXT,
    line_breaks: LineBreaks = False,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
) -> None:
    """Read what a viewer copied from standard input, and print what the page shows there."""
    with open_document(file, ocr) as document:
        if sys.stdin.isatty():
            tell("Paste the copied text, then end it with Ctrl+D (Ctrl+Z, Enter on Windows).")
        copied = copied_text()
        if not copied:
            raise CopyNotFoundError("Standard input is empty. Pipe the copied text in, as UTF-8.")
        print_passage(document.fix_copy(copied, line_breaks=line_breaks), form, as_json)
