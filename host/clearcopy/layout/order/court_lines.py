"""Finds the numbers that transcripts and pleadings give every line's place, evenly and from 1, full or empty."""

import re
from itertools import pairwise

from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.lines.line import rows_of
from clearcopy.layout.order.regions import Fragments

# The lines that courts ask for on a page.
COURT_LINES = range(24, 33)
# Ems: between a number and its line's text, and by which numbers may be out of line or out of step.
APART, SLACK = 0.3, 0.4
# Ems that the numbers cover from the top of a page to its foot, unless it is a condensed transcript.
WHOLE_PAGE = 38
# Ems from the numbers to the far side of their text.
WIDEST_TEXT = 45
# In a fragment's text, which has no spaces: who speaks, and when.
SPEAKER = re.compile(r"[QA][.:]?(?:$|[A-Z])|(?:MR|MS|MRS)\.[A-Z]|THE(?:COURT|WITNESS)")
TIME = re.compile(r"\d\d?:\d\d(?::\d\d)?(?:[AP]M)?")


def without_court_numbers(fragments: Fragments) -> tuple[Fragments, Fragments]:
    """The text, and the numbers with any times of day that stand before them."""
    if not any(fragment.text.startswith(str(COURT_LINES[0])) for fragment in fragments):
        return fragments, []
    parts = {fragment: part for fragment in fragments if (part := _parted(fragment))}
    figures = {number: fragment for fragment, (number, _) in parts.items()}
    found: Fragments = []
    for last in [number for number in figures if number.text == str(COURT_LINES[0])]:
        series = _series(last, list(figures))
        if series and not any(number in found for number in series):
            own = {figures[number] for number in series}
            rest = [each for f in fragments for each in (parts[f][1] if f in own else [f])]
            if _count_places(series, rest):
                times = [each for each in rest if TIME.fullmatch(each.text) and _is_before(each, series)]
                fragments, found = [each for each in rest if each not in times], found + times + series
    return fragments, found


def _parted(fragment: Fragment) -> tuple[Fragment, Fragments] | None:
    """The number that it starts with, and the rest if it has any. A typed line has only a space between them."""
    chars = fragment.chars
    if type(fragment) is not Fragment or not chars[0].text.isdecimal():
        return None
    if len(fragment.text) <= 2:
        return (fragment, []) if fragment.text.isdecimal() else None
    cut = next(
        (at for at in range(1, min(len(chars), 3)) if chars[at].x0 - chars[at - 1].x1 > APART * fragment.size), 0
    )
    if not cut or not all(char.text.isdecimal() for char in chars[:cut]):
        return None
    number, rest = (
        Fragment(part, part[0].x0, part[-1].x1, fragment.y, fragment.size, part[0].index)
        for part in (chars[:cut], chars[cut:])
    )
    return number, [rest]


def _series(anchor: Fragment, figures: Fragments) -> Fragments:
    slack = SLACK * anchor.size
    column = sorted(
        (each for each in figures if min(abs(each.x0 - anchor.x0), abs(each.x1 - anchor.x1)) < slack),
        key=lambda each: each.y,
    )
    start = column.index(anchor) + 1 - COURT_LINES[0]
    series = column[start : start + COURT_LINES[-1] + 1] if start >= 0 else []
    series = series[: next((at for at, each in enumerate(series) if int(each.text) != at + 1), None)]
    pitches = [below.y - above.y for above, below in pairwise(series)]
    return series if len(series) in COURT_LINES and max(pitches) - min(pitches) < slack else []


def _count_places(series: Fragments, others: Fragments) -> bool:
    """The items of a list and the rows of a table have one line each, and no speakers."""
    first, last = series[0], series[-1]
    level = [each for each in others if first.top <= each.y <= last.y + last.size / 2]
    rows = rows_of(each for each in level if first.x1 < each.x0 < first.x1 + WIDEST_TEXT * first.size)
    if 5 * sum(bool(SPEAKER.match(row[0].text)) for row in rows) > max(len(rows), 5):
        return True
    empty = sum(all(abs(row[0].y - number.y) > number.size / 3 for row in rows) for number in series)
    is_outermost = all(each.x1 > first.x0 or TIME.fullmatch(each.text) for each in level)
    return is_outermost and bool(rows) and empty > 1 and last.y - first.y > WHOLE_PAGE * first.size


def _is_before(fragment: Fragment, series: Fragments) -> bool:
    return any(
        abs(fragment.y - each.y) < each.size / 2 and 0 < each.x0 - fragment.x1 < 4 * each.size for each in series
    )
