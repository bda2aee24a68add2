"""Finds the units and the way up of a Type 3 font, which may use any."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from pymupdf import mupdf

from clearcopy.model.geometry import Box
from clearcopy.pdf.drawing import TALL_GLYPH
from clearcopy.pdf.mupdf.paths import box_of

# A stated size is believed while the font's tall glyphs are within this factor of what it leads one to expect.
SIZE_SLACK = 1.5
# Points, and the factor between the sizes given to fonts that have none. Most get the same, so that a bitmap
# which several fonts hold is drawn alike from each.
USUAL_SIZE, SIZE_STEP = 10.0, 4
# Glyphs. Fewer that hang from the baseline are TeX's large brackets, which are also narrower than this ratio.
FEWEST_MIRRORED, LETTER_PROPORTION = 10, 1.8
# In a font's units. MuPDF gives an empty glyph a box that is thinner.
HAIRLINE = 1e-6


class Type3Frame(NamedTuple):
    em: float = 1.0  # in the font's own units
    down: float = -1.0  # the sign of its y axis, when it is drawn upright
    is_sizeless: bool = False
    is_loose: bool = False


def type3_frame(font: Any, across: float) -> Type3Frame:
    """`across` is the points that one of its units runs down the page. Many fonts are flipped, and flipped back."""
    down = math.copysign(1, across)
    matrix = mupdf.FzMatrix(1, 0, 0, down, 0, 0)
    boxes = {gid: box_of(mupdf.fz_bound_glyph(font, gid, matrix)) for gid in range(256)}
    inked = {gid: box for gid, box in boxes.items() if HAIRLINE < box.height < 1 / HAIRLINE}
    if not inked:
        return Type3Frame(down=down)
    # Glyphs that state no box of their own, missing ones too, all have the font's.
    with_width = {box for gid, box in inked.items() if mupdf.floats_getitem(font.m_internal.t3widths, gid)}
    is_loose = len(with_width) < len(set(inked.values())) / 2
    if not is_loose and _hang(list(inked.values())):
        down, inked = -down, {gid: Box(box.x0, -box.y1, box.x1, -box.y0) for gid, box in inked.items()}
    heights = sorted(box.height if is_loose or box.y0 >= 0 else -box.y0 for box in inked.values())
    em = median(heights[len(heights) * 2 // 3 :]) / TALL_GLYPH
    if 1 / SIZE_SLACK < em < SIZE_SLACK:
        return Type3Frame(down=down)
    size = USUAL_SIZE * SIZE_STEP ** round(math.log(em * abs(across) / USUAL_SIZE, SIZE_STEP))
    return Type3Frame(size / abs(across), down, is_sizeless=True, is_loose=is_loose)


def _hang(boxes: Sequence[Box]) -> bool:
    """Whether these are letters that are drawn mirrored."""
    hanging = [box for box in boxes if box.centre.y > 0 and box.height < LETTER_PROPORTION * box.width]
    return len(hanging) >= max(FEWEST_MIRRORED, len(boxes) / 2)
