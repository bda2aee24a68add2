"""Makes cells of the places where rows and columns cross, and joins those that nothing parts."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mean

from clearcopy.layout.tables.columns import Columns
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.row_rules import RowRules
from clearcopy.layout.tables.wrapped_cells import LOOSEST_WRAP, TableRow, is_full, reads_on

# Ems between the middle of a label and that of the rows that it is centred beside.
CENTRED = 0.4


@dataclass(eq=False)
class OpenCell:
    """A cell, while it may still grow."""

    rows: range
    cols: range
    phrases: list[Phrase]

    def take(self, lower: "OpenCell") -> None:
        self.rows = range(self.rows.start, lower.rows.stop)
        self.phrases += lower.phrases


def cells_of(rows: list[TableRow], header_rows: int, columns: Columns, row_rules: RowRules) -> list[OpenCell]:
    """Row by row, with the empty ones."""
    heights = [mean(entry.phrase.middle for entry in row) for row in rows]
    ruled_cols = [set(), *(row_rules.between(*pair) for pair in pairwise(heights))]
    in_body = ruled_cols[header_rows + 1 :]
    is_ruled = 2 * sum(map(bool, in_body)) > len(in_body)
    cells = []
    for stack in _stacks([_row_cells(at, row, columns, at < header_rows) for at, row in enumerate(rows)], ruled_cols):
        for in_header, group in groupby(stack, key=lambda cell: cell.rows.start < header_rows):
            part = list(group)
            if in_header or _has_centred_label(part, rows):
                cells.append(_whole(part))
            else:
                cells += _joined_where_unruled(part, ruled_cols, columns) if is_ruled else part
    return sorted(cells, key=lambda cell: (cell.rows.start, cell.cols.start))


def _row_cells(at: int, row: TableRow, columns: Columns, in_header: bool) -> list[OpenCell]:
    bridged = {col for entry in row for col in range(entry.first, entry.last)}
    cells: list[OpenCell] = []
    for col in range(len(columns)):
        phrases = [entry.phrase for entry in row if entry.first == col]
        has_room = bool(cells) and not (phrases and cells[-1].phrases)
        if col - 1 in bridged or (has_room and _lacks_rule(col - 1, row, columns, in_header)):
            cells[-1].cols = range(cells[-1].cols.start, col + 1)
            cells[-1].phrases += phrases
        else:
            cells.append(OpenCell(range(at, at + 1), range(col, col + 1), phrases))
    return cells


def _lacks_rule(at: int, row: TableRow, columns: Columns, in_header: bool) -> bool:
    """Whether a rule that parts two columns elsewhere is left out in this row."""
    ruled = [any(gutter.is_ruled_at(entry.phrase.middle) for entry in row) for gutter in columns.gutters]
    gutter = columns.gutters[at]
    if ruled[at] or not gutter.rules:
        return False
    if not any(ruled) and (len({entry.first for entry in row}) > 1 or (in_header and at == 0 < row[0].first)):
        return False  # the rules stop short of this row
    return in_header or 2 * sum(gutter.is_ruled_at(line[0].phrase.middle) for line in columns.lines) > len(
        columns.lines
    )


def _stacks(rows: list[list[OpenCell]], ruled_cols: list[set[int]]) -> list[list[OpenCell]]:
    """Cells of one width that stand on each other with no rule between them."""
    stacks: list[list[OpenCell]] = []
    above: dict[range, list[OpenCell]] = {}
    for row, cols in zip(rows, ruled_cols, strict=True):
        above = {cell.cols: above.get(cell.cols, []) if cols.isdisjoint(cell.cols) else [] for cell in row}
        stacks += [stack for stack in above.values() if not stack]
        for cell in row:
            above[cell.cols].append(cell)
    return stacks


def _whole(stack: list[OpenCell]) -> OpenCell:
    for lower in stack[1:]:
        stack[0].take(lower)
    return stack[0]


def _has_centred_label(stack: list[OpenCell], rows: list[TableRow]) -> bool:
    filled = [cell for cell in stack if cell.phrases]
    if len(filled) != 1 or len(stack) < 2:
        return False
    label = filled[0]
    is_between_rows = len(stack) % 2 == 0
    if label.cols.start and label.phrases[0].is_number and not is_between_rows:
        return False  # as likely the one value of a sparse column
    beside = box_of(entry.phrase for cell in stack for entry in rows[cell.rows.start])
    return abs(box_of(label.phrases).centre.y - beside.centre.y) < CENTRED * label.phrases[0].size


def _joined_where_unruled(stack: list[OpenCell], ruled_cols: list[set[int]], columns: Columns) -> list[OpenCell]:
    """In a ruled table, a rule that leaves out a column shows that its cell goes on."""
    cells = stack[:1]
    for cell in stack[1:]:
        extent = columns.extents[cell.cols[0]][0], columns.extents[cell.cols[-1]][1]
        if ruled_cols[cell.rows.start] and _goes_on(
            cells[-1], cell, extent, len(ruled_cols[cell.rows.start]) / len(columns)
        ):
            cells[-1].take(cell)
        else:
            cells.append(cell)
    return cells


def _goes_on(upper: OpenCell, lower: OpenCell, extent: tuple[float, float], ruled_share: float) -> bool:
    if not (upper.phrases and lower.phrases):
        has_value = any(phrase.is_value for phrase in upper.phrases + lower.phrases)
        return not has_value or upper.cols.start == 0 or ruled_share >= 0.5
    last, first = upper.phrases[-1], lower.phrases[0]
    is_wrapped = first.y - last.y < LOOSEST_WRAP * first.size and is_full(last, first, extent)
    return not (last.is_number and first.is_number) and (is_wrapped or reads_on(last, first))
