"""The tables and cells that were found, drawn over the page's picture."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from clearcopy.model.geometry import Box
from clearcopy.model.table import Table

DPI = 144
OUTLINE, HEADING, DOUBTFUL = (220, 30, 30), (40, 110, 255, 50), (255, 210, 0, 110)
LABEL_SIZE = 18  # pixels
RULER = (30, 70, 200)
TICK, NUMBERED_TICK = 10, 50  # points


def plotted(picture: Image.Image, page: int, tables: Sequence[Table]) -> Image.Image:
    """`picture` is the page at DPI."""
    plot = picture.convert("RGB")
    draw = ImageDraw.Draw(plot, "RGBA")
    for number, table in enumerate(tables, 1):
        cells = [cell for cell in table.cells if cell.page == page]
        for cell in cells:
            tint = DOUBTFUL if cell.doubts else HEADING if cell.row < table.header_rows else None
            draw.rectangle(_in_pixels(cell.box), tint, OUTLINE)
        if cells:
            frame = _in_pixels(Box.around(cell.box for cell in cells)).grown(3)
            draw.rectangle(frame, None, OUTLINE, width=3)
            label = f"Table {number}, confidence {table.confidence:.2f}" + " (doubtful)" * table.doubtful
            draw.text(
                (frame.x0, max(frame.y0 - LABEL_SIZE - 4, 0)),
                label,
                OUTLINE,
                font_size=LABEL_SIZE,
                stroke_width=3,
                stroke_fill="white",
            )
    _draw_ruler(draw, plot.size)
    return plot


def _draw_ruler(draw: ImageDraw.ImageDraw, size: tuple[int, int]) -> None:
    """Points along the top and the left edge, for --columns and --area."""
    for at in range(TICK, max(size) * 72 // DPI, TICK):
        pixel, length = at * DPI / 72, 6 if at % NUMBERED_TICK else 14
        draw.line((pixel, 0, pixel, length), RULER)
        draw.line((0, pixel, length, pixel), RULER)
        for place, anchor in () if at % NUMBERED_TICK else (((pixel, length), "mt"), ((length + 2, pixel), "lm")):
            draw.text(place, str(at), RULER, anchor=anchor, font_size=LABEL_SIZE, stroke_width=2, stroke_fill="white")


def _in_pixels(box: Box) -> Box:
    return Box(*(edge * DPI / 72 for edge in box))
