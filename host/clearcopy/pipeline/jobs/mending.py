"""What the browser needs to let the user mend a table."""

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import TableMend, turned_box
from clearcopy.model.page import Ocr

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

T = TypeVar("T")
# Sharp when a table fills a window. A poster is drawn less finely.
BACKDROP_DPI, MOST_PIXELS = 216, 12e6


def mended(
    reader: "Reader", mends: Sequence[TableMend], ocr: Ocr | None, job: Callable[..., T], *arguments: object
) -> T:
    """Runs a job that reads a copy, with the user's lines in place of those that were found."""
    reading = reader.using(ocr)
    reading.mends = mends
    try:
        return job(reader, *arguments)
    finally:
        reading.mends = ()


def upright_page(reader: "Reader", number: int, angle: float, ocr: Ocr | None = None) -> tuple[bytes, Box]:
    """A JPEG of the page, turned as a table's lines are, and the box that it covers among them."""
    from PIL import Image

    reader.using(ocr).page(number)  # or else a rectangle on a scan is recognised anew after each change
    page = Box(0, 0, *reader.size(number))
    picture = reader.file.colour_picture(number, min(BACKDROP_DPI, 72 * (MOST_PIXELS / page.area) ** 0.5))
    file = io.BytesIO()
    picture.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor="white").save(file, "JPEG", quality=85)
    return file.getvalue(), turned_box(page, angle)
