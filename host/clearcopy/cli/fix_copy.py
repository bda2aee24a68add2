"""`clearcopy fix-copy`."""

import sys
from typing import Annotated

import typer

from clearcopy.cli.inputs import copied_text
from clearcopy.cli.options import File, Format, Json, LineBreaks, WhenOcr, open_document
from clearcopy.cli.output import TextFormat, print_passage, printable, tell
from clearcopy.errors import CopyNotFoundError
from clearcopy.model.page import Ocr

Whole = Annotated[
    bool, typer.Option("--whole", help="Keep the footnotes, running heads, figures and tables that it passes over.")
]
# Characters of what was left out that are enough to know it by.
QUOTED = 60


def fix_copy(
    file: File,
    form: Format = TextFormat.TEXT,
    line_breaks: LineBreaks = False,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
    whole: Whole = False,
) -> None:
    """Read what a viewer copied from standard input, and print what the page shows there."""
    with open_document(file, ocr) as document:
        if sys.stdin.isatty():
            tell("Paste the copied text, then end it with Ctrl+D (Ctrl+Z, Enter on Windows).")
        copied = copied_text()
        if not copied:
            raise CopyNotFoundError("Standard input is empty. Pipe the copied text in, as UTF-8.")
        passage = document.fix_copy(copied, line_breaks=line_breaks, whole=whole)
    print_passage(passage, form, as_json, left_out=passage.left_out)
    for each in passage.left_out:
        quote = printable(" ".join(each.text.split()))
        tell(f"Left out a {each.kind.replace('-', ' ')}: {quote[:QUOTED]}{'…' * (len(quote) > QUOTED)}")
    if passage.left_out:
        tell("--whole keeps everything.")
