"""Pictures of pages."""

from typing import TYPE_CHECKING

from clearcopy.errors import AreaError

if TYPE_CHECKING:
    from PIL.Image import Image

    from clearcopy.reader import Reader

# A4 at 600 dpi fits, and the worker's memory holds it.
MOST_PIXELS = 40e6


def page_picture(reader: "Reader", number: int, dpi: float) -> "Image":
    width, height = reader.size(number)
    finest = int(72 * (MOST_PIXELS / (width * height)) ** 0.5)
    if not 1 <= dpi <= finest:
        raise AreaError(f"Page {number} can't be drawn at {dpi:g} dpi. Choose a resolution from 1 to {finest} dpi.")
    return reader.file.colour_picture(number, dpi)
