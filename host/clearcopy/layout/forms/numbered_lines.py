"""Forms whose lines are numbered, and repeat the number beside the box for the amount, as tax returns do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from clearcopy.layout.forms.glyph_indices import chars_of, indices_of
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.lines.line import Row, rows_of
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.forms import Form, FormEntry
from clearcopy.model.geometry import Box

NUMBER = re.compile(r"\d{1,3}[a-z]?")
# Ems: between a line's two numbers at least, and from the second to the rule of its box.
NARROWEST, TO_RULE = 8.0, 1.5
# Ems within which the first numbers stand under each other.
ALIGNED = 1.5
# Rows that one line's label may take, and that may stand between two lines of one form.
LONGEST_LABEL, MOST_BETWEEN = 7, 5
# Fewer lines on a page may repeat their numbers by chance.
FEWEST_LINES = 3
# Ems between the baselines of one heading in the margin.
HEADING_PITCH = 1.6


class _Line(NamedTuple):
    first: int  # the row in which it starts
    last: int  # and the row with its amount
    x0: float  # of its first number
    echo: Fragment  # the second


def numbered_forms(sheet: Sheet) -> Iterator[Form]:
    echoes = {each for each in sheet.fragments if len(each.chars) <= 4 and _is_a_boxed_number(sheet, each)}
    if len(echoes) < FEWEST_LINES:
        return
    rows = rows_of(sheet.fragments)
    lines: list[_Line] = []
    for at, row in enumerate(rows):
        earliest = max(at - LONGEST_LABEL, lines[-1].last + 1 if lines else 0)
        lines += [line for echo in row if echo in echoes and (line := _line_of(echo, rows, earliest, at))][-1:]
    lines = [line for line in lines if sum(abs(other.x0 - line.x0) < ALIGNED * sheet.em for other in lines) > 1]
    if len(lines) < FEWEST_LINES:
        return
    cuts = [at for at, (above, below) in enumerate(pairwise(lines), 1) if below.first - above.last > MOST_BETWEEN + 1]
    for start, end in pairwise([0, *cuts, len(lines)]):
        yield _form(sheet, rows, lines[start:end])


def _is_a_boxed_number(sheet: Sheet, fragment: Fragment) -> bool:
    reach, y = TO_RULE * fragment.size, fragment.y - fragment.size / 3
    across, down = sheet.drawn_rules
    return (
        bool(NUMBER.fullmatch(fragment.text))
        and any(0 < rule.at - fragment.x1 < reach and rule.start < y < rule.end for rule in down)
        and any(0 < rule.at - y < reach and rule.start < fragment.x1 + reach < rule.end for rule in across)
    )


def _line_of(echo: Fragment, rows: Sequence[Row], earliest: int, last: int) -> _Line | None:
    """Under line 4, a line that is printed as "b" repeats as "4b". In a wide table, figures stand between the two."""
    start = re.compile(rf"(?:{echo.text}|{echo.text.lstrip('0123456789') or echo.text})(?:$|[A-Z])")
    for first in range(last, earliest - 1, -1):
        before = [each for each in rows[first] if each.x0 < echo.x0 - NARROWEST * echo.size]
        for at, fragment in enumerate(before):
            if not start.match("".join([each.text for each in before[at : at + 2]])):
                continue
            own = [each for row in rows[first : last + 1] for each in row if fragment.x0 <= each.x0 < echo.x0]
            label = "".join([each.text for each in own])
            if sum(map(str.isalpha, label)) > 2 * sum(map(str.isdigit, label)):
                return _Line(first, last, fragment.x0, echo)
    return None


def _form(sheet: Sheet, rows: Sequence[Row], lines: Sequence[_Line]) -> Form:
    margin: list[Fragment] = []
    entries: list[tuple[list[Fragment], list[Fragment]]] = []
    for above, line in pairwise([lines[0], *lines]):
        between, own = (
            [each for row in part for each in row]
            for part in (rows[above.last + 1 : line.first], rows[line.first : line.last + 1])
        )
        margin += [each for each in between + own if each.x1 < line.x0]
        if between := [each for each in between if each.x1 >= line.x0]:
            if between[0].text[0].islower():  # the box stands a little above its label's last row
                entries[-1][0].extend(between)
            else:
                entries.append((between, []))
        value = [each for each in rows[line.last] if each.x0 >= line.echo.x0]
        entries.append(([each for each in own if each.x1 >= line.x0 and each not in value], value))
    entries += [(list(heading), []) for heading in _headings(margin)]
    entries.sort(key=lambda entry: entry[0][0].y - entry[0][0].size * (entry[0][0] in margin))
    fragments = [each for label, value in entries for each in label + value]
    box = Box.around(Box(each.x0, each.top - each.size / 2, each.x1, each.y + each.size / 2) for each in fragments)
    return Form(
        sheet.on_page(box), tuple(FormEntry(*(indices_of(chars_of(part)) for part in each)) for each in entries)
    )


def _headings(margin: Sequence[Fragment]) -> list[Sequence[Fragment]]:
    cuts = [
        at for at, (above, below) in enumerate(pairwise(margin), 1) if below.y - above.y > HEADING_PITCH * below.size
    ]
    return [margin[start:end] for start, end in pairwise([0, *cuts, len(margin)])] if margin else []
