"""A table seen along its rows or along its columns, so that one set of measures serves spans of both kinds."""

from dataclasses import dataclass

import numpy as np

from clearcopy.layout.tables.cells.judges import Booleans, Floats, Ints
from clearcopy.layout.tables.cells.lines import Lines
from clearcopy.layout.tables.cells.open_cells import OpenCell

# Ems around a table's text, within which its outer rules lie.
FRAME_REACH = 1.5
# Ems. Lines of one row that are closer are level.
LEVEL = 0.25


@dataclass(frozen=True)
class Axis:
    """Its bands are the columns, or the rows. Those of the other axis are its lanes."""

    starts: Floats  # of the text in each band
    ends: Floats
    borders: Floats  # one more than the bands
    rules: Ints  # for each border and lane, which rule runs there, or -1
    cell_starts: Floats  # of the text in each cell
    cell_ends: Floats
    shade_starts: Floats  # of the shading behind each cell's text; NaN if it has none
    shade_ends: Floats

    def __len__(self) -> int:
        return len(self.starts)


def axes_of(lines: Lines, cells: list[OpenCell], owners: Ints, row_of_line: Ints) -> tuple[Axis, Axis]:
    """The columns and the rows."""
    texts, typeset, count = lines.texts, lines.typeset, len(cells)
    x0, x1 = _extents(owners, texts.x0, texts.x1, count)
    lengths = np.array([phrase.turned_length for phrase in texts.phrases])
    y0, y1 = _extents(owners, np.minimum(lines.top, lines.bottom - lengths), lines.bottom, count)
    rows = row_of_line[texts.line]
    tops, bottoms = _row_extents(lines, rows, np.array([len(cell.rows) == 1 for cell in cells])[owners])
    heights = np.maximum.accumulate((tops + bottoms) / 2)
    near = typeset.sheet.rules.within(typeset.box.grown(FRAME_REACH * lines.em))
    across = lines.rules_between(heights, near.across)
    down = np.full((len(lines.columns) + 1, len(heights)), -1)
    centres = (lines.col_starts + lines.col_ends) / 2
    for number, rule in enumerate(near.down):
        down[np.searchsorted(centres, rule.at), (rule.start < heights) & (heights < rule.end)] = number
    xs = _borders(lines.col_starts, lines.col_ends, down, [rule.at for rule in near.down])
    ys = _borders(tops, bottoms, across, [rule.at for rule in near.across])
    shades = np.full((count, 4), np.nan)
    for fill in typeset.shading:
        shades[
            (fill.x0 < (x0 + x1) / 2)
            & ((x0 + x1) / 2 < fill.x1)
            & (fill.y0 < y0 + lines.em / 3)
            & (y0 + lines.em / 3 < fill.y1)
        ] = fill
    return (
        Axis(lines.col_starts, lines.col_ends, xs, down, x0, x1, shades[:, 0], shades[:, 2]),
        Axis(tops, bottoms, ys, across, y0, y1, shades[:, 1], shades[:, 3]),
    )


def _extents(groups: Ints, starts: Floats, ends: Floats, count: int) -> tuple[Floats, Floats]:
    least, most = np.full(count, np.inf), np.full(count, -np.inf)
    np.minimum.at(least, groups, starts)
    np.maximum.at(most, groups, ends)
    return least, most


def _row_extents(lines: Lines, rows: Ints, is_in_one_row: Booleans) -> tuple[Floats, Floats]:
    """Without what may stand between two rows: text in a column that the next row leaves empty, under all the rest."""
    count, width = rows[-1] + 1, len(lines.columns)
    places = rows * width + lines.first
    is_anchor = is_in_one_row & np.isin(places + width, places)
    lowest_anchor = _extents(rows[is_anchor], lines.middle[is_anchor], lines.middle[is_anchor], count)[1][rows]
    first_line = _extents(places, lines.middle, lines.middle, count * width)[0][places]
    floats = np.isfinite(lowest_anchor) & (first_line > lowest_anchor + LEVEL * lines.em)
    counted = (is_in_one_row | ~np.isin(rows, rows[is_in_one_row])) & ~floats
    return _extents(rows[counted], lines.top[counted], lines.bottom[counted], count)


def _borders(starts: Floats, ends: Floats, rules: Ints, places: list[float]) -> Floats:
    white = float(np.median(starts[1:] - ends[:-1])) if len(starts) > 1 else 0.0
    between = np.r_[starts[0] - white / 2, (ends[:-1] + starts[1:]) / 2, ends[-1] + white / 2]
    drawn = rules.max(axis=1)
    borders: Floats = np.where(drawn >= 0, np.array([*places, 0])[drawn], between)
    return borders
