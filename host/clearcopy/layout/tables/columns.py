"""Parts a table's lines into columns, at vertical rules and at the white channels that run through its rows."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from clearcopy.layout.signs import Sign
from clearcopy.layout.tables.phrases import BULLET, CURRENCY, Line, Phrase, box_of
from clearcopy.layout.tables.rules import Rule, levels

# These belong to the phrase after them, or before them, however far away they are set.
PREFIX = re.compile(rf"{BULLET.pattern}|([A-Z]{{0,2}}[{CURRENCY}] ?)?\(?|[<>≤≥±]")
SUFFIX = re.compile(r"\)?%?\)?|\*+")
# A number that no group of thousands can follow.
FINISHED_NUMBER = re.compile(r"\(?[-−+$]?[\d,]*[.,]\d+%?\)?|\d+%")
# Ems. Wider than a word space: headings that are this far apart, over different columns, are two.
WIDE_SPACE = 0.45
# Ems that text may reach over the edge of its column without spanning the next.
OVERHANG = 0.3


class Gutter(NamedTuple):
    x0: float
    x1: float
    rules: tuple[Rule, ...] = ()

    @property
    def at(self) -> float:
        return (self.x0 + self.x1) / 2

    def is_ruled_at(self, y: float) -> bool:
        return any(rule.start < y < rule.end for rule in self.rules)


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


def find_columns(lines: list[Line], down: list[Rule], em: float) -> Columns:
    lines = [_with_signs_attached([part for phrase in line for part in _numbers_apart(phrase)], down) for line in lines]
    box = box_of(phrase for line in lines for phrase in line)
    ruled = _ruled_gutters(lines, down, em)
    gutters = list(ruled)
    for left, right in pairwise([box.x0 - em, *(gutter.at for gutter in ruled), box.x1 + em]):
        gutters += _channels(_between(lines, left, right), em, is_ruled=bool(ruled))
    gutters = _without_idle(sorted(gutters), lines)
    placed = [[_placed(part, gutters) for phrase in line for part in _apart_at(phrase, gutters)] for line in lines]
    return Columns(gutters, _extents(placed, gutters, box.x0, box.x1), placed)


def _numbers_apart(phrase: Phrase) -> list[Phrase]:
    """In a crowded table, numbers are only a space apart."""
    texts = phrase.text.split(" ")
    if len(texts) < 2 or sum(map(str.isalpha, phrase.text)) > 0:
        return [phrase]
    starts = {
        word[0]
        for word, (before, text) in zip(phrase.words[1:], pairwise(texts), strict=False)
        if (FINISHED_NUMBER.fullmatch(before) and text[0] in f"0123456789{CURRENCY}")
        or (before.isdigit() and "," in text[:2] and FINISHED_NUMBER.fullmatch(text))
        or (before[-1] in "0123456789)" and text == "$")
    }
    return phrase.cut(lambda _, right: right in starts)


def _with_signs_attached(line: Line, down: list[Rule]) -> Line:
    attached = line[:1]
    for phrase in line[1:]:
        last = attached[-1]
        is_bullet = (
            BULLET.fullmatch(last.text) and not BULLET.fullmatch(phrase.text) and phrase.x0 - last.x1 < 3 * phrase.size
        )
        is_prefix = PREFIX.fullmatch(last.text) and phrase.is_number and not BULLET.fullmatch(last.text)
        is_suffix = SUFFIX.fullmatch(phrase.text) and last.is_number and phrase.x0 - last.x1 < 1.5 * last.size
        if (is_bullet or is_prefix or is_suffix) and not any(
            last.centre < rule.at < phrase.centre and rule.start < phrase.middle < rule.end for rule in down
        ):
            attached[-1] = last.joined(phrase)
        else:
            attached.append(phrase)
    return attached


def _ruled_gutters(lines: list[Line], down: list[Rule], em: float) -> list[Gutter]:
    gutters = []
    for level in levels(down, em):
        gutter = Gutter(level[0].at, level[-1].at, tuple(level))
        beside = [line for line in lines if gutter.is_ruled_at(line[0].middle)]
        if (
            beside
            and any(phrase.centre < gutter.at for line in lines for phrase in line)
            and any(phrase.centre > gutter.at for line in lines for phrase in line)
        ):
            gutters.append(gutter)
    return gutters


def _between(lines: list[Line], left: float, right: float) -> list[Line]:
    inside = (
        [
            phrase
            for phrase in line
            if left - OVERHANG * phrase.size < phrase.x0
            and phrase.x1 < right + OVERHANG * phrase.size
            and left < phrase.centre < right
        ]
        for line in lines
    )
    return [line for line in inside if line]


def _channels(lines: list[Line], em: float, is_ruled: bool) -> Iterator[Gutter]:
    """Cuts at the channel that the fewest phrases cross, and then looks on either side without those phrases."""
    gaps = [(left.x1, right.x0) for line in lines for left, right in pairwise(line) if left.x1 < right.x0]
    if not gaps:
        return
    spans = np.array([(phrase.x0, phrase.x1) for line in lines for phrase in line])
    edges = np.unique(spans)
    middles = (edges[:-1] + edges[1:]) / 2
    crossing, parting = _covering(spans, middles), _covering(np.array(gaps), middles)
    needed = max(2, len(lines) / 3) if is_ruled else min(2, len(lines) / 4)
    possible = np.flatnonzero((parting > crossing) & ((parting >= needed) | ((crossing == 0) & (not is_ruled))))
    for at in sorted(possible, key=lambda at: (crossing[at], edges[at] - edges[at + 1])):
        gutter = Gutter(float(edges[at]), float(edges[at + 1]))
        if not is_ruled or _parts_values(lines, gutter, em):
            yield from _channels(
                [part for line in lines if (part := [p for p in line if p.x1 <= gutter.at])], em, is_ruled
            )
            yield gutter
            yield from _channels(
                [part for line in lines if (part := [p for p in line if p.x0 >= gutter.at])], em, is_ruled
            )
            return


def _covering(
    spans: "np.ndarray[tuple[int, int], np.dtype[np.float64]]", xs: "np.ndarray[tuple[int], np.dtype[np.float64]]"
) -> "np.ndarray[tuple[int], np.dtype[np.intp]]":
    return np.searchsorted(np.sort(spans[:, 0]), xs) - np.searchsorted(np.sort(spans[:, 1]), xs)


def _parts_values(lines: list[Line], gutter: Gutter, em: float) -> bool:
    """Between two rules, a channel must be more than a list's indent or the wide spaces of justified text."""
    pairs = [pair for line in lines for pair in pairwise(line) if pair[0].x1 <= gutter.at <= pair[1].x0]
    numbers = sum(right.is_number for _, right in pairs)
    is_wide = gutter.x1 - gutter.x0 > em and median([len(left.text) for left, _ in pairs]) > 4
    return 2 * numbers > len(pairs) or (is_wide and len(pairs) > max(2, len(lines) / 2))


def _without_idle(gutters: list[Gutter], lines: list[Line]) -> list[Gutter]:
    """A column needs text of its own. A heading that is set off from its numbers doesn't make a second one."""
    kept = list(gutters)
    at = 0
    while at < len(kept):
        entries = [[_placed(phrase, kept) for phrase in line] for line in lines]
        left, right = (
            {n for n, line in enumerate(entries) for e in line if e.first == e.last == col} for col in (at, at + 1)
        )
        if not left or not right:
            empty = at if not left else at + 1
            options = [n for n in (empty - 1, empty) if 0 <= n < len(kept)]
            del kept[min(options, key=lambda n: (sum(rule.length for rule in kept[n].rules), kept[n].x1 - kept[n].x0))]
            at = max(at - 1, 0)
        elif (
            not kept[at].rules
            and left.isdisjoint(right)
            and (max(left) < min(right) or max(right) < min(left) or at == 0)
        ):
            del kept[at]
        else:
            at += 1
    return kept


def _apart_at(phrase: Phrase, gutters: list[Gutter]) -> list[Phrase]:
    crossed = [gutter for gutter in gutters if phrase.x0 < gutter.at < phrase.x1]
    if not crossed:
        return [phrase]

    def parts(left: Sign, right: Sign) -> bool:
        gap = right.x0 - left.x1
        is_wide = gap > WIDE_SPACE * left.size and not left.glyph.style.monospaced
        is_between_digits = left.text.isdigit() and right.text.isdigit() and gap > left.size / 5
        return (is_wide or is_between_digits) and any(
            left.x1 <= gutter.x1 and right.x0 >= gutter.x0 for gutter in crossed
        )

    return phrase.cut(parts)


def _placed(phrase: Phrase, gutters: list[Gutter]) -> Entry:
    slack = min(OVERHANG * phrase.size, phrase.width / 2)
    first = bisect_right(gutters, phrase.x0 + slack, key=lambda gutter: gutter.x0)
    last = bisect_right(gutters, phrase.x1 - slack, key=lambda gutter: gutter.x1)
    if first > last:
        first = last = bisect_right(gutters, phrase.centre, key=lambda gutter: gutter.at)
    if ruled := [at for at in range(first, last) if gutters[at].is_ruled_at(phrase.middle)]:
        first = last = ruled[0] if phrase.centre < gutters[ruled[0]].at or not phrase.is_number else ruled[0] + 1
    return Entry(phrase, first, last)


def _extents(lines: list[list[Entry]], gutters: list[Gutter], x0: float, x1: float) -> list[tuple[float, float]]:
    extents = []
    for col, bounds in enumerate(pairwise([x0, *(gutter.at for gutter in gutters), x1])):
        own = [entry.phrase for line in lines for entry in line if entry.first == entry.last == col]
        extents.append((min(phrase.x0 for phrase in own), max(phrase.x1 for phrase in own)) if own else bounds)
    return extents
