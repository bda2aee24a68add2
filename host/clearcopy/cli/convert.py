"""`clearcopy convert`."""

from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, PagesOption, WhenOcr, open_document
from clearcopy.cli.output import print_json, tell
from clearcopy.model.page import Ocr


def convert(
    file: File,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="The file to write: .docx, .md, .html or .txt.", show_default=False),
    ],
    pages: PagesOption = None,
    pictures: Annotated[bool, typer.Option(help="Include charts and pictures.")] = True,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the output if it exists.")] = False,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
) -> None:
    """Write the document as Word, Markdown, HTML or text."""
    with open_document(file, ocr) as document:
        done = document.convert(output, pages, pictures=pictures, replace=replace)
    for warning in done.warnings:
        tell(f"warning: {warning}")
    count = done.doubtful_characters
    if as_json:
        print_json({"output": str(output), "doubtful_characters": count, "warnings": done.warnings})
        return
    tell(f"Wrote {output}.")
    if count:
        tell(f"{count} character{'s' * (count > 1)} to check against the page: a Word file has them highlighted.")
