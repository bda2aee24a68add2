"""An outline in a form that is the same however a font stores it, and the key that names it."""

import hashlib
import math
from typing import Any

from fontTools.pens.basePen import BasePen

# Steps to the em: the unit of PostScript fonts. What differs by less can't be seen.
GRID = 1000
# Points lie on halves, thirds and 256ths of a step. Rounding turns at none of those, so no error of a float flips it.
ROUNDS_UP_FROM = 0.4137

FontPoint = tuple[float, float]
Segment = tuple[FontPoint, ...]  # the two ends of a line, or the four points of a cubic curve
GridSegment = tuple[tuple[int, int], ...]


class ContourPen(BasePen):  # type: ignore[misc]
    """Collects the segments of an outline. Quadratic curves arrive as the cubic ones that they equal."""

    def __init__(self, components: Any = None, is_filled: bool = True) -> None:
        """Filling closes a contour that was left open."""
        super().__init__(components)
        self._is_filled = is_filled
        self.segments: list[Segment] = []
        self._start: FontPoint = (0, 0)
        self._at: FontPoint = (0, 0)

    def _moveTo(self, point: FontPoint) -> None:
        self._endPath()
        self._start = self._at = point

    def _lineTo(self, point: FontPoint) -> None:
        self._add(point)

    def _curveToOne(self, *points: FontPoint) -> None:
        self._add(*points)

    def _closePath(self) -> None:
        if self._at != self._start:
            self._add(self._start)

    def _endPath(self) -> None:
        if self._is_filled:
            self._closePath()

    def _add(self, *points: FontPoint) -> None:
        self.segments.append((self._at, *points))
        self._at = points[-1]


def on_grid(length: float) -> int:
    return math.floor(length + 1 - ROUNDS_UP_FROM)


def canonical(segments: list[Segment], matrix: tuple[float, ...]) -> list[GridSegment]:
    """The same wherever a contour starts, whichever comes first, and whichever way round they all run.

    `matrix` takes the segments' units to ems.
    """
    a, b, c, d, e, f = (GRID * each for each in matrix)
    rounded = [
        tuple((on_grid(a * x + c * y + e), on_grid(b * x + d * y + f)) for x, y in segment) for segment in segments
    ]
    drawn = [segment for segment in rounded if len(set(segment)) > 1]
    return min(sorted(drawn), sorted(segment[::-1] for segment in drawn))


def key_of(description: object) -> str:
    """`description` is made of integers, strings, lists and tuples, whose `repr` never changes."""
    return hashlib.blake2b(repr(description).encode(), digest_size=8).hexdigest()
