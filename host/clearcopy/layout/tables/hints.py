"""A quick look for anything that could be a table, so that prose never waits for the detector."""

import re
from itertools import pairwise

from clearcopy.layout.fragments import Fragment
from clearcopy.layout.lines import rows_of
from clearcopy.layout.tables.phrases import BULLET
from clearcopy.layout.tables.rules import Rules, levels
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model import Box

# Ems. A column of prose is wider, even in a newspaper. Nearly every table has a column that is narrower.
WIDEST_CELL = 11
# Ems between the baselines of two rows whose cells hold a few lines each.
TALLEST_ROW = 7
# Ems between the edges or centres of aligned cells.
ALIGNED = 0.6
# The ends of two paragraphs may stand like cells by chance. Three seldom do.
FEWEST_ROWS = 3
LIST_MARKER = re.compile(rf"{BULLET.pattern}|[-–—*o]|\(?(\d{{1,3}}|[a-zA-Z]|[ivxIVX]+)[.)]|\[\d+\]")


def hinted_areas(sheet: Sheet) -> list[Box]:
    """Where on the page rules form cells, or short stretches of text stand beside and above each other."""
    areas = [lattice.box for lattice in sheet.lattices if is_gridded(lattice, sheet.em)]
    return [sheet.on_page(area.grown(sheet.em / 2)) for area in areas + _stacks(sheet)]


def is_gridded(lattice: Rules, em: float) -> bool:
    """Whether it has two rows and two columns, with or without a frame."""
    box = lattice.box.grown(-em / 2)
    inner = lattice.within(box)
    return bool(levels(inner.across, em) and levels(inner.down, em))


def _stacks(sheet: Sheet) -> list[Box]:
    stacks: list[list[tuple[Fragment, Box]]] = []
    growing: list[list[tuple[Fragment, Box]]] = []
    for row in rows_of(sheet.fragments):
        cells = _cells(row)
        box = Box(row[0].x0, row[0].top, row[-1].x1, row[0].bottom)
        growing = [stack for stack in growing if box.y1 - stack[-1][0].y < TALLEST_ROW * sheet.em]
        for cell in cells:
            stack = next((stack for stack in growing if _aligned(stack[-1][0], cell)), None)
            if stack is None:
                stack = []
                stacks.append(stack)
                growing.append(stack)
            stack.append((cell, box))
    return [
        Box.around(box for _, box in stack)
        for stack in stacks
        if len(stack) >= FEWEST_ROWS
        or (len(stack) > 1 and sum(other[0][1] == stack[0][1] and len(other) > 1 for other in stacks) >= FEWEST_ROWS)
    ]


def _cells(row: list[Fragment]) -> list[Fragment]:
    """The short fragments that have a neighbour. The short last line of a paragraph has one too, in the next column."""
    row = [fragment for fragment in row if not LIST_MARKER.fullmatch(fragment.text)] if len(row) < 3 else row
    return list(dict.fromkeys(cell for pair in pairwise(row) for cell in pair if _is_cell(cell, *pair)))


def _is_cell(cell: Fragment, left: Fragment, right: Fragment) -> bool:
    ends_sentence = len(cell.signs) > 3 and cell.signs[-1].text in ".。:" and cell.signs[0].text.islower()
    return (
        cell.x1 - cell.x0 < WIDEST_CELL * cell.size
        and not ends_sentence
        and not BULLET.fullmatch(cell.text)
        and right.x0 > left.x1
    )


def _aligned(upper: Fragment, lower: Fragment) -> bool:
    offsets = (upper.x0 - lower.x0, upper.x1 - lower.x1, (upper.x0 + upper.x1 - lower.x0 - lower.x1) / 2)
    return upper.y < lower.y - lower.size / 2 and min(map(abs, offsets)) < ALIGNED * lower.size
