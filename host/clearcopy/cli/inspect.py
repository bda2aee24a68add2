"""`clearcopy inspect`."""

import io
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.inputs import source_of, stem_of
from clearcopy.cli.options import File, Json, Traceback, WhenOcr, with_password
from clearcopy.cli.output import print_json, tell
from clearcopy.model.inspection import Inspection
from clearcopy.model.page import Ocr
from clearcopy.pipeline.jobs.inspect import inspect_page
from clearcopy.pipeline.jobs.pictures import page_picture
from clearcopy.storage.saving import saving
from clearcopy.worker.sources import as_pdf
from clearcopy.worker.supervisor import Pdf, Worker

# Pixels along the longer side of the page's picture.
PICTURE_PIXELS = 1800


def inspect(
    file: File,
    page: Annotated[int, typer.Option("--page", help="The page to look into.")] = 1,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The web page to write.", show_default="FILE-page-N.html, here"),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the output if it exists.")] = False,
    ocr: WhenOcr = Ocr.AUTO,
    _: Traceback = False,
    as_json: Json = False,
) -> None:
    """Show over a page's picture what each stage decided, and why. With --json alone, no file is written."""
    from clearcopy.export.inspection import to_web_page

    output = output or (None if as_json else Path(f"{stem_of(file)}-page-{page}.html"))
    source = source_of(file)
    with closing(Worker()) as worker:

        def inspected(password: str | None) -> tuple[Pdf, Inspection]:
            pdf = as_pdf(worker, source, password, ocr)
            return pdf, worker.run(inspect_page, pdf, page)

        pdf, found = with_password(file, inspected)
        if output:
            png = io.BytesIO()
            worker.run(page_picture, pdf, page, 72 * PICTURE_PIXELS / max(found.width, found.height)).save(png, "PNG")
            with saving(output, replace=replace, source=source) as draft:
                draft.write_text(to_web_page(found, png.getvalue(), file.name), encoding="utf-8", errors="replace")
            tell(f"Wrote {output}. Open it in a browser. It holds the page's picture and text.")
    if as_json:
        print_json(asdict(found))
