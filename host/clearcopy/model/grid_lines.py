"""A table as the user sees and mends it: the lines between its columns and its rows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from clearcopy.model.geometry import Box, Point


@dataclass(frozen=True, slots=True)
class GridLines:
    """In points, on the page as it lies once it is turned about its origin to make the table upright."""

    page: int
    columns: tuple[float, ...]  # from left to right, with the two outer edges
    rows: tuple[float, ...]
    angle: float = 0.0  # of the table's text, in degrees clockwise

    @property
    def frame(self) -> Box:
        return Box(self.columns[0], self.rows[0], self.columns[-1], self.rows[-1])

    @property
    def is_on_its_side(self) -> bool:
        return bool(round(self.angle / 90) % 2)

    @property
    def columns_on_page(self) -> tuple[float, ...]:
        """The inner lines, from the page's left edge, or from its top if the table is on its side."""
        points = (turned_point(Point(x, self.frame.centre.y), -self.angle) for x in self.columns[1:-1])
        return tuple(sorted(round(y if self.is_on_its_side else x, 2) for x, y in points))


class TableMend(NamedTuple):
    found: Box  # the frame that the table was found with, which tells it from the others on its page
    lines: GridLines


class CopiedCell(NamedTuple):
    row: int
    col: int
    rowspan: int
    colspan: int
    text: str
    box: Box  # measured as the lines are
    is_heading: bool
    is_crowded: bool  # it holds two amounts


@dataclass(frozen=True, slots=True)
class CopiedGrid:
    """What a copy has of a table on one page."""

    lines: GridLines
    cells: tuple[CopiedCell, ...]
    is_doubtful: bool


def turned_point(point: Point, angle: float) -> Point:
    """Where it lies once text at that angle is upright. The opposite angle turns it back."""
    if not angle:
        return point
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return Point(point.x * cos + point.y * sin, point.y * cos - point.x * sin)


def turned_box(box: Box, angle: float) -> Box:
    """Around the turned corners."""
    corners = (turned_point(Point(x, y), angle) for x in (box.x0, box.x1) for y in (box.y0, box.y1))
    return Box.around(Box(*corner, *corner) for corner in corners)
