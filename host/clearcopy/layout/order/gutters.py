"""Tells the gutter between two columns of text from the gaps in a table, a form or a list, which are read across."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from clearcopy.layout.lines.fragments import WIDEST_GAP, Fragment, Inset
from clearcopy.layout.lines.line import Row, rows_of
from clearcopy.model.geometry import Box
from clearcopy.model.reasons import Decided, Reason

# Ems. A strip narrower than this holds bullets, numbers or labels.
NARROWEST_COLUMN = 4.5
# Ems. Prose is hardly ever set narrower.
NARROWEST_PROSE = 7.5
# A line of prose fills at least this share of its column, and more than half of the lines are such.
FILLED = 0.7
# Ems by which baselines or edges may differ and still look aligned.
ALIGNED = 0.25
# Rows that two columns must run side by side before their look outweighs being painted row by row.
FEWEST_ROWS = 3
# Two sides are level if this share of the shorter one's lines are.
MOSTLY_LEVEL = 0.7
# Ems. A gap within a row that is wider than this parts two cells.
CELL_GAP = 2.0
# Ems. No gutter is narrower.
WIDEST_WORD_SPACE = 0.95
NUMBERED = re.compile(r"(\d{1,3})[.)][^\W\d]")


class GapReading(Reason):
    """Is this strip of white a gutter between two columns?"""

    BESIDE_A_BLOCK = True, "A table or another block stands on one side."
    LIST_GOES_ON = True, "A numbered list runs down the left side and goes on down the right."
    PROSE = True, "Both sides are prose."
    PAINTED_IN_TURN = True, "The PDF paints one side, and then the other."
    NOT_LEVEL = True, "One side is prose, and the other side's lines are not level with it."
    ONE_ROW = False, "Only one row crosses it."
    BESIDE_DISPLAYS = False, "Displayed formulas take turns with the short lines beside them."
    RIVER = False, "It is word spaces that happen to line up."
    ROWS_OF_PHRASES = False, "The sides are level and painted row by row, and are short or start afresh in each row."
    FORM = False, "The sides are level, with labels on the left or figures on the right."
    PAINTED_ACROSS = False, "The PDF paints the rows across it, and the sides don't look like columns of prose."


class Gap(NamedTuple):
    start: float
    end: float


class Section(NamedTuple):
    columns: list[list[Fragment]]  # from left to right; just one if the fragments are to be read across
    gaps: Sequence[Decided] = ()


def gaps_across(fragments: Iterable[Fragment], size: float) -> list[Gap]:
    """The upright strips of white between the fragments."""
    spans = sorted([(fragment.x0, fragment.x1) for fragment in fragments])
    gaps = []
    reached = spans[0][1]
    for x0, x1 in spans:
        if x0 - reached > WIDEST_GAP * size:
            gaps.append(Gap(reached, x0))
        if x1 > reached:
            reached = x1
    return gaps


def section_of(fragments: list[Fragment], size: float) -> Section:
    heights = [fragment.y for fragment in fragments]
    top, bottom = min(heights), max(heights)
    if bottom - top < ALIGNED * size and Inset not in map(type, fragments):
        return Section([fragments])
    edges = [gap.start for gap in gaps_across(fragments, size)]
    if not edges:
        return Section([fragments])
    strips: list[list[Fragment]] = [[] for _ in range(len(edges) + 1)]
    for fragment in fragments:
        strips[bisect_left(edges, fragment.x1)].append(fragment)
    sides = [_Side(strip) for strip in _with_labels_attached(strips)]
    columns, gaps = [sides[0].fragments], []
    for left, right in pairwise(sides):
        gaps.append(Decided(Box(left.x1, top - size, right.x0, bottom), _gap_between(left, right)))
        if gaps[-1].reason.holds:
            columns.append([])
        columns[-1] = columns[-1] + right.fragments
    return Section(columns, gaps)


def usual_size(fragments: list[Fragment], share: float = 0.5) -> float:
    """The size that this share of the letters doesn't exceed."""
    remaining = sum(len(fragment.chars) for fragment in fragments) * share
    for fragment in sorted(fragments, key=lambda fragment: fragment.size):
        remaining -= len(fragment.chars)
        if remaining <= 0:
            break
    return fragment.size


def painted_before(first: list[Fragment], second: list[Fragment]) -> bool:
    return max(fragment.painted for fragment in first) < min(fragment.painted for fragment in second)


class _Side:
    def __init__(self, fragments: list[Fragment]) -> None:
        self.fragments = fragments
        self.rows = rows_of(fragments)
        self.size = usual_size(fragments)
        self.x0 = min(fragment.x0 for fragment in fragments)
        self.x1 = max(fragment.x1 for fragment in fragments)
        self.ems = (self.x1 - self.x0) / self.size

    @cached_property
    def is_prose(self) -> bool:
        if self.ems < NARROWEST_PROSE or len(self.rows) < 2:
            return False
        widths = sorted(row[-1].x1 - row[0].x0 for row in self.rows)
        measure = widths[-1 - len(widths) // 10]
        filled = [row for row in self.rows if row[-1].x1 - row[0].x0 > FILLED * measure and _is_running_text(row)]
        return 2 * len(filled) >= len(self.rows)

    @property
    def carries_sentences_on(self) -> bool:
        """Wrapped prose has few lines that start with a capital, and few that stop short."""
        full = sum(self.x1 - row[-1].x1 < (1 - FILLED) * (self.x1 - self.x0) for row in self.rows)
        return 2 * sum(row[0].chars[0].text.isupper() for row in self.rows) < len(self.rows) < 1.5 * full

    @property
    def has_straight_edge(self) -> bool:
        starts = sum(row[0].x0 - self.x0 < ALIGNED * self.size for row in self.rows)
        return starts >= min(FEWEST_ROWS, len(self.rows))

    def share_level_with(self, other: "_Side") -> float:
        baselines = sorted(fragment.y for fragment in other.fragments)
        slack = ALIGNED * self.size
        level = sum(bisect_left(baselines, r[0].y - slack) < bisect_left(baselines, r[0].y + slack) for r in self.rows)
        return level / len(self.rows)


def _is_running_text(row: Row) -> bool:
    text = "".join([fragment.text for fragment in row])
    gaps = [right.x0 - left.x1 for left, right in pairwise(row)]
    has_cells = bool(gaps) and max(gaps) > CELL_GAP * row[0].size and max(gaps) > 2 * median(gaps)
    return 2 * sum(map(str.isalpha, text)) > len(text) and not has_cells


def _with_labels_attached(strips: list[list[Fragment]]) -> list[list[Fragment]]:
    """A narrow strip joins the nearer neighbour whose lines it stands level with."""
    if len(strips) == 2 and all(len(strip) == 1 for strip in strips):
        return [strips[0] + strips[1]]
    sides = [_Side(strip) for strip in strips]
    joins_next = [False] * len(sides)
    for at, side in enumerate(sides):
        if side.ems < NARROWEST_COLUMN:
            level = [
                (max(sides[other].x0 - side.x1, side.x0 - sides[other].x1), min(at, other))
                for other in (at - 1, at + 1)
                if 0 <= other < len(sides) and side.share_level_with(sides[other]) > 0.6
            ]
            if level:
                joins_next[min(level)[1]] = True
    joined: list[list[Fragment]] = [[]]
    for strip, joins in zip(strips, joins_next, strict=True):
        joined[-1] += strip
        if not joins:
            joined.append([])
    return joined[:-1]


def _gap_between(left: _Side, right: _Side) -> GapReading:
    shorter, longer = sorted((left, right), key=lambda side: len(side.rows))
    if insets := [fragment for side in (left, right) for fragment in side.fragments if isinstance(fragment, Inset)]:
        if all(inset.is_display for inset in insets) and _alternate(left, right):
            return GapReading.BESIDE_DISPLAYS
        is_one_line = len(shorter.rows) == 1 and any(
            _are_words_of_a_line(row[-1], other[0]) for row in left.rows for other in right.rows
        )
        return GapReading.ONE_ROW if is_one_line else GapReading.BESIDE_A_BLOCK
    if len(longer.rows) < 2:
        return GapReading.ONE_ROW
    if _is_river(left, right):
        return GapReading.RIVER
    if _count_on(left, right):
        return GapReading.LIST_GOES_ON
    rows, turns, are_level = len(shorter.rows), _turns(left, right), shorter.share_level_with(longer) > MOSTLY_LEVEL
    if are_level and rows > 1 and all(row[-1].chars[-1].text in ":：" for row in left.rows):
        return GapReading.FORM
    if left.is_prose and right.is_prose:
        is_long = rows >= FEWEST_ROWS and (right.has_straight_edge or rows > 2 * FEWEST_ROWS)
        are_columns = turns <= 2 or not are_level or (is_long and not _rows_start_together(left, right))
        return GapReading.PROSE if are_columns else GapReading.ROWS_OF_PHRASES
    if turns <= max(1, rows // 4):
        return _when_painted_in_turn(left, right, rows) if are_level else GapReading.PAINTED_IN_TURN
    has_prose = any(side.is_prose and side.carries_sentences_on for side in (left, right))
    return GapReading.NOT_LEVEL if not are_level and rows >= FEWEST_ROWS and has_prose else GapReading.PAINTED_ACROSS


def _alternate(left: _Side, right: _Side) -> bool:
    """TeX draws a display up beside a short line, such as "where", so the two look like columns."""
    if painted_before(left.fragments, right.fragments) or (left.is_prose and right.is_prose):
        return False
    return _turns(left, right) > 2 or not (left.is_prose or right.is_prose)


def _are_words_of_a_line(left: Fragment, right: Fragment) -> bool:
    """The wide space after a sentence may lie just below the edge of a displayed formula."""
    is_near = abs(left.y - right.y) < ALIGNED * left.size and right.x0 - left.x1 < WIDEST_WORD_SPACE * left.size
    return is_near and not isinstance(left, Inset) and not isinstance(right, Inset)


def _when_painted_in_turn(left: _Side, right: _Side, rows: int) -> GapReading:
    """For sides whose lines are level. `rows` counts those of the shorter."""
    if rows >= FEWEST_ROWS and (_are_labels(left) or _are_figures(right)):
        return GapReading.FORM
    return GapReading.PAINTED_IN_TURN if rows > 1 or _tops_meet(left, right) else GapReading.ONE_ROW


def _count_on(left: _Side, right: _Side) -> bool:
    """Whether a numbered list runs down the left side and goes on down the right one."""
    sides = [
        [int(m[1]) for row in side.rows if (m := NUMBERED.match("".join([f.text for f in row[:2]])))]
        for side in (left, right)
    ]
    numbers = sides[0] + sides[1]
    return min(map(len, sides)) > 1 and all(b == a + 1 for a, b in pairwise(numbers))


def _is_river(left: _Side, right: _Side) -> bool:
    """Word spaces that happen to line up, as wide ones in a monospaced font often do."""
    starts = {round(row[0].y): row for row in right.rows}
    rows = [(row, starts[round(row[0].y)]) for row in left.rows if round(row[0].y) in starts]
    alike = 0
    for before, after in rows:
        spaces = [b.x0 - a.x1 for row in (before, after) for a, b in pairwise(row)]
        alike += bool(spaces) and abs(after[0].x0 - before[-1].x1 - median(spaces)) < ALIGNED * left.size
    return 2 * alike > len(rows)


def _turns(left: _Side, right: _Side) -> int:
    """How often the painting crosses the gap."""
    sides = sorted([(f.painted, 0) for f in left.fragments] + [(f.painted, 1) for f in right.fragments])
    return sum(a[1] != b[1] for a, b in pairwise(sides))


def _rows_start_together(left: _Side, right: _Side) -> bool:
    """In a table of phrases every row starts afresh, while most lines of prose carry on a sentence."""
    firsts = [row[0].chars[0].text for side in (left, right) for row in side.rows]
    return sum(first.isupper() or first.isdigit() for first in firsts) > 0.85 * len(firsts)


def _are_labels(side: _Side) -> bool:
    return 2 * sum(row[-1].chars[-1].text in ":：" for row in side.rows) > len(side.rows)


def _are_figures(side: _Side) -> bool:
    return 2 * sum(not _is_running_text(row) for row in side.rows) > len(side.rows)


def _tops_meet(left: _Side, right: _Side) -> bool:
    return abs(left.rows[0][0].y - right.rows[0][0].y) < left.size
