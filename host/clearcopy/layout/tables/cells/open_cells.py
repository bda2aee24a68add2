"""Gathers phrases into cells."""

from dataclasses import dataclass

import numpy as np

from clearcopy.layout.tables.cells.judges import Ints
from clearcopy.layout.tables.cells.lines import Lines
from clearcopy.layout.tables.cells.wraps import Wraps
from clearcopy.layout.tables.phrases import Phrase


@dataclass(eq=False)
class OpenCell:
    """A cell, while it may still grow."""

    rows: range
    cols: range
    phrases: list[Phrase]

    @property
    def places(self) -> tuple[slice, slice]:
        return slice(self.rows.start, self.rows.stop), slice(self.cols.start, self.cols.stop)


def gather(lines: Lines, wraps: Wraps, row_of_line: Ints) -> tuple[list[OpenCell], Ints]:
    """The cells that have text, and the number of each phrase's cell."""
    rows = row_of_line[lines.texts.line]
    cells = np.full((row_of_line[-1] + 1, len(lines.columns)), -1)
    for at, (row, first, last) in enumerate(zip(rows.tolist(), lines.first.tolist(), lines.last.tolist(), strict=True)):
        met = cells[row, first : last + 1]
        if first == last and met[0] >= 0:
            continue
        for other in set(met.tolist()) - {-1}:
            cells[row, cells[row] == other] = at
        met[:] = at
    are_values = lines.is_value[wraps.upper] & lines.is_value[wraps.lower]
    is_across_rows = (wraps.odds > 0.5) & (rows[wraps.upper] != rows[wraps.lower]) & ~are_values
    for upper, lower in zip(wraps.upper[is_across_rows], wraps.lower[is_across_rows], strict=True):
        _join(cells, cells[rows[upper], lines.first[upper]], cells[rows[lower], lines.first[lower]])
    names, owners = np.unique(cells[rows, lines.first], return_inverse=True)
    spots: dict[int, list[tuple[int, int]]] = {name: [] for name in (-1, *names.tolist())}
    for row, across in enumerate(cells.tolist()):
        for col, name in enumerate(across):
            spots[name].append((row, col))
    corners = ((spots[name][0], spots[name][-1]) for name in names.tolist())
    found = [OpenCell(range(top, bottom + 1), range(left, right + 1), []) for (top, left), (bottom, right) in corners]
    for phrase, owner in zip(lines.texts.phrases, owners.tolist(), strict=True):
        found[owner].phrases.append(phrase)
    return found, owners


def with_empty_ones(cells: list[OpenCell], height: int, width: int) -> list[OpenCell]:
    """Row by row."""
    free = np.ones((height, width), bool)
    for cell in cells:
        free[cell.places] = False
    empty = [OpenCell(range(row, row + 1), range(col, col + 1), []) for row, col in np.argwhere(free).tolist()]
    return sorted(cells + empty, key=lambda cell: (cell.rows.start, cell.cols.start))


def _join(cells: Ints, upper: int, lower: int) -> None:
    """Unless another cell is in the way."""
    rows, cols = np.nonzero((cells == upper) | (cells == lower))
    around = cells[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    if np.isin(around, (-1, upper, lower)).all():
        around[:] = upper
