"""Names a Type 3 glyph by what its procedure paints: paths by their points, and bitmaps by their own bits."""

import hashlib
import math
from typing import Any

import numpy as np
from pymupdf import mupdf

from clearcopy.pdf.contours import GRID, canonical, key_of, on_grid
from clearcopy.pdf.mupdf.path_walk import numbers_of, segments_of

# Steps of the grid. A glyph that reaches less far is in units so odd that its points would run together.
LEAST_REACH = 20


def type3_key(font: Any, glyph_id: int, is_loose: bool) -> str:
    """Empty if it paints what has no key. A loose font puts each bitmap at a place that means nothing."""
    device = _painting_of(font, glyph_id, is_loose)
    if not device.is_complete or not (device.bitmaps or device.reach >= LEAST_REACH):
        return ""
    return key_of([device.paths, device.bitmaps])


def is_bitmap(font: Any, glyph_id: int) -> bool:
    return bool(_painting_of(font, glyph_id, is_loose=False).bitmaps)


def _painting_of(font: Any, glyph_id: int, is_loose: bool) -> "_GlyphPainting":
    device = _GlyphPainting(is_loose)
    mupdf.fz_run_t3_glyph(font, glyph_id, mupdf.FzMatrix(), device)
    mupdf.fz_close_device(device)
    return device


class _GlyphPainting(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, is_loose: bool) -> None:
        super().__init__()
        for callback in (name for name in vars(_GlyphPainting) if not name.startswith("_")):
            getattr(self, f"use_virtual_{callback}")()
        self.paths: list[object] = []
        self.bitmaps: list[object] = []
        self.reach = 0
        self.is_complete = True
        self._origin = None if is_loose else (0.0, 0.0)

    def fill_path(self, _: Any, path: Any, even_odd: int, ctm: Any, space: Any, colour: Any, *paint: Any) -> None:
        self._add_path(("fill", _components(space, colour)), path, ctm)

    def stroke_path(self, _: Any, path: Any, stroke: Any, ctm: Any, space: Any, colour: Any, *paint: Any) -> None:
        width = on_grid(GRID * stroke.linewidth * math.hypot(ctm.a, ctm.b))
        self._add_path(("stroke", _components(space, colour), width), path, ctm, is_filled=False)

    def clip_path(self, _: Any, path: Any, even_odd: int, ctm: Any, scissor: Any) -> None:
        self._add_path("clip", path, ctm)

    def fill_image(self, _: Any, image: Any, ctm: Any, *paint: Any) -> None:
        """Its place is counted in its own pixels, so the font's units don't matter."""
        pixel = math.hypot(ctm.a, ctm.b) / image.w
        x, y = self._origin = self._origin or (ctm.e, ctm.f)
        place = [on_grid(length / pixel) for length in (ctm.a, ctm.b, ctm.c, ctm.d, ctm.e - x, ctm.f - y) if pixel]
        self.bitmaps.append((image.w, image.h, place, _digest_of(image)))

    def fill_text(self, *_: Any) -> None:
        self.is_complete = False

    fill_image_mask = clip_image_mask = fill_image
    stroke_text = clip_text = clip_stroke_text = clip_stroke_path = fill_shade = fill_text

    def _add_path(self, paint: object, path: Any, ctm: Any, is_filled: bool = True) -> None:
        outline = canonical(segments_of(path, is_filled), numbers_of(ctm))
        self.reach = max([self.reach, *(abs(length) for segment in outline for point in segment for length in point)])
        self.paths.append((paint, outline))


def _components(space: Any, colour: Any) -> list[int]:
    """As the file gives them, in hundredths: coloured signs may differ in nothing else."""
    return [on_grid(100 * mupdf.floats_getitem(colour, index)) for index in range(space.n if space else 0)]


def _digest_of(image: Any) -> str:
    pixmap = mupdf.FzPixmap(mupdf.ll_fz_get_unscaled_pixmap_from_image(image))
    samples = np.frombuffer(mupdf.fz_pixmap_samples_memoryview(pixmap), np.uint8)
    return hashlib.blake2b((np.packbits(samples) if image.imagemask else samples).tobytes()).hexdigest()
