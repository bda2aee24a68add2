"""`clearcopy pdf crop`."""

from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, PagesOption
from clearcopy.cli.pdf.session import Output, Replace, page_tool_session
from clearcopy.errors import AreaError
from clearcopy.model.areas import box_of
from clearcopy.model.page_ranges import page_numbers
from clearcopy.pipeline.jobs import page_tools


def crop(
    file: File,
    output: Output,
    area: Annotated[
        str | None,
        typer.Option(metavar="LEFT,TOP,RIGHT,BOTTOM", help="What to keep, in points from the top left corner."),
    ] = None,
    margin: Annotated[float, typer.Option(min=0, help="Points to cut from each side.", show_default=False)] = 0,
    pages: PagesOption = None,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Hide the pages' edges. What is hidden stays in the file."""
    if area is None and not margin:
        raise AreaError("Say what to keep with --area, or what to cut with --margin.")
    box = None if area is None else box_of(area)
    with page_tool_session(replace, as_json) as work:
        source = work.open_to_rewrite(file)
        numbers = page_numbers(pages, source.page_count)
        work.worker.run(page_tools.crop, source.pdf, numbers, box, margin, work.draft(output))
