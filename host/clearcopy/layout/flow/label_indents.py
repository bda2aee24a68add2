"""The levels of a table's row labels, from where they start."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from clearcopy.layout.tables.user_lines import text_angle, upright_cell
from clearcopy.model.glyphs import Source
from clearcopy.model.grid_lines import turned_point
from clearcopy.model.grids import Grid, GridCell
from clearcopy.model.page import Page

# A code or a number may stand before the labels.
LABEL_COLUMNS = 2
# Ems. Labels whose edges are this close are aligned, and a program has aligned those within the second.
ALIGNED, EXACTLY = 0.3, 0.01
# Ems. The least indent, the least of a label whose number or sign may hang out, and the most from level to level.
LEAST_STEP, LEAST_MARKED_STEP, MOST_STEP = 0.45, 0.7, 4.0
MOST_LEVELS = 7


class RowLabel(NamedTuple):
    """Its first line, which grows in the direction of reading."""

    start: float
    end: float
    size: float
    is_marked: bool
    is_centred: bool
    cell: GridCell


def label_indents(page: Page, grid: Grid) -> dict[GridCell, int]:
    angle = text_angle(page, grid)
    levels: dict[GridCell, int] = {}
    for col in range(LABEL_COLUMNS):
        cells = [cell for cell in grid.cells if cell.col == col and cell.row >= grid.header_rows and cell.glyphs]
        worded = [cell for cell in cells if _is_worded(page, cell)]
        if len(worded) > max(len(cells) / 2, 1):
            labels = sorted(_label(page, cell, angle, grid.right_to_left) for cell in worded)
            if page.glyphs[worded[0].glyphs[0]].source is Source.OCR:
                headings = (each for each in grid.cells if each.col == col and each.row < grid.header_rows)
                above = [_label(page, each, angle, grid.right_to_left) for each in headings if _is_worded(page, each)]
                labels = [label for label in labels if _has_company(label, labels + above)]
            levels |= _levels(labels) if labels else {}
    return levels


def _has_company(label: RowLabel, others: Sequence[RowLabel]) -> bool:
    """On a scan, a speck or a rule can move one label's start."""
    return any(other is not label and abs(other.start - label.start) < ALIGNED * label.size for other in others)


def _is_worded(page: Page, cell: GridCell) -> bool:
    text = "".join([page.glyphs[index].text for index in cell.glyphs])
    return sum(map(str.isalpha, text)) > sum(map(str.isdecimal, text)) / 2


def _label(page: Page, cell: GridCell, angle: float, right_to_left: bool) -> RowLabel:
    inked = [glyph for index in cell.glyphs if (glyph := page.glyphs[index]).text.strip()]
    size, origins = max(glyph.style.size for glyph in inked), [turned_point(glyph.origin, angle) for glyph in inked]
    top = min(origin.y for origin in origins)
    line = sorted(
        (-x - glyph.advance, -x, glyph.text) if right_to_left else (x, x + glyph.advance, glyph.text)
        for (x, y), glyph in zip(origins, inked, strict=True)
        if y < top + 0.7 * size
    )
    start, end, middle = line[0][0], line[-1][1], upright_cell(cell.box, angle).centre.x
    is_centred = abs((start + end) / 2 - (-middle if right_to_left else middle)) < ALIGNED * size
    return RowLabel(start, end, size, not line[0][2].isalpha(), is_centred, cell)


def _levels(labels: Sequence[RowLabel]) -> dict[GridCell, int]:
    """`labels` are in the order of their starts."""
    em = median(label.size for label in labels)
    starts, ends = [label.start for label in labels], [label.end for label in labels]
    centres = [(label.start + label.end) / 2 for label in labels]
    if _most_aligned(starts, em) < max(_most_aligned(ends, em), _most_aligned(centres, em)):
        return {}  # they are centred, or set flush with their ends
    levels, level, level_start = {}, 0, labels[0].start
    for before, label in pairwise(labels):
        step = (label.start - before.start) / em
        if step > MOST_STEP:  # from here on they are centred titles
            break
        if sum(abs(start - label.start) < EXACTLY * em for start in starts) > 1:
            step = (label.start - level_start) / em  # a stray label may stand halfway between two levels
        if step >= (LEAST_MARKED_STEP if before.is_marked or label.is_marked else LEAST_STEP):
            level, level_start = level + 1, label.start
        elif label.start - level_start > 2 * LEAST_MARKED_STEP * em:  # they are ragged
            return {}
        levels[label.cell] = level
    # A long label may look centred, but then it starts where others do.
    real = sorted({0, *(levels.get(label.cell, 0) for label in labels if not label.is_centred)})
    return {cell: real.index(at) for cell, at in levels.items() if at in real} if level < MOST_LEVELS else {}


def _most_aligned(places: Sequence[float], em: float) -> int:
    ordered = sorted(places)
    return max(bisect(ordered, place + ALIGNED * em) - at for at, place in enumerate(ordered))
