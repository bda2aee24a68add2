"""A listing's rows, and which of their figures are line numbers."""

from collections.abc import Iterator, Sequence, Set
from itertools import dropwhile, pairwise
from typing import NamedTuple

from clearcopy.layout.code.rows import PaintedRow
from clearcopy.layout.lines.chars import Char

# Ems: by which the edges of line numbers may differ, and how far from the code they may stand.
ALIGNED, NUMBER_REACH = 0.3, 6.0
# Ems. They stand this far off where all of a page's lines are indented.
FARTHEST = 24
# Ems between two lines' baselines, at least, and where a listing has too few to show it.
LEAST_PITCH, USUAL_PITCH = 0.85, 1.2
# Ems. If no two lines are closer than this, there are empty ones between them.
WIDEST_PITCH = 2.1
# Unless there are this many, in which case the listing is widely spaced.
FEWEST_STEPS = 4


class ListedRow(NamedTuple):
    chars: list[Char]  # from left to right
    y: float
    lacks_number: bool = False  # where every line has one


class Listing(NamedTuple):
    rows: list[ListedRow]
    numbers: list[list[Char]]
    fixed_fonts: Set[int]
    is_pseudocode: bool = False

    @property
    def chars(self) -> list[Char]:
        return [char for chars in (*(row.chars for row in self.rows), *self.numbers) for char in chars]


def pitch_of(heights: Sequence[float], size: float) -> float:
    """The distance between two lines that have no empty one between them."""
    steps = sorted(step for above, below in pairwise(heights) if (step := below - above) > LEAST_PITCH * size)
    if not steps or (steps[0] > WIDEST_PITCH * size and len(steps) < FEWEST_STEPS):
        return USUAL_PITCH * size
    single = [step for step in steps if step < 1.5 * steps[0]]
    return single[len(single) // 2]


def listing_of(rows: list[PaintedRow], figures: list[PaintedRow], fonts: Set[int], is_pseudocode: bool) -> Listing:
    """`figures` are the page's rows that are only a number: an empty line's, one painted apart, or a line of output."""
    size = rows[0].size
    pitch = pitch_of([row.y for row in rows], size)
    # What an algorithm takes and gives stands above its numbered lines, and further out.
    body = list(dropwhile(lambda row: not row.number, rows)) if is_pseudocode else rows
    left, right = min(row.x0 for row in body or rows), max(row.x1 for row in rows)
    near = [each for each in figures if rows[0].y - 2.5 * pitch < each.y < rows[-1].y + 2.5 * pitch]
    series = next(filter(None, (_series(each, pitch) for each in _candidates(rows, near, left, right))), [])
    inner = [
        each
        for each in near
        if each not in series and left - size / 2 < each.x0 < right and rows[0].y < each.y < rows[-1].y + 1.2 * pitch
        if each.y < rows[-1].y or each.number[0].glyph.style == rows[-1].chars[0].glyph.style
    ]
    counted = {row.count for row in series}
    are_all_counted = 2 * sum(row in series for row in rows) > len(rows) and max(counted) - min(counted) < len(series)
    listed = [
        ListedRow(row.chars, row.y) if row in series else ListedRow(row.all_chars, row.y, are_all_counted)
        for row in sorted(rows + inner, key=lambda row: row.y)
    ]
    return Listing(listed, [each.number for each in series], fonts, is_pseudocode)


def _candidates(
    rows: list[PaintedRow], figures: list[PaintedRow], left: float, right: float
) -> Iterator[list[PaintedRow]]:
    size = rows[0].size
    own = [row for row in rows if row.number and row.number[-1].x1 < left + ALIGNED * size]
    yield own + [each for each in figures if left - NUMBER_REACH * size < each.x1 < left]
    if outer := own or [row for row in rows if row.number and row.number[0].x0 > right]:
        yield outer + [each for each in figures if abs(each.x1 - outer[0].number[-1].x1) < size]
        yield outer
    elif len(far := [each for each in figures if left - FARTHEST * size < each.x1 < left]) > max(2, len(rows) / 2):
        yield far


def _series(rows: list[PaintedRow], pitch: float) -> list[PaintedRow]:
    """All of them if they count lines, and else none. A program's own labels rise faster than its lines do."""
    rows = sorted(rows, key=lambda row: row.y)
    if not rows:
        return []
    first = rows[0].number
    slack = ALIGNED * rows[0].size
    if not all(min(abs(row.number[0].x0 - first[0].x0), abs(row.number[-1].x1 - first[-1].x1)) < slack for row in rows):
        return []
    if len(rows) == 1:
        return rows if not rows[0].chars or first[0].glyph.style != rows[0].chars[0].glyph.style else []
    counting = sum(0 < b.count - a.count <= (b.y - a.y) / pitch + 0.5 for a, b in pairwise(rows))
    return rows if counting >= 0.75 * (len(rows) - 1) else []
