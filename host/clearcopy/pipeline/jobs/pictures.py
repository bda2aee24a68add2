"""Pictures of pages, and of the figures on them."""

from pathlib import Path
from typing import TYPE_CHECKING

from clearcopy.errors import AreaError
from clearcopy.model.geometry import Box
from clearcopy.pipeline.jobs.convert import figures_on

if TYPE_CHECKING:
    from PIL.Image import Image

    from clearcopy.pipeline.reader import Reader

# A4 at 600 dpi fits, and the worker's memory holds it.
MOST_PIXELS = 40e6


def page_picture(reader: "Reader", number: int, dpi: float, clip: Box | None = None) -> "Image":
    finest = int(72 * (MOST_PIXELS / (clip or Box(0, 0, *reader.size(number))).area) ** 0.5)
    if not 1 <= dpi <= finest:
        raise AreaError(f"Page {number} can't be drawn at {dpi:g} dpi. Choose a resolution from 1 to {finest} dpi.")
    return reader.file.colour_picture(number, dpi, clip)


def figure_boxes(reader: "Reader", number: int) -> list[Box]:
    return [figure.box for figure in figures_on(reader, number)]


def pdf_of_picture(source: Path | bytes) -> bytes:
    from clearcopy.pdf.writing import pictures

    return pictures.pdf_of_picture(source)
