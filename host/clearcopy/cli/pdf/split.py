"""`clearcopy pdf split`."""

from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, PagesOption
from clearcopy.cli.pdf.session import Replace, padded, page_tool_session
from clearcopy.errors import OutputError
from clearcopy.model.page_ranges import page_numbers
from clearcopy.pipeline.jobs.page_tools import extract


def split(
    file: File,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A folder for the parts, or one .pdf for all of them.", show_default=False),
    ],
    pages: PagesOption = None,
    every: Annotated[int | None, typer.Option(min=1, help="Pages in each part. By default one.")] = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Write pages to files of their own."""
    is_one_file = output.suffix.lower() == ".pdf"
    if is_one_file and every:
        raise OutputError("--every makes several files. Give --output a folder.")
    with page_tool_session(replace, as_json) as work:
        source = work.open_to_rewrite(file)
        numbers = page_numbers(pages, source.page_count)
        parts = {work.draft(output): numbers} if is_one_file else {}
        for start in () if is_one_file else range(0, len(numbers), every or 1):
            part = numbers[start : start + (every or 1)]
            label = "-".join(padded(number, source.page_count) for number in dict.fromkeys((part[0], part[-1])))
            parts[work.numbered_draft(output, label, ".pdf")] = part
        work.warn_of(file, work.worker.run(extract, source.pdf, parts))
