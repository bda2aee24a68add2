"""Points and boxes.

Lengths are points. The origin is the top left corner of the page as a viewer shows it (cropped and turned), and y grows
downwards.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float

    @property
    def spot(self) -> tuple[int, int]:
        """To the half point, at which two engines agree on a glyph's origin."""
        return round(self.x * 2), round(self.y * 2)


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return Box(min(x0), min(y0), max(x1), max(y1))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre(self) -> Point:
        return Point((self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2)

    def holds(self, point: Point) -> bool:
        return self.x0 <= point.x <= self.x1 and self.y0 <= point.y <= self.y1

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x0 + right, self.y0 + down, self.x1 + right, self.y1 + down)

    def overlap(self, other: "Box") -> "Box":
        """The part in both boxes, which has no area if they are apart."""
        return Box(max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1))
