"""Makes cells of the places where rows and columns cross, joining those that nothing parts."""

from dataclasses import dataclass, field

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.fences import Fences
from clearcopy.layout.tables.phrases import Phrase
from clearcopy.layout.tables.rows import LOOSEST_WRAP, Row, reads_on


@dataclass(eq=False)
class Patch:
    rows: range
    cols: range
    phrases: list[Phrase] = field(default_factory=list)


def cells_of(rows: list[Row], header_rows: int, columns: Columns, fences: Fences) -> list[Patch]:
    """Row by row, with the empty ones."""
    cells: list[Patch] = []
    above: dict[range, Patch] = {}
    ruled = [at for at in range(1, len(rows)) if _fenced(rows, at, fences)]
    is_ruled = len([at for at in ruled if at > header_rows]) > (len(rows) - header_rows - 1) / 2
    for at, row in enumerate(rows):
        fenced = _fenced(rows, at, fences) if at else set()
        current = {}
        for cell in _row_cells(at, row, columns, at < header_rows):
            upper = above.get(cell.cols)
            is_open = upper is not None and fenced.isdisjoint(cell.cols)
            if (
                upper
                and is_open
                and (
                    _joins_in_header(upper, cell)
                    if at < header_rows
                    else at != header_rows and is_ruled and bool(fenced) and _joins_in_body(upper, cell)
                )
            ):
                upper.rows = range(upper.rows.start, at + 1)
                upper.phrases += cell.phrases
                cell = upper
            else:
                cells.append(cell)
            current[cell.cols] = cell
        above = current
    return cells


def _fenced(rows: list[Row], at: int, fences: Fences) -> set[int]:
    return fences.between(
        max(e.phrase.middle for e in rows[at - 1]) - 0.01, min(e.phrase.middle for e in rows[at]) + 0.01
    ) or fences.between(
        sum(e.phrase.middle for e in rows[at - 1]) / len(rows[at - 1]),
        sum(e.phrase.middle for e in rows[at]) / len(rows[at]),
    )


def _row_cells(at: int, row: list[Entry], columns: Columns, in_header: bool) -> list[Patch]:
    bridged = {col for entry in row for col in range(entry.first, entry.last)}
    cells: list[Patch] = []
    for col in range(len(columns)):
        phrases = [entry.phrase for entry in row if entry.first == col]
        if cells and (
            col - 1 in bridged
            or (_lacks_rule(col - 1, row, columns, in_header) and not (phrases and cells[-1].phrases))
        ):
            cells[-1].cols = range(cells[-1].cols.start, col + 1)
            cells[-1].phrases += phrases
        else:
            cells.append(Patch(range(at, at + 1), range(col, col + 1), phrases))
    return cells


def _lacks_rule(at: int, row: Row, columns: Columns, in_header: bool) -> bool:
    """Whether a rule that parts two columns in most rows is left out in this one."""
    gutter = columns.gutters[at]
    if not gutter.rules or any(gutter.is_ruled_at(entry.phrase.middle) for entry in row):
        return False
    ruled = sum(gutter.is_ruled_at(line[0].phrase.middle) for line in columns.lines)
    is_bare = not any(other.is_ruled_at(row[0].phrase.middle) for other in columns.gutters)
    if is_bare and (len({entry.first for entry in row}) > 1 or (in_header and at == 0 and row[0].first > 0)):
        return False
    return in_header or 2 * ruled > len(columns.lines)


def _joins_in_header(upper: Patch, lower: Patch) -> bool:
    return True


def _joins_in_body(upper: Patch, lower: Patch) -> bool:
    if not (upper.phrases and lower.phrases):
        return not any(phrase.is_value for phrase in upper.phrases + lower.phrases) or upper.cols.start == 0
    last, first = upper.phrases[-1], lower.phrases[0]
    return not (last.is_number and first.is_number) and (
        first.y - last.y < LOOSEST_WRAP * first.size or reads_on(last, first)
    )
