"""Rectangles and lines on a page, as users give them."""

import math
from collections.abc import Sequence
from typing import Any

from clearcopy.errors import AreaError
from clearcopy.model.geometry import Box

Area = str | Sequence[float]
ColumnLines = str | Sequence[float]


def box_of(area: Area) -> Box:
    """From four numbers, or a text such as "72,100,520,380"."""
    try:
        box = Box(*map(float, area.split(",") if isinstance(area, str) else area))
    except (TypeError, ValueError):
        box = None
    if not (box and all(map(math.isfinite, box)) and box.area):
        raise AreaError(
            f"{area!r} is no rectangle. Give left,top,right,bottom in points from the page's top left corner, "
            "like 72,100,520,380."
        )
    return box


def columns_for(areas: int, columns: ColumnLines | Sequence[ColumnLines]) -> list[tuple[float, ...]]:
    """One set of lines for each area, or a single one if there are no areas. Empty where none is given."""
    sets: Sequence[object] = [columns]
    if isinstance(columns, list | tuple) and columns and all(isinstance(each, Sequence) for each in columns):
        sets = columns
    if len(sets) not in (1, areas):
        raise AreaError(
            f"There are {len(sets)} sets of columns and {areas} area{'s' * (areas != 1)}. "
            "Give one set for all tables, or one for each area."
        )
    return [_lines_of(each) for each in sets] * (max(areas, 1) // len(sets))


def _lines_of(columns: Any) -> tuple[float, ...]:
    try:
        lines = tuple(map(float, columns.split(",") if isinstance(columns, str) and columns else columns))
    except (TypeError, ValueError):
        lines = (math.nan,)
    if not all(map(math.isfinite, lines)):
        raise AreaError(
            f"{columns!r} gives no columns. Give the lines between them in points from the page's left edge, "
            "like 210,300,385."
        )
    return lines
