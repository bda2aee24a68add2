"""The header: how many lines it has, and its rows."""

from itertools import pairwise

from clearcopy.layout.tables.columns import Columns
from clearcopy.layout.tables.row_rules import RowRules, middle
from clearcopy.layout.tables.spanning_headings import widen
from clearcopy.layout.tables.wrapped_cells import LOOSEST_WRAP, TableRow, is_full, is_staggered, reads_on

# Lines. More above the first rule are the table's body.
TALLEST_HEADER = 12
# Lines, of a header that neither a rule nor the first values set off.
TALLEST_WRAP = 3


def header_height(columns: Columns, row_rules: RowRules) -> int:
    """In lines."""
    lines = columns.lines
    ruled = [at for at in range(1, len(lines)) if row_rules.is_across(middle(lines[at - 1]), middle(lines[at]))]
    if len(lines) < 2 or (_is_like_body(lines) and (1 not in ruled or 2 in ruled)):
        return 0
    data = next((at for at, line in enumerate(lines) if at and _is_data(line)), len(lines))
    # The header's last line may look like data, with its ages or amounts.
    for at in (at for at in ruled if at <= min(data + (len(ruled) < len(lines) / 3), TALLEST_HEADER)):
        if not _awaits_headings(lines[:at], lines[at:data]) and not _holds_rows(lines[:at], columns):
            return at
    height = data
    while height > 1 and lines[height - 1][0].first == 0 and _is_body_text(lines[height - 1], lines[height - 2]):
        height -= 1
    if data < len(lines) and height <= TALLEST_HEADER and not _holds_rows(lines[:height], columns):
        return height
    steps = zip(lines[:TALLEST_WRAP], lines[1:], [*lines[2:], lines[-1]], strict=False)
    return next((at for at, step in enumerate(steps, 1) if not _continues_header(*step)), 1)


def header_rows(lines: list[TableRow], columns: Columns, row_rules: RowRules) -> list[TableRow]:
    """A new row starts under a rule, and under a heading that stands over several others."""
    for at, line in enumerate(lines):
        widen(line, lines[at + 1 :], columns, row_rules)
    rows = [list(line) for line in lines[:1]]
    for above, line in pairwise(lines):
        if row_rules.between(middle(above), middle(line)) or any(
            set(lower.cols) < set(upper.cols) for upper in rows[-1] for lower in line
        ):
            rows.append([])
        rows[-1] += line
    return rows


def _is_data(line: TableRow) -> bool:
    """A label and values."""
    values = sum(entry.phrase.is_value for entry in line[1:])
    return line[0].first == 0 and 2 * values >= len(line) - 1 > 0


def _is_like_body(lines: list[TableRow]) -> bool:
    """Whether the first line has values where the second has, and looks no different."""
    first, second = ({entry.first for entry in line if entry.phrase.is_value} for line in lines[:2])
    is_bold = all(entry.phrase.is_bold for entry in lines[0]) and not all(entry.phrase.is_bold for entry in lines[1])
    return bool(first) and first == second and lines[0][0].first == 0 and not is_bold


def _continues_header(above: TableRow, line: TableRow, following: TableRow) -> bool:
    uppers = {entry.first: entry.phrase for entry in above if not entry.phrase.text[0].islower()}
    going_on = sum(entry.first in uppers and reads_on(uppers[entry.first], entry.phrase) for entry in line)
    is_bold = all(entry.phrase.is_bold for entry in above + line) and (len(line) > 1 or line[0].first > 0)
    is_close = middle(line) - middle(above) < LOOSEST_WRAP * line[0].phrase.size
    # Where the next line starts with small letters too, they may be the body's own.
    is_set_off = middle(following) - middle(line) > LOOSEST_WRAP * line[0].phrase.size
    is_telling = is_set_off or not following[0].phrase.text[0].islower()
    return is_bold or (is_close and is_telling and 2 * going_on >= len(line)) or is_staggered(above, line)


def _holds_rows(lines: list[TableRow], columns: Columns) -> bool:
    """Whether the body has begun above this rule: there are several labels, or plain ones under bold headings."""
    labels = [line[0].phrase for line in lines if line[0].first == 0]
    new = sum(
        lower.y - upper.y > LOOSEST_WRAP * lower.size
        or not (is_full(upper, lower, columns.extents[0]) or reads_on(upper, lower))
        for upper, lower in pairwise(labels)
    )
    is_plain = [len(line) > 1 and line[0].first == 0 and not any(e.phrase.is_bold for e in line) for line in lines[1:]]
    return new > 1 or (all(entry.phrase.is_bold for entry in lines[0]) and sum(is_plain) > 1)


def _is_body_text(line: TableRow, above: TableRow) -> bool:
    """A label alone heads the first rows, unless it is the end of its column's heading."""
    is_ending = line[0].phrase.text[0].islower() or is_staggered(above, line)
    return len(line) == 1 and not is_ending


def _awaits_headings(above: list[TableRow], below: list[TableRow]) -> bool:
    """Whether some columns have no heading of their own yet, and get one further down."""
    headed = {entry.first for line in above for entry in line if entry.first == entry.last}
    following = {entry.first for line in below[:2] for entry in line if entry.first == entry.last}
    return bool(following - headed - {0})
