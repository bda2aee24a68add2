"""The header: how many lines it has, which columns each heading stands over, and its rows."""

from itertools import pairwise

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.fences import Fences, middle
from clearcopy.layout.tables.wraps import LOOSEST_WRAP, Row, is_full, is_staggered, reads_on

# Lines. More above the first rule are the table's body.
TALLEST_HEADER = 12
# Ems between a heading's centre and that of the columns it stands over.
CENTRED = 1.2


def header_height(columns: Columns, fences: Fences) -> int:
    """In lines."""
    lines = columns.lines
    ruled = [at for at in range(1, len(lines)) if fences.is_across(middle(lines[at - 1]), middle(lines[at]))]
    if len(lines) < 2 or (_is_like_body(lines) and (1 not in ruled or 2 in ruled)):
        return 0
    data = next((at for at, line in enumerate(lines) if at and _is_data(line, lines[at - 1])), len(lines))
    # The header's last line may look like data, with its ages or amounts.
    for at in (at for at in ruled if at <= min(data + (len(ruled) < len(lines) / 3), TALLEST_HEADER)):
        if not _awaits_headings(lines[:at], lines[at:data]) and not _holds_rows(lines[:at], columns):
            return at
    if data > TALLEST_HEADER or data == len(lines):
        return next(
            (
                at
                for at, line in enumerate(lines[:4])
                if at and not _continues_header(lines[at - 1], line, lines[min(at + 1, len(lines) - 1)])
            ),
            1,
        )
    while data > 1 and lines[data - 1][0].first == 0 and _is_body_text(lines[data - 1], lines[data - 2]):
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


def _is_data(line: Row, above: Row) -> bool:
    """A label and values. A wrapped label may start half a line above them."""
    values = sum(entry.phrase.is_value for entry in line[1:])
    has_label = line[0].first == 0 or (len(above) == 1 and above[0].first == 0 and is_staggered(above, line))
    return has_label and 2 * values >= len(line) - 1 > 0


def _is_like_body(lines: list[Row]) -> bool:
    """Whether the first line has values where the second has, and looks no different."""
    first, second = ({entry.first for entry in line if entry.phrase.is_value} for line in lines[:2])
    is_bold = all(entry.phrase.is_bold for entry in lines[0]) and not all(entry.phrase.is_bold for entry in lines[1])
    return bool(first) and first == second and lines[0][0].first == 0 and not is_bold


def _continues_header(above: Row, line: Row, following: Row) -> bool:
    uppers = {entry.first: entry.phrase for entry in above if not entry.phrase.text[0].islower()}
    going_on = sum(entry.first in uppers and reads_on(uppers[entry.first], entry.phrase) for entry in line)
    is_bold = all(entry.phrase.is_bold for entry in above + line) and (len(line) > 1 or line[0].first > 0)
    is_close = middle(line) - middle(above) < LOOSEST_WRAP * line[0].phrase.size
    # Where the next line starts with small letters too, they may be the body's own.
    is_set_off = middle(following) - middle(line) > LOOSEST_WRAP * line[0].phrase.size
    is_telling = is_set_off or not following[0].phrase.text[0].islower()
    return is_bold or (is_close and is_telling and going_on == len(line)) or is_staggered(above, line)


def _holds_rows(lines: list[Row], columns: Columns) -> bool:
    """Whether the body has begun above this rule: there are several labels, or plain ones under bold headings."""
    labels = [line[0].phrase for line in lines if line[0].first == 0]
    new = sum(
        lower.y - upper.y > LOOSEST_WRAP * lower.size
        or not (is_full(upper, lower, columns.extents[0]) or reads_on(upper, lower))
        for upper, lower in pairwise(labels)
    )
    is_plain = [len(line) > 1 and line[0].first == 0 and not any(e.phrase.is_bold for e in line) for line in lines[1:]]
    return new > 1 or (all(entry.phrase.is_bold for entry in lines[0]) and sum(is_plain) > 1)


def _is_body_text(line: Row, above: Row) -> bool:
    """A label alone heads the first rows, unless it is the end of its column's heading."""
    is_ending = line[0].phrase.text[0].islower() or is_staggered(above, line)
    return len(line) == 1 and not is_ending


def _awaits_headings(above: list[Row], below: list[Row]) -> bool:
    """Whether some columns have no heading of their own yet, and get one further down."""
    headed = {entry.first for line in above for entry in line if entry.first == entry.last}
    following = {entry.first for line in below[:2] for entry in line if entry.first == entry.last}
    return bool(following - headed - {0})


def _widen(line: Row, below: list[Row], columns: Columns, fences: Fences) -> None:
    """A heading stands over all the columns that its rule covers, or else over those it is centred on."""
    stops = [*(entry.first for entry in line[1:]), len(columns)]
    start = min(line[0].first, 1)
    for entry, stop in zip(line, stops, strict=True):
        under = next(
            (other for other in below if any(start <= each.last and each.first < stop for each in other)), None
        )
        if under and entry.last:
            free = _unruled_around(entry, range(start, stop), columns)
            covered = fences.covered_under(entry, middle(under))
            if covered and covered.start >= free.start and covered.stop <= free.stop and len(covered) < len(columns):
                entry.first, entry.last = min(entry.first, covered.start), max(entry.last, covered.stop - 1)
            elif covered or entry.last > entry.first or _is_group_heading(entry, line, under):
                _centre(entry, free, columns)
        start = entry.last + 1


def _is_group_heading(entry: Entry, line: Row, under: Row) -> bool:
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
