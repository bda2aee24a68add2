"""The header: how many lines it has, which columns each heading stands over, and its rows."""

from itertools import pairwise

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.fences import Fences, middle

# Lines. More above the first rule are the table's body.
TALLEST_HEADER = 12
# Ems between a heading's centre and that of the columns it stands over.
CENTRED = 1.2

Row = list[Entry]


def header_height(columns: Columns, fences: Fences) -> int:
    """In lines."""
    lines = columns.lines
    data = next((at for at, line in enumerate(lines) if at and _is_data(line)), len(lines))
    for at in range(1, min(data, TALLEST_HEADER, len(lines) - 1) + 1):
        if fences.is_across(middle(lines[at - 1]), middle(lines[at])) and not _awaits_headings(
            lines[:at], lines[at:data], columns
        ):
            return at
    if _is_data(lines[0]) and not any(entry.phrase.is_bold for entry in lines[0]):
        return 0
    if data > TALLEST_HEADER or data == len(lines):
        return next(
            (at for at, line in enumerate(lines[:4]) if at and (line[0].first == 0 or not line[0].phrase.is_bold)), 1
        )
    while data > 1 and all(entry.first == 0 for entry in lines[data - 1]):
        data -= 1
    return data


def header_rows(lines: list[Row], columns: Columns, fences: Fences) -> list[Row]:
    """A new row starts under a rule, and under a heading that stands over several others."""
    for at, line in enumerate(lines):
        _widen(line, lines[at + 1 :], columns, fences)
    rows = [list(line) for line in lines[:1]]
    for above, line in pairwise(lines):
        if fences.between(middle(above), middle(line)) or any(
            set(lower.cols) < set(upper.cols) for upper in rows[-1] for lower in line
        ):
            rows.append([])
        rows[-1] += line
    return rows


def _is_data(line: Row) -> bool:
    values = sum(entry.phrase.is_value for entry in line[1:])
    return line[0].first == 0 and 2 * values >= len(line) - 1 > 0


def _awaits_headings(above: list[Row], below: list[Row], columns: Columns) -> bool:
    """Whether some columns have no heading of their own yet, and get one further down."""
    headed = {entry.first for line in above for entry in line if entry.first == entry.last}
    following = {entry.first for line in below[:2] for entry in line if entry.first == entry.last}
    return len(following - headed - {0}) >= 1 and len(headed - {0}) < len(columns) - 1


def _widen(line: Row, below: list[Row], columns: Columns, fences: Fences) -> None:
    """A heading stands over all the columns that its rule covers, or else over those it is centred on."""
    for at, entry in enumerate(line):
        if not below or (entry.first == 0 and entry.last == 0):
            continue
        free = range(
            line[at - 1].last + 1 if at else min(entry.first, 1),
            line[at + 1].first if at + 1 < len(line) else len(columns),
        )
        free = _unruled_around(entry, free, columns)
        under = next((other for other in below if any(set(each.cols) & set(free) for each in other)), below[0])
        covered = fences.covered_under(entry, middle(under))
        if covered and covered.start >= free.start and covered.stop <= free.stop and len(covered) < len(columns):
            entry.first, entry.last = min(entry.first, covered.start), max(entry.last, covered.stop - 1)
        elif entry.last > entry.first or covered or len(line) * 2 <= len(below[0]) - 1:
            _centre(entry, free, columns, must_move=bool(covered))


def _unruled_around(entry: Entry, free: range, columns: Columns) -> range:
    ruled = [at for at, gutter in enumerate(columns.gutters) if gutter.is_ruled_at(entry.phrase.middle)]
    start = max([free.start, *(at + 1 for at in ruled if at < entry.first)])
    return range(start, min([free.stop, *(at + 1 for at in ruled if at >= entry.last)]))


def _centre(entry: Entry, free: range, columns: Columns, must_move: bool) -> None:
    phrase = entry.phrase
    fitting = [
        (last - first, first, last)
        for first in range(free.start, entry.first + 1)
        for last in range(entry.last, free.stop)
        if abs((columns.extents[first][0] + columns.extents[last][1]) / 2 - phrase.centre) < CENTRED * phrase.size
    ]
    if fitting and (must_move or entry.last > entry.first):
        _, entry.first, entry.last = max(fitting)
