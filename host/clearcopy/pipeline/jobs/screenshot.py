"""Reading a screenshot, for a PDF whose bytes can't be had."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING

from clearcopy.errors import MissingLanguageError, UnreadableFileError
from clearcopy.messages.cautions import unread_screenshot
from clearcopy.messages.translation import say
from clearcopy.model.geometry import Box, Point
from clearcopy.model.page import Page
from clearcopy.model.passage import Passage

if TYPE_CHECKING:
    from PIL.Image import Image

SCREEN_DPI = 72  # so that a point of the page is a pixel of the screenshot
# Pixels round the rectangle that are read too, so that a line which it grazes is seen whole.
SURROUND = 40


def grey_screen(png: bytes) -> "Image":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(png), formats=["PNG"]).convert("L")
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnreadableFileError(
            say("The screenshot is not a readable PNG picture. Drag the rectangle again.")
        ) from error


def read_screenshot(png: bytes, box: Box, line_breaks: bool = False) -> Passage:
    """`box` is in the picture's pixels, and so are the boxes of the passage's doubts."""
    import numpy as np

    from clearcopy.export.passage import to_passage
    from clearcopy.layout.flow.blocks import flow
    from clearcopy.layout.page import lay_out
    from clearcopy.ocr.scan import read_scan
    from clearcopy.recover.check.reading import try_reading

    screen = grey_screen(png)
    whole = Box(0, 0, *screen.size)
    if not box.overlap(whole).area:
        return Passage("")
    x0, y0, x1, y1 = map(round, box.grown(SURROUND).overlap(whole))
    reading = read_scan(np.asarray(screen.crop((x0, y0, x1, y1))), SCREEN_DPI, Point(x0, y0), focus=box)
    glyphs = tuple(glyph for glyph in reading.glyphs if box.holds(glyph.box.centre))
    if reading.warnings and not glyphs:
        raise MissingLanguageError(reading.warnings[0])
    warnings = reading.warnings or (() if try_reading(1, glyphs).passed else (unread_screenshot(),))
    page = Page(1, whole.width, whole.height, glyphs, reading.rules)
    return replace(to_passage(flow([(lay_out(page), None)]), line_breaks), warnings=warnings)
