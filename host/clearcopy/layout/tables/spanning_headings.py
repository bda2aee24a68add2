"""Which columns a heading stands over."""

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.row_rules import RowRules, middle
from clearcopy.layout.tables.wrapped_cells import TableRow, reads_on

# Ems between a heading's centre and that of the columns it stands over.
CENTRED = 1.2


def widen(line: TableRow, below: list[TableRow], columns: Columns, row_rules: RowRules) -> None:
    """A heading stands over all the columns that its rule covers, or else over those it is centred on."""
    stops = [*(entry.first for entry in line[1:]), len(columns)]
    start = min(line[0].first, 1)
    for entry, stop in zip(line, stops, strict=True):
        under = next(
            (other for other in below if any(start <= each.last and each.first < stop for each in other)), None
        )
        if under and entry.last:
            free = _unruled_around(entry, range(start, stop), columns)
            covered = row_rules.covered_under(entry, middle(under))
            if covered and covered.start >= free.start and covered.stop <= free.stop and len(covered) < len(columns):
                entry.first, entry.last = min(entry.first, covered.start), max(entry.last, covered.stop - 1)
            elif covered or entry.last > entry.first or _is_group_heading(entry, line, under):
                _centre(entry, free, columns)
        start = entry.last + 1


def _is_group_heading(entry: Entry, line: TableRow, under: TableRow) -> bool:
    """Not the first line of one column's wrapped heading."""
    goes_on = any(each.first == entry.first and reads_on(entry.phrase, each.phrase) for each in under)
    texts = [each.phrase.text for each in under]
    return not goes_on and 2 * len(line) <= len(under) and len(set(texts)) < len(texts)


def _unruled_around(entry: Entry, free: range, columns: Columns) -> range:
    ruled = [at for at, gutter in enumerate(columns.gutters) if gutter.is_ruled_at(entry.phrase.middle)]
    start = max([free.start, *(at + 1 for at in ruled if at < entry.first)])
    return range(start, min([free.stop, *(at + 1 for at in ruled if at >= entry.last)]))


def _centre(entry: Entry, free: range, columns: Columns) -> None:
    phrase = entry.phrase
    fitting = [
        (last - first, first, last)
        for first in range(free.start, entry.first + 1)
        for last in range(entry.last, free.stop)
        if abs((columns.extents[first][0] + columns.extents[last][1]) / 2 - phrase.centre) < CENTRED * phrase.size
    ]
    if fitting:
        _, entry.first, entry.last = max(fitting)
