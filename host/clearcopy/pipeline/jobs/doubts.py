"""Pictures by which the user can settle a doubt."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from clearcopy.model.blocks import FORMULA_SOURCE
from clearcopy.model.geometry import Box
from clearcopy.model.passage import Doubt

if TYPE_CHECKING:
    from PIL.Image import Image

    from clearcopy.pipeline.reader import Reader

# Pixels that a doubtful glyph is tall in its picture: large on a screen of double density.
GLYPH_PIXELS = 64
# The glyph's heights of context to its sides, and above and below it.
BESIDE, ABOVE = 3.5, 0.35
HIGHLIGHT = (255, 224, 130)
# A formula is shown at this resolution, with these points of white around it.
FORMULA_DPI, FORMULA_MARGIN = 200, 3


def doubt_pictures(reader: "Reader", doubts: Sequence[Doubt]) -> list[bytes]:
    """A PNG for each doubt: its place among its neighbours, highlighted."""
    return [_png(_in_context(reader, doubt)) for doubt in doubts]


def glyph_picture(reader: "Reader", shape: str) -> bytes:
    """A PNG of one glyph alone, to keep with a correction: it shows nothing of the document. Empty if unknown."""
    from PIL import Image

    specimen = reader.recoverer.specimens.with_shape(shape)
    return _png(Image.fromarray(255 - specimen.ink.pixels)) if specimen and specimen.ink else b""


def _in_context(reader: "Reader", doubt: Doubt) -> "Image":
    from PIL import Image, ImageChops, ImageDraw

    page = Box(0, 0, *reader.size(doubt.page))
    if doubt.source == FORMULA_SOURCE:  # it is compared as a whole, so it needs no neighbours
        return Image.fromarray(reader.picture(doubt.page, FORMULA_DPI, doubt.box.grown(FORMULA_MARGIN).overlap(page)))
    box, height = doubt.box, max(doubt.box.height, 2.0)
    context = Box(box.x0 - BESIDE * height, box.y0 - ABOVE * height, box.x1 + BESIDE * height, box.y1 + ABOVE * height)
    context = context.overlap(page)
    scale = GLYPH_PIXELS / height
    picture = Image.fromarray(reader.picture(doubt.page, 72 * scale, context)).convert("RGB")
    marker = Image.new("RGB", picture.size, "white")
    corners = [(edge - start) * scale for edge, start in zip(box, context[:2] * 2, strict=True)]
    ImageDraw.Draw(marker).rectangle(corners, fill=HIGHLIGHT)
    return ImageChops.multiply(picture, marker)


def _png(picture: "Image") -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
