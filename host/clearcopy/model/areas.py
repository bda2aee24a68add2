"""Rectangles on a page, as users give them."""

import math
from collections.abc import Sequence

from clearcopy.errors import AreaError
from clearcopy.model.geometry import Box

Area = str | Sequence[float]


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
