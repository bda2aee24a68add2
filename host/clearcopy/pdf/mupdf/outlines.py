"""Recognises the small filled shapes that a document draws again and again, as it does when its text is outlines."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pymupdf import mupdf

from clearcopy.model.geometry import Box, Point
from clearcopy.pdf.drawing import Ink
from clearcopy.pdf.mupdf.ink import ink_of

# Points by which two drawings of one letter differ, from the rounding of their coordinates.
ROUNDING = 0.13
# A font has a few hundred shapes. A map has thousands that never repeat, and is not worth remembering.
MOST_SHAPES, MOST_ALIKE = 5000, 200
UNNUMBERED = -1
# Steps along the longer side of a shape, in its key. Finer ones would catch more of its producer's rounding.
KEY_STEPS = 48

_BLACK = mupdf.new_floats(1)
mupdf.floats_setitem(_BLACK, 0, 0)


class OutlineShelf:
    def __init__(self) -> None:
        self._paths: list[tuple[Any, Any, int]] = []
        self._alike: dict[int, list[tuple[int, NDArray[np.float64]]]] = defaultdict(list)

    def number(self, path: Any, ctm: Any, even_odd: int, box: Box, points: Sequence[Point]) -> int:
        corners = np.array(points) - box[:2]
        alike = self._alike[len(points)]
        for number, known in alike:
            if abs(known[0, 0] - corners[0, 0]) < ROUNDING and np.abs(known - corners).max() < ROUNDING:
                return number
        if len(self._paths) >= MOST_SHAPES or len(alike) >= MOST_ALIKE:
            return UNNUMBERED
        alike.append((len(self._paths), corners))
        at_origin = mupdf.FzMatrix(ctm.a, ctm.b, ctm.c, ctm.d, ctm.e - box.x0, ctm.f - box.y1)
        self._paths.append((mupdf.FzPath(mupdf.ll_fz_keep_path(path)), at_origin, even_odd))
        return alike[-1][0]

    def key(self, number: int) -> str:
        """The same at any place and size, since nothing tells what the em of such a shape is."""
        from clearcopy.pdf.contours import GRID, canonical, key_of
        from clearcopy.pdf.mupdf.path_walk import numbers_of, segments_of

        path, ctm, _ = self._paths[number]
        box = mupdf.ll_fz_bound_path(path.m_internal, None, ctm.internal())
        scale = KEY_STEPS / GRID / max(box.x1 - box.x0, box.y1 - box.y0)
        matrix = mupdf.fz_concat(ctm, mupdf.FzMatrix(scale, 0, 0, -scale, -scale * box.x0, scale * box.y1))
        return key_of(canonical(segments_of(path.m_internal), numbers_of(matrix)))

    def ink(self, number: int, scale: float) -> Ink | None:
        """At `scale` pixels to the point, standing on the origin."""
        path, ctm, even_odd = self._paths[number]
        matrix = mupdf.fz_concat(ctm, mupdf.fz_scale(scale, scale))
        bounds = mupdf.FzRect(mupdf.ll_fz_bound_path(path.m_internal, None, matrix.internal()))
        grey, params = mupdf.fz_device_gray(), mupdf.FzColorParams()
        return ink_of(
            bounds, lambda device: mupdf.fz_fill_path(device, path, even_odd, matrix, grey, _BLACK, 1, params)
        )
