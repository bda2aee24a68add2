"""Draws one glyph, or anything else, on a sheet of its own."""

from collections.abc import Callable
from typing import Any

import numpy as np
from pymupdf import mupdf

from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import EM_PIXELS, Ink

# Ems. A larger glyph is a picture or a fault, and drawing it could take any amount of memory.
LARGEST_GLYPH = 12
# Of 255. A fainter pixel is the blur at an edge.
FAINTEST_INK = 48


def draw_glyph(font: Any, glyph_id: int, matrix: Any) -> Ink | None:
    text = mupdf.FzText()
    mupdf.fz_show_glyph(text, font, matrix, glyph_id, 0, 0, 0, 0, 0)
    bounds = mupdf.fz_bound_glyph(font, glyph_id, matrix)
    black = (mupdf.fz_device_gray(), (0, 0, 0, 0), 1, mupdf.FzColorParams())
    return ink_of(bounds, lambda device: mupdf.fz_fill_text(device, text, mupdf.FzMatrix(), *black))


def ink_of(bounds: Any, paint: Callable[[Any], None]) -> Ink | None:
    """What `paint` draws, in black, on the device that it is given."""
    largest = LARGEST_GLYPH * EM_PIXELS / 2
    # A font may state bounds far beyond its ink.
    within = mupdf.fz_intersect_rect(
        mupdf.fz_expand_rect(bounds, 2), mupdf.FzRect(-largest, -largest, largest, largest)
    )
    box = mupdf.fz_round_rect(within)
    pixels = np.invert(drawn_in_grey(box, paint))
    if not pixels.size:
        return None
    rows, columns = (np.flatnonzero(pixels.max(axis=axis) > FAINTEST_INK) for axis in (1, 0))
    if not len(rows):
        return None
    cropped = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return Ink(cropped, box.x0 + int(columns[0]), -(box.y0 + int(rows[0])))


def drawn_in_grey(box: Any, paint: Callable[[Any], object]) -> Grey:
    """What `paint` draws on white paper, within this box of pixels."""
    width, height = box.x1 - box.x0, box.y1 - box.y0
    if min(width, height) <= 0:
        return np.zeros((0, 0), np.uint8)
    pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_gray(), box, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(pixmap, 255)
    device = mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap)
    paint(device)
    mupdf.fz_close_device(device)
    return np.frombuffer(mupdf.fz_pixmap_samples_memoryview(pixmap), np.uint8).reshape(height, width).copy()
