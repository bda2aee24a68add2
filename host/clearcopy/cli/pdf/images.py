"""`clearcopy pdf images`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, PagesOption
from clearcopy.cli.output import tell
from clearcopy.cli.pdf.session import Replace, padded, page_tool_session
from clearcopy.model.geometry import Box
from clearcopy.model.page_ranges import page_numbers
from clearcopy.pipeline.jobs.pictures import figure_boxes, page_picture

JPEG_QUALITY = 90


class PictureFormat(StrEnum):
    PNG = "png"
    JPEG = "jpeg"


def images(
    file: File,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the pictures.", show_default=False)],
    pages: PagesOption = None,
    form: Annotated[PictureFormat, typer.Option("--format")] = PictureFormat.PNG,
    dpi: Annotated[int, typer.Option(min=1, help="Pixels to the inch.")] = 200,
    figures: Annotated[bool, typer.Option("--figures", help="Each chart and picture, instead of each page.")] = False,
    replace: Replace = False,
    as_json: Json = False,
) -> None:
    """Save the pages, or their figures, as pictures."""
    with page_tool_session(replace, as_json) as work:
        source = work.open(file)
        for number in page_numbers(pages, source.page_count):
            page = padded(number, source.page_count)
            clips: dict[str, Box | None] = {page: None}
            if figures:
                boxes = work.worker.run(figure_boxes, source.pdf, number)
                clips = {f"{page}-figure-{count}": box for count, box in enumerate(boxes, 1)}
            for label, clip in clips.items():
                picture = work.worker.run(page_picture, source.pdf, number, dpi, clip)
                draft = work.numbered_draft(output, label, ".png" if form is PictureFormat.PNG else ".jpg")
                picture.save(draft, dpi=(dpi, dpi), quality=JPEG_QUALITY)
        if not work.outputs:
            tell("No figure found.")
