"""Reading a screenshot, for a PDF whose bytes can't be had."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING

from clearcopy.errors import UnreadableFileError
from clearcopy.messages.cautions import unread, unread_screenshot
from clearcopy.messages.translation import say
from clearcopy.model.geometry import Box
from clearcopy.model.passage import Passage

if TYPE_CHECKING:
    from PIL.Image import Image

# Pixels round the rectangle that are read too, so that a line which it grazes is seen whole.
SURROUND = 40
# So that a point of the page is a pixel of the screenshot.
SCREEN_DPI = 72


def grey_screen(png: bytes) -> "Image":
    from PIL import Image

    try:
        return Image.open(io.BytesIO(png), formats=["PNG"]).convert("L")
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnreadableFileError(
            say("The screenshot is not a readable PNG picture. Drag the rectangle again.")
        ) from error


def read_screenshot(png: bytes, box: Box, line_breaks: bool = False) -> Passage:
    """It is read as a scanned page. `box` is in the picture's pixels, and so are the boxes of the passage's doubts."""
    from clearcopy.pdf.writing.pictures import pdf_of_picture
    from clearcopy.pipeline.reader import Reader

    screen = grey_screen(png)
    whole = Box(0, 0, *screen.size)
    if not box.overlap(whole).area:
        return Passage("")
    x0, y0, x1, y1 = map(round, box.grown(SURROUND).overlap(whole))
    scan = io.BytesIO()
    screen.crop((x0, y0, x1, y1)).save(scan, "PNG", dpi=(SCREEN_DPI, SCREEN_DPI), compress_level=1)
    passage = Reader(pdf_of_picture(scan.getvalue())).area(1, box.moved(-x0, -y0), line_breaks)
    return replace(
        passage,
        doubts=tuple(replace(doubt, box=doubt.box.moved(x0, y0)) for doubt in passage.doubts),
        warnings=tuple(unread_screenshot() if warning == unread(1) else warning for warning in passage.warnings),
    )
