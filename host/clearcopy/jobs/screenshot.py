"""Reading a screenshot, for a PDF whose bytes can't be had."""

import io
from dataclasses import replace

from clearcopy.errors import MissingLanguageError
from clearcopy.model import Box, Page, Point
from clearcopy.passage import Passage

# Text on a screen is about half as many pixels tall as the recognisers like.
ENLARGEMENT = 2
# Pixels read round the rectangle, so that a line that it cuts is still seen whole.
MARGIN = 24


def read_screenshot(png: bytes, box: Box, line_breaks: bool = False) -> Passage:
    """`box` is in the picture's pixels, and so are the boxes of the passage's doubts."""
    import numpy as np
    from PIL import Image

    from clearcopy.export.passage import to_passage
    from clearcopy.layout.flow import flow
    from clearcopy.layout.page import lay_out
    from clearcopy.ocr.scan import read_scan

    screen = Image.open(io.BytesIO(png), formats=["PNG"]).convert("L")
    part = Box(*map(round, box.grown(MARGIN).overlap(Box(0, 0, *screen.size))))
    if not part.area:
        return Passage("")
    size = int(part.width * ENLARGEMENT), int(part.height * ENLARGEMENT)
    picture = np.array(screen.resize(size, Image.Resampling.LANCZOS, part))
    reading = read_scan(picture, 72 * ENLARGEMENT, Point(part.x0, part.y0), focus=box)
    if reading.warnings and not reading.glyphs:
        raise MissingLanguageError(reading.warnings[0])
    inside = {index for index, glyph in enumerate(reading.glyphs) if box.holds(glyph.box.centre)}
    layout = lay_out(Page(1, screen.width, screen.height, reading.glyphs, reading.rules))
    return replace(to_passage(flow([(layout, inside)]), line_breaks), warnings=reading.warnings)
