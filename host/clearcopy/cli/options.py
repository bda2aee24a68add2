"""The arguments that several commands share."""

import os
import sys
from collections.abc import Callable
from getpass import getpass
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from clearcopy.cli.inputs import source_of
from clearcopy.cli.output import TextFormat
from clearcopy.document import Document
from clearcopy.errors import PasswordError
from clearcopy.model.page import Ocr
from clearcopy.worker.messages import TRACEBACK_VARIABLE

T = TypeVar("T")
PASSWORD_VARIABLE = "CLEARCOPY_PASSWORD"

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A PDF or a picture; - for standard input.", show_default=False, readable=False
    ),
]
PagesOption = Annotated[
    str | None, typer.Option("--pages", metavar="2,5-7", help="Only these pages.", show_default=False)
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Format = Annotated[TextFormat, typer.Option("--format", help="What to print.")]
LineBreaks = Annotated[bool, typer.Option("--line-breaks", help="Keep the page's line breaks.")]
WhenOcr = Annotated[Ocr, typer.Option("--ocr", help="When to read text from the picture of a page.")]


def _ask_for_traceback(asked: bool) -> None:
    if asked:
        os.environ[TRACEBACK_VARIABLE] = "1"


Traceback = Annotated[
    bool,
    typer.Option("--traceback", callback=_ask_for_traceback, help="Report a crash in full. That may quote the PDF."),
]


def open_document(file: Path, ocr: Ocr) -> Document:
    source = source_of(file)
    return with_password(file, lambda password: Document(source, password=password, ocr=ocr.value))


def with_password(file: Path, attempt: Callable[[str | None], T]) -> T:
    """The password is never an argument, which other users and the shell's history could see."""
    try:
        return attempt(os.environ.get(PASSWORD_VARIABLE))
    except PasswordError as error:
        if not can_prompt():
            raise PasswordError(f"{error} Set it in {PASSWORD_VARIABLE}, or run this on a terminal.") from None
    return attempt(getpass(f"Password for {file.name}: "))


def can_prompt() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()
