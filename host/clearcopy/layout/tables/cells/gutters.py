"""What parts a table's columns: vertical rules, and the white channels that run through its rows."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.tables.phrases import Phrase, PhraseLine, box_of
from clearcopy.layout.tables.rules import Rule, levels

# Ems that text may reach over the edge of its column without spanning the next.
OVERHANG = 0.3
# A channel that fewer phrases cross for each gap in it is a gutter, and those phrases span it.
CROSSINGS_PER_GAP = 2
# Ems between baselines. Closer lines stand side by side, as when one cell is centred beside a taller one.
STAGGERED = 0.8


class Gutter(NamedTuple):
    x0: float
    x1: float
    rules: tuple[Rule, ...] = ()

    @property
    def at(self) -> float:
        return (self.x0 + self.x1) / 2

    def is_ruled_at(self, y: float) -> bool:
        return any(rule.start < y < rule.end for rule in self.rules)


def find_gutters(lines: list[PhraseLine], down: list[Rule], em: float) -> list[Gutter]:
    box = box_of(phrase for line in lines for phrase in line)
    drawn = (Gutter(level[0].at, level[-1].at, tuple(level)) for level in levels(down, em))
    ruled = [gutter for gutter in drawn if _is_border(gutter, lines)]
    gutters = list(ruled)
    for left, right in pairwise([box.x0 - em, *(gutter.at for gutter in ruled), box.x1 + em]):
        gutters += _channels(_between(lines, left, right), is_ruled=bool(ruled))
    return sorted(gutters)


def _is_border(gutter: Gutter, lines: list[PhraseLine]) -> bool:
    """Not a stroke in one line, where the other lines run across."""
    ruled = [gutter.is_ruled_at(line[0].middle) for line in lines]
    crossed = sum(any(phrase.x0 < gutter.at < phrase.x1 for phrase in line) for line in lines)
    return sum(ruled) > 1 or (any(ruled) and crossed < 3)


def _between(lines: list[PhraseLine], left: float, right: float) -> list[PhraseLine]:
    def fits(phrase: Phrase) -> bool:
        slack = min(OVERHANG * phrase.size, phrase.width / 2)
        return left < phrase.x0 + slack and phrase.x1 - slack < right

    return _only(lines, fits)


def _only(lines: list[PhraseLine], wanted: Callable[[Phrase], bool]) -> list[PhraseLine]:
    return [kept for line in lines if (kept := list(filter(wanted, line)))]


def _channels(lines: list[PhraseLine], is_ruled: bool) -> list[Gutter]:
    """Cuts at the channel that the fewest phrases cross, and then looks on either side without those phrases."""
    found, waiting = [], [lines]
    while waiting:
        part = waiting.pop()
        if cut := next(_candidates(part, is_ruled), None):
            found.append(cut)
            waiting += _sides(part, cut.at)
    return found


def _sides(lines: list[PhraseLine], x: float) -> list[list[PhraseLine]]:
    return [_only(lines, lambda phrase: phrase.x1 <= x), _only(lines, lambda phrase: phrase.x0 >= x)]


def _candidates(lines: list[PhraseLine], is_ruled: bool) -> Iterator[Gutter]:
    """The least crossed first, and of those the widest."""
    staggered = [
        sorted(upper + lower, key=attrgetter("x0"))
        for upper, lower in pairwise(lines)
        if lower[0].y - upper[0].y < STAGGERED * lower[0].size
    ]
    gaps = [(left.x1, right.x0) for line in lines + staggered for left, right in pairwise(line) if left.x1 < right.x0]
    if not gaps:
        return
    spans = np.array([(phrase.x0, phrase.x1) for line in lines for phrase in line])
    edges = np.unique(spans)
    middles = (edges[:-1] + edges[1:]) / 2
    crossing, parting = _covering(spans, middles), _covering(np.array(gaps), middles)
    # What reaches over a gap in another line is likely to span, so it says little against a gutter.
    plain = _covering(spans[~_bridge(spans, np.array(gaps))], middles)
    for at in np.lexsort((-np.diff(edges), crossing, plain)):
        # Where rules part the other columns, one gap is no evidence.
        if CROSSINGS_PER_GAP * parting[at] > crossing[at] and parting[at] > is_ruled:
            yield Gutter(float(edges[at]), float(edges[at + 1]))


def _bridge(spans: NDArray[np.float64], gaps: NDArray[np.float64]) -> NDArray[np.bool_]:
    starts, ends = gaps[gaps[:, 0].argsort()].T
    first_end = np.r_[np.minimum.accumulate(ends[::-1])[::-1], np.inf]
    bridge: NDArray[np.bool_] = first_end[np.searchsorted(starts, spans[:, 0], "right")] < spans[:, 1]
    return bridge


def _covering(spans: NDArray[np.float64], xs: NDArray[np.float64]) -> NDArray[np.intp]:
    """How many of the spans cover each x."""
    return np.searchsorted(np.sort(spans[:, 0]), xs) - np.searchsorted(np.sort(spans[:, 1]), xs)
