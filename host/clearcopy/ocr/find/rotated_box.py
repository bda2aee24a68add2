"""Where a line of text lies in a picture."""

import math
from typing import NamedTuple

from clearcopy.model.geometry import Box, Point


class RotatedBox(NamedTuple):
    """A turned rectangle, in pixels."""

    centre: Point
    length: float
    height: float
    angle: float  # of its length, in degrees clockwise
    borders: tuple["RotatedBox", ...] = ()  # the rules and edges of shading that bound it

    def at(self, along: float, across: float) -> Point:
        """The point so far to the right of and below the centre, as the line is read."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return Point(self.centre.x + along * cos - across * sin, self.centre.y + along * sin + across * cos)

    def offset_of(self, point: Point) -> Point:
        """The reverse of `at`."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        x, y = point.x - self.centre.x, point.y - self.centre.y
        return Point(x * cos + y * sin, y * cos - x * sin)

    @property
    def corners(self) -> list[Point]:
        return [self.at(x * self.length / 2, y * self.height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    @property
    def box(self) -> Box:
        return Box.around(Box(x, y, x, y) for x, y in self.corners)

    @property
    def elongation(self) -> float:
        return self.length / self.height

    def scaled(self, factor: float) -> "RotatedBox":
        centre = Point(self.centre.x * factor, self.centre.y * factor)
        borders = tuple(border.scaled(factor) for border in self.borders)
        return RotatedBox(centre, self.length * factor, self.height * factor, self.angle, borders)

    def turned(self, degrees: int) -> "RotatedBox":
        """The same rectangle, read in a direction that differs by quarter turns."""
        length, height = (self.height, self.length) if degrees % 180 else (self.length, self.height)
        return self._replace(length=length, height=height, angle=wrapped(self.angle + degrees))


def wrapped(angle: float, period: float = 360) -> float:
    """The equivalent angle nearest to zero."""
    return (angle + period / 2) % period - period / 2
