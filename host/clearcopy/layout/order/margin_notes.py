"""Finds the notes and side headings that stand beside a page's prose, often level with its lines."""

from itertools import pairwise
from typing import NamedTuple

from clearcopy.layout.lines.fragments import SMALLER, WIDEST_GAP, Fragment, Inset
from clearcopy.layout.lines.line import Row, rows_of
from clearcopy.layout.order.gutters import ALIGNED, CELL_GAP, usual_size
from clearcopy.layout.order.regions import LINE_PITCH, Fragments

# Ems. A line of the main text is at least this long, and a page needs a few to show its edges.
LONG_LINE, FEWEST_LONG = 20, 4
# The margin's greatest width, as a share of the text's.
WIDEST_MARGIN = 0.55
# The share of the text's width that a wrapped line fills.
FULL = 0.8
# A margin with more rows than this share of the text's is a column, unless each note heads a paragraph.
SPARSE = 0.6
MOST_NOTE_ROWS = 14


class MarginNote(NamedTuple):
    fragments: Fragments
    is_title: bool  # it stands on the left, level with the start of a paragraph


def find_margin_notes(body: Fragments, size: float) -> list[MarginNote]:
    long = [fragment for fragment in body if fragment.x1 - fragment.x0 > LONG_LINE * size and len(fragment.chars) > 1]
    if len(long) < FEWEST_LONG or 2 * sum(len(f.chars) for f in long) < sum(len(f.chars) for f in body):
        return []
    outliers = len(long) // 10  # such as a title or a figure's caption that runs into the margin
    left, right = sorted(f.x0 for f in long)[outliers], sorted(f.x1 for f in long)[-1 - outliers]
    gap = WIDEST_GAP * size
    before, after = [f for f in body if f.x1 < left - gap], [f for f in body if f.x0 > right + gap]
    if not before and not after:
        return []
    outside = {*before, *after}
    text = _Prose(rows_of(f for f in body if f not in outside), left, right, size)
    return text.notes(before, is_left=True) + text.notes(after, is_left=False)


class _Prose(NamedTuple):
    rows: list[Row]
    left: float
    right: float
    size: float

    def notes(self, margin: Fragments, is_left: bool) -> list[MarginNote]:
        if not margin or max(f.x1 for f in margin) - min(f.x0 for f in margin) > WIDEST_MARGIN * (
            self.right - self.left
        ):
            return []
        clusters = [cluster for cluster in _clusters(margin) if _is_wordy(cluster)]
        apart = [cluster for cluster in clusters if self._stands_apart(cluster, is_left)]
        if not any(map(self._is_run_past, apart)):
            return []
        notes = [
            MarginNote([fragment for row in cluster for fragment in row], is_left and self._starts_at(cluster[0][0]))
            for cluster in apart
        ]
        tallest = max(map(len, clusters))
        is_sparse = sum(map(len, clusters)) <= SPARSE * len(self.rows)
        return notes if tallest <= MOST_NOTE_ROWS and (is_sparse or all(note.is_title for note in notes)) else []

    def _stands_apart(self, cluster: list[Row], is_left: bool) -> bool:
        """Labels and a table's cells have lines of their own beside them."""
        if any(map(self._is_crossed, cluster)) or sum(row[-1].text.endswith(":") for row in cluster) > 1:
            return False
        first, *others = (self._level_with(row[0]) for row in cluster)
        if others:
            is_fresh = [at is not None and not self._is_full(at - 1) for at in others]
            return 3 * sum(is_fresh) <= len(others) or (not is_left and cluster[0][0].size < SMALLER * self.size)
        if first is None or self._runs_into(first):
            return True
        return not is_left and cluster[0][0].size != self.rows[first][0].size and self._runs_into(first + 1)

    def _is_run_past(self, cluster: list[Row]) -> bool:
        """By a sentence of the text."""
        top, last = cluster[0][0].top, cluster[-1][0]
        return any(
            top < row[0].y < last.y + LINE_PITCH * last.size and self._runs_into(at) for at, row in enumerate(self.rows)
        )

    def _is_crossed(self, row: Row) -> bool:
        """By a line of the text that reaches into the margin."""
        x0, x1, y, size = row[0].x0, row[-1].x1, row[0].y, row[0].size
        return any(
            f.x0 < x1 + size / 2 and x0 - size / 2 < f.x1 for r in self.rows if abs(r[0].y - y) < size for f in r
        )

    def _level_with(self, fragment: Fragment) -> int | None:
        level = (at for at, row in enumerate(self.rows) if abs(row[0].y - fragment.y) < 2 * ALIGNED * fragment.size)
        return next(level, None)

    def _is_full(self, at: int) -> bool:
        if not 0 <= at < len(self.rows) - 1:
            return False
        row, below = self.rows[at], self.rows[at + 1]
        has_cells = any(b.x0 - a.x1 > CELL_GAP * a.size and len(b.chars) < 20 for a, b in pairwise(row))
        is_long = row[-1].x1 - self.left > FULL * (self.right - self.left)
        return is_long and not has_cells and below[0].y - row[0].y < 1.5 * LINE_PITCH * row[0].size

    def _runs_into(self, at: int) -> bool:
        """Whether this row goes on with the sentence of the one above."""
        if not self._is_full(at - 1) or self.rows[at - 1][-1].chars[-1].text in ".:;!?。":
            return False
        first = self.rows[at][0].chars[0].text
        return first.isalpha() and not first.isupper()

    def _starts_at(self, fragment: Fragment) -> bool:
        at = self._level_with(fragment)
        return at is not None and not self._runs_into(at)


def _clusters(margin: Fragments) -> list[list[Row]]:
    clusters: list[list[Row]] = []
    for row in rows_of(margin):
        if not clusters or row[0].y - clusters[-1][-1][0].y > LINE_PITCH * usual_size(row):
            clusters.append([])
        clusters[-1].append(row)
    return clusters


def _is_wordy(cluster: list[Row]) -> bool:
    text = "".join(fragment.text for row in cluster for fragment in row)
    letters = sum(map(str.isalpha, text))
    has_cells = any(b.x0 - a.x1 > CELL_GAP * a.size for row in cluster for a, b in pairwise(row))
    if any(isinstance(fragment, Inset) for row in cluster for fragment in row):
        return False
    return letters > max(0.6 * len(text), 3, 3 * len(cluster)) and not has_cells
