"""From a table's words to its cells, one question after another."""

from typing import NamedTuple

import numpy as np

from clearcopy.layout.tables.cells.axes import axes_of
from clearcopy.layout.tables.cells.columns import find_columns
from clearcopy.layout.tables.cells.gaps import part_lines
from clearcopy.layout.tables.cells.judges import Clues, Ints, Judge, Question
from clearcopy.layout.tables.cells.lines import Lines
from clearcopy.layout.tables.cells.open_cells import OpenCell, gather, with_empty_ones
from clearcopy.layout.tables.cells.rows import RowStarts, find_rows
from clearcopy.layout.tables.cells.spans import grow
from clearcopy.layout.tables.cells.typeset import Typeset, shifted
from clearcopy.layout.tables.cells.wraps import judge_wraps


class CellReading(NamedTuple):
    cells: list[OpenCell]  # row by row, with the empty ones
    header_rows: int
    gutters: list[float]
    row_borders: list[float]  # the inner ones
    sureness: float  # that every word is in the right cell; how far a cell spans moves no word


def read_cells(typeset: Typeset, judge: Judge) -> CellReading:
    parted = part_lines(typeset, judge)
    lines = Lines(find_columns(parted.lines, typeset.rules.down, typeset.em), typeset)
    wraps = judge_wraps(lines, judge)
    rows = find_rows(lines, wraps, judge)
    cells, owners = gather(lines, wraps, rows.of_line)
    across, down = axes_of(lines, cells, owners, rows.of_line)
    about = _about_cells(lines, cells, owners, rows)
    grow(cells, across, down, Question.ACROSS, about, judge)
    grow(cells, down, across, Question.DOWN, about, judge)
    gutters = [gutter.at for gutter in lines.columns.gutters]
    whole = with_empty_ones(cells, len(down), len(across))
    return CellReading(whole, rows.in_header, gutters, down.borders[1:-1].tolist(), parted.sureness * rows.sureness)


def _about_cells(lines: Lines, cells: list[OpenCell], owners: Ints, rows: RowStarts) -> Clues:
    texts, typeset = lines.texts, lines.typeset
    firsts = np.unique(owners, return_index=True)[1]
    order = np.argsort(texts.first_painted[firsts], kind="stable")
    painted_rows, place = np.array([cell.rows.start for cell in cells])[order], np.argsort(order)
    return {
        **typeset.measures,
        **texts.about(firsts),
        "em": typeset.em,
        "lines in cell": np.bincount(owners),
        "header rows": rows.in_header,
        "rows past header": [cell.rows.start - rows.in_header for cell in cells],
        "painted after row": typeset.unless_scan(shifted(painted_rows, -1)[place]),
        "painted before row": typeset.unless_scan(shifted(painted_rows, 1)[place]),
    }
