"""`clearcopy pdf split`."""

from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, Pages
from clearcopy.cli.pdf.bench import Replace, bench, padded
from clearcopy.errors import OutputError
from clearcopy.jobs.page_tools import extract
from clearcopy.page_ranges import page_numbers


def split(
    file: File,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A folder for the parts, or one .pdf for all of them.", show_default=False),
    ],
    pages: Pages = None,
    every: Annotated[int | None, typer.Option(min=1, help="Pages in each part. By default one.")] = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Write pages to files of their own."""
    is_one_file = output.suffix.lower() == ".pdf"
    if is_one_file and every:
        raise OutputError("--every makes several files. Give --output a folder.")
    with bench(replace, as_json) as work:
        source = work.open_to_rewrite(file)
        numbers = page_numbers(pages, source.page_count)
        if is_one_file:
            work.worker.run(extract, source.pdf, numbers, work.draft(output))
            return
        parts = [numbers[start : start + (every or 1)] for start in range(0, len(numbers), every or 1)]
        labels = ["-".join(padded(n, source.page_count) for n in dict.fromkeys((part[0], part[-1]))) for part in parts]
        drafts = [work.numbered_draft(output, label, ".pdf") for label in labels]
        for part, draft in zip(parts, drafts, strict=True):
            work.worker.run(extract, source.pdf, part, draft)
