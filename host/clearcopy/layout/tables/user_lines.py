"""The lines of a grid that was found, which are what the user mends."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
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
    return lines_and_cells(page, grid)[0]


def lines_and_cells(page: Page, grid: Grid) -> tuple[GridLines, list[Box]]:
    """With the four lines around each of its cells."""
    angle = text_angle(page, grid)
    sides = [(-c.col - c.colspan, -c.col) if grid.right_to_left else (c.col, c.col + c.colspan) for c in grid.cells]
    ends = [(cell.row, cell.row + cell.rowspan) for cell in grid.cells]
    boxes = [upright_cell(cell.box, angle) for cell in grid.cells]
    xs, ys = _lines(sides, [(box.x0, box.x1) for box in boxes]), _lines(ends, [(box.y0, box.y1) for box in boxes])
    around = [
        Box(xs[left], ys[top], xs[right], ys[foot]) for (left, right), (top, foot) in zip(sides, ends, strict=True)
    ]
    return GridLines(page.number, tuple(xs.values()), tuple(ys.values()), angle), around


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


def _lines(numbers: Sequence[tuple[int, int]], borders: Sequence[tuple[float, float]]) -> dict[int, float]:
    """By their numbers, in order. Each cell has two of them, and two borders."""
    places: dict[int, list[float]] = defaultdict(list)
    for number, border in zip(chain(*numbers), chain(*borders), strict=True):
        places[number].append(border)
    lines, last = {}, -math.inf
    for number in sorted(places):
        lines[number] = last = round(max(median(places[number]), last + CLOSEST), DECIMALS)
    return lines


def _in_the_same_gutter(x: float, found: Sequence[float], centres: Sequence[float]) -> float:
    """A line that parts the same text as one that was found is that line, and leaves its spans alone."""
    nearest = min(found, key=lambda line: abs(line - x), default=x)
    return x if any(min(x, nearest) < centre < max(x, nearest) for centre in centres) else nearest
