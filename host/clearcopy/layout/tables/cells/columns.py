"""Gives each phrase of a table its columns."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise

from clearcopy.layout.tables.cells.gutters import OVERHANG, Gutter, find_gutters
from clearcopy.layout.tables.cells.touching import amounts_apart, apart_at_seams
from clearcopy.layout.tables.phrases import Phrase, PhraseLine, box_of
from clearcopy.layout.tables.rules import Rule
from clearcopy.model.geometry import Box


@dataclass(eq=False)
class Entry:
    """A phrase, and the columns in which it stands."""

    phrase: Phrase
    first: int
    last: int

    @property
    def cols(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True)
class Columns:
    gutters: list[Gutter]
    extents: list[tuple[float, float]]  # of the text in each column
    lines: list[list[Entry]]

    def __len__(self) -> int:
        return len(self.extents)

    @property
    def ruled_share(self) -> float:
        return sum(bool(gutter.rules) for gutter in self.gutters) / max(len(self.gutters), 1)


def find_columns(lines: list[PhraseLine], down: list[Rule], em: float) -> Columns:
    gutters = _without_idle(find_gutters(lines, down, em), lines)
    own = _own_phrases(lines, gutters)
    lines = [[part for phrase in line for part in _apart(phrase, gutters, own)] for line in lines]
    boxes = [box_of(phrases) for phrases in _own_phrases(lines, gutters)]
    placed = [[_placed(phrase, gutters) for phrase in line] for line in lines]
    for line in placed:
        for left, right in pairwise(line):
            _keep_apart(left, right, boxes[right.first])
    return Columns(gutters, [(box.x0, box.x1) for box in boxes], placed)


def _keep_apart(left: Entry, right: Entry, column: Box) -> None:
    """Of two phrases that reach into one column, the one that only grazes it gives way."""
    if left.last != right.first:
        return
    has_more = left.phrase.x1 - column.x0 > column.x1 - right.phrase.x0
    if right.first < right.last and (has_more or left.first == left.last):
        right.first += 1
    elif left.first < left.last:
        left.last -= 1


def _placed(phrase: Phrase, gutters: list[Gutter]) -> Entry:
    slack = min(OVERHANG * phrase.size, phrase.width / 2)
    first = bisect_right(gutters, phrase.x0 + slack, key=lambda gutter: gutter.x0)
    last = bisect_right(gutters, phrase.x1 - slack, key=lambda gutter: gutter.x1)
    if first > last:
        first = last = bisect_right(gutters, phrase.centre, key=lambda gutter: gutter.at)
    if ruled := [at for at in range(first, last) if gutters[at].is_ruled_at(phrase.middle)]:
        # It overflows its cell: text does so to the right, and a number to the left.
        first = last = ruled[0] + (phrase.is_number and phrase.centre > gutters[ruled[0]].at)
    return Entry(phrase, first, last)


def _own_phrases(lines: list[PhraseLine], gutters: list[Gutter]) -> list[list[Phrase]]:
    """For each column, those that stand in no other."""
    own: list[list[Phrase]] = [[] for _ in range(len(gutters) + 1)]
    for entry in (_placed(phrase, gutters) for line in lines for phrase in line):
        if entry.first == entry.last:
            own[entry.first].append(entry.phrase)
    return own


def _without_idle(gutters: list[Gutter], lines: list[PhraseLine]) -> list[Gutter]:
    line_of = {phrase: at for at, line in enumerate(lines) for phrase in line}
    kept = list(gutters)
    while kept:
        used = [{line_of[phrase] for phrase in phrases} for phrases in _own_phrases(lines, kept)]
        if not (idle := [gutter for at, gutter in enumerate(kept) if _is_idle(gutter, at, *used[at : at + 2])]):
            break
        kept.remove(min(idle, key=lambda gutter: (sum(rule.length for rule in gutter.rules), gutter.x1 - gutter.x0)))
    return kept


def _is_idle(gutter: Gutter, at: int, left: set[int], right: set[int]) -> bool:
    """A heading that is set off from its numbers, or an indented label, doesn't make a column of its own."""
    if not (left and right):
        return True
    is_heading = max(left) < min(right) or max(right) < min(left)
    return not gutter.rules and left.isdisjoint(right) and (is_heading or at == 0)


def _apart(phrase: Phrase, gutters: list[Gutter], own: list[list[Phrase]]) -> list[Phrase]:
    entry = _placed(phrase, gutters)
    if entry.first == entry.last:
        return [phrase]
    amounts = amounts_apart(phrase, [gutter.at for gutter in gutters[entry.first : entry.last]])
    return amounts if len(amounts) > 1 else apart_at_seams(phrase, own[entry.first + 1 : entry.last + 1])
