"""A picture of a rectangle that the user marked, drawn from the PDF."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from clearcopy.errors import AreaError
from clearcopy.messages.translation import say
from clearcopy.model.geometry import Box

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

PRINT_DPI = 300
# An A3 page at print quality fits. A poster is drawn less finely, so that any program can still paste it.
MOST_PIXELS = 18e6


def area_picture(reader: "Reader", areas: Sequence[tuple[int, Box]]) -> bytes:
    """A PNG of the areas, one below the other in the order of their pages."""
    from PIL import Image

    on_pages = [(number, box.overlap(Box(0, 0, *reader.size(number)))) for number, box in sorted(areas)]
    boxes = [(number, box) for number, box in on_pages if min(box.width, box.height) >= 1]
    if not boxes:
        raise AreaError(say("That rectangle holds no part of a page. Mark one on the page."))
    square_points = max(box.width for _, box in boxes) * sum(box.height for _, box in boxes)
    dpi = min(PRINT_DPI, 72 * (MOST_PIXELS / square_points) ** 0.5)
    parts = [reader.file.colour_picture(number, dpi, box) for number, box in boxes]
    picture = Image.new("RGB", (max(part.width for part in parts), sum(part.height for part in parts)), "white")
    top = 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    file = io.BytesIO()
    picture.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
