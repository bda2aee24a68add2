"""The lines of a grid that was found, which are what the user mends."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median

from clearcopy.model.geometry import Box, Point
from clearcopy.model.grid_lines import GridLines, turned_point
from clearcopy.model.grids import Grid
from clearcopy.model.page import Page

# Lines are rounded to these decimals of a point, so that one which comes back untouched is known by its value.
DECIMALS = 2
# Points. No two lines are closer, so that each can be grasped.
CLOSEST = 1.0


def grid_lines(page: Page, grid: Grid) -> GridLines:
    angle = text_angle(page, grid)
    xs: dict[int, list[float]] = defaultdict(list)
    ys: dict[int, list[float]] = defaultdict(list)
    for cell in grid.cells:
        box = upright_cell(cell.box, angle)
        left, right = (
            (-cell.col - cell.colspan, -cell.col) if grid.right_to_left else (cell.col, cell.col + cell.colspan)
        )
        xs[left].append(box.x0)
        xs[right].append(box.x1)
        ys[cell.row].append(box.y0)
        ys[cell.row + cell.rowspan].append(box.y1)
    return GridLines(page.number, _in_order(xs), _in_order(ys), angle)


def with_columns(page: Page, grid: Grid, given: Iterable[float]) -> GridLines | None:
    """With only these as its `columns_on_page`, or None if none of them crosses it."""
    lines, middle = grid_lines(page, grid), grid.box.centre
    points = (Point(middle.x, at) if lines.is_on_its_side else Point(at, middle.y) for at in given)
    left, *inner, right = lines.columns
    crossing = [x for point in points if left < (x := turned_point(point, lines.angle).x) < right]
    body = (cell for cell in grid.cells if cell.colspan == 1)
    inked = (page.glyphs[index] for cell in body for index in cell.glyphs if page.glyphs[index].text.strip())
    centres = [turned_point(glyph.box.centre, lines.angle).x for glyph in inked]
    columns = sorted({_in_the_same_gutter(x, inner, centres) for x in crossing})
    return replace(lines, columns=(left, *columns, right)) if columns else None


def text_angle(page: Page, grid: Grid) -> float:
    """Headings may be turned, and a scan's lines are each skewed a little otherwise."""
    angles = [page.glyphs[index].angle for cell in grid.cells for index in cell.glyphs]
    if not any(angles):
        return 0.0
    quarter = 90 * Counter(round(angle / 90) % 4 for angle in angles).most_common(1)[0][0]
    turns = [(angle - quarter + 180) % 360 - 180 for angle in angles]
    return round(quarter + median(turn for turn in turns if abs(turn) <= 45), DECIMALS)


def upright_cell(box: Box, angle: float) -> Box:
    """A skewed cell's box on the page is the level one around it, and so larger than the cell."""
    if not angle:
        return box
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    (x, y), width, height, scale = turned_point(box.centre, angle), box.width, box.height, cos**2 - sin**2
    if abs(scale) > 0.1:  # at 45 degrees, every cell has a square around it
        width, height = (width * cos - height * sin) / scale, (height * cos - width * sin) / scale
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def _in_order(borders: dict[int, list[float]]) -> tuple[float, ...]:
    lines: list[float] = []
    for _, places in sorted(borders.items()):
        lines.append(round(max(median(places), lines[-1] + CLOSEST if lines else -math.inf), DECIMALS))
    return tuple(lines)


def _in_the_same_gutter(x: float, found: Sequence[float], centres: Sequence[float]) -> float:
    """A line that parts the same text as one that was found is that line, and leaves its spans alone."""
    nearest = min(found, key=lambda line: abs(line - x), default=x)
    return x if any(min(x, nearest) < centre < max(x, nearest) for centre in centres) else nearest
