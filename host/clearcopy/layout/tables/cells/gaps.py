"""Which gaps between the words of a line part two cells."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clearcopy.layout.lines.fragments import WIDEST_GAP
from clearcopy.layout.tables.cells.judges import (
    ABSENT,
    Booleans,
    Clues,
    Floats,
    Ints,
    Judge,
    Question,
    named,
    sureness,
)
from clearcopy.layout.tables.cells.typeset import Texts, Typeset, shifted
from clearcopy.layout.tables.cells.white import White
from clearcopy.layout.tables.phrases import AMOUNT, CURRENCY, Phrase, PhraseLine
from clearcopy.layout.tables.rules import Rule

# Ems. Programs align more exactly than the first, and people or a scan than the second.
EXACT, ROUGH = 0.03, 0.25
# Ems, for a table with no two words in one cell.
USUAL_SPACE = 0.3
# A gap that is so many times the usual space looks like a cut, before the judge has spoken.
TOO_WIDE = 1.35
# Ems from a heading's baseline to the rule that shows which columns it spans.
UNDERLINE = 1.2
SIGN = re.compile(rf"[{CURRENCY}]|[CD][Rr]\.?")
# Ems from an amount to its sign.
SIGN_REACH = 1.5
RELATIONS = frozenset("=≈≠→")
# Ems. TeX sets a little less beside a relation.
RELATION_SPACE = 0.45


class Parted(NamedTuple):
    lines: list[PhraseLine]
    sureness: float


def part_lines(typeset: Typeset, judge: Judge) -> Parted:
    gaps = _Gaps(typeset)
    words = gaps.words.phrases
    odds = np.where(gaps.is_bound, 0.0, 1.0)
    if len(asked := gaps.left):
        odds[asked] = judge(Question.GAP, [(words[at], words[at + 1]) for at in asked], gaps.measures())
    lines: list[PhraseLine] = [[] for _ in typeset.words]
    for start, stop in pairwise([0, *(np.flatnonzero(odds > 0.5) + 1)]):
        lines[gaps.words.line[start]].append(Phrase.of_words(words[start:stop]))
    return Parted(lines, sureness(odds))


def _between_amounts(words: Texts) -> Booleans:
    """Two amounts never share a cell, however close they stand."""
    texts = [word.text for word in words.phrases]
    return np.array(
        [*(bool(AMOUNT.fullmatch(left) and AMOUNT.fullmatch(right)) for left, right in pairwise(texts)), False]
    )


def _before_sign(words: Texts, gap: Floats) -> Booleans:
    """The sign after an amount stays with it, unless it could be the next amount's."""
    is_sign = np.array([bool(SIGN.fullmatch(word.text)) for word in words.phrases], int)
    is_amount = (words.traits["number"] > words.traits["year"]) & (words.traits["starts with digit"] > 0)
    is_last = (shifted(gap, 1) > -ABSENT / 2) | (shifted(words.traits["number"], 2) == 0)
    before: Booleans = is_amount & (shifted(is_sign, 1) > 0) & (gap < SIGN_REACH) & is_last
    return before


def _at_relation(words: Texts, gap: Floats) -> Booleans:
    """The white around a sign such as = belongs to it."""
    is_relation = np.array([word.text in RELATIONS for word in words.phrases], int)
    beside: Booleans = ((is_relation > 0) | (shifted(is_relation, 1) > 0)) & (gap < RELATION_SPACE)
    return beside


class _Gaps:
    """Arrays have a value for the gap after each word, until `left` picks the gaps that are left to the judge."""

    def __init__(self, typeset: Typeset) -> None:
        self.typeset, self.em = typeset, typeset.em
        self.words = words = Texts(typeset.words, typeset)
        self.ends_line = words.line != shifted(words.line, 1)
        self.gap = np.where(self.ends_line, -ABSENT, (shifted(words.x0, 1) - words.x1) / words.size)
        centres = (words.x0 + words.x1) / 2
        ruled = _rules_between(typeset.rules.down, centres, shifted(centres, 1), words.y - words.size / 3) > 0
        self.is_ruled = ruled & ~self.ends_line
        self.is_bound: Booleans = (_before_sign(words, self.gap) | _at_relation(words, self.gap)) & ~ruled
        self.left: Ints = np.flatnonzero(~self.ends_line & ~ruled & ~_between_amounts(words) & ~self.is_bound)
        is_word = words.traits["letters"] > 0.5
        spaces = self.gap[is_word & (shifted(is_word.astype(int), 1) > 0) & (self.gap < WIDEST_GAP) & ~ruled]
        self.spaces, self.space = len(spaces), max(float(np.median(spaces)), 0.1) if len(spaces) else USUAL_SPACE
        are_numbers = (words.traits["decimal"] > 0) & (shifted(words.traits["decimal"], 1) > 0)
        self.is_settled: Booleans = self.ends_line | ruled
        self.looks_cut: Booleans = self.is_settled | are_numbers | (self.gap > min(TOO_WIDE * self.space, WIDEST_GAP))
        stops = np.flatnonzero(self.looks_cut)
        self.pieces = words.x0[np.r_[0, stops[:-1] + 1]], words.x1[stops]
        self.white = White(*self.pieces, words.line[stops], typeset)

    def measures(self) -> Clues:
        words, left, right = self.words, self.left, self.left + 1
        gap, y = self.gap[left], words.y[left]
        others = np.sort(gap)
        spellings = np.unique([word.text for word in words.phrases], return_inverse=True)[1]
        chars = [(words.phrases[at].chars[-1], words.phrases[at + 1].chars[0]) for at in left]
        return {
            **self.typeset.measures,
            **named("left", words.about(left)),
            **named("right", words.about(right)),
            **self.white.at_gaps(words.x1[left], words.x0[right], words.line[left]),
            **self._sides(),
            "gap": gap,
            "in spaces": gap / self.space,
            "space": self.space,
            "spaces": self.spaces,
            "equal gaps": np.searchsorted(others, gap + 0.006) - np.searchsorted(others, gap - 0.006),
            "gap before": shifted(np.where(self.is_settled, -ABSENT, self.gap), -1)[left] - gap,
            "gap after": np.where(self.is_settled, -ABSENT, self.gap)[right] - gap,
            "likest neighbour": np.minimum(abs(shifted(self.gap, -1)[left] - gap), abs(self.gap[right] - gap)),
            "past blank": [(b.x0 - a.blank_right.x1) / a.size if a.blank_right else ABSENT for a, b in chars],
            "painted between": self.typeset.unless_scan(words.first_painted[right] - words.last_painted[left]),
            "other style": (words.bold[left] != words.bold[right]) | (words.italic[left] != words.italic[right]),
            "other size": words.size[right] / words.size[left],
            "other baseline": abs(words.y[right] - y) / self.em,
            "right repeats": np.bincount(spellings)[spellings[right]] / len(words.counts),
            "monospaced": words.monospaced[left],
            "line": words.line[left],
            "lines below": len(words.counts) - 1 - words.line[left],
            "starts line": shifted(words.line, -1)[left] != words.line[left],
            "ends line": self.ends_line[right],
            "words in line": words.counts[words.line[left]] / self.white.columns,
            "cuts that are ruled": self.is_ruled.sum() / max((self.looks_cut & ~self.ends_line).sum(), 1),
            "rules in line": np.bincount(words.line, self.is_settled)[words.line[left]] - 1,
        }

    def _sides(self) -> Clues:
        """How the text on each side would be aligned if the gap parted it, and how both would be if it didn't."""
        words, left = self.words, self.left
        stops = np.flatnonzero(self.looks_cut)
        starts = np.r_[0, stops + 1]
        first, last = starts[np.searchsorted(starts, left, "right") - 1], stops[np.searchsorted(stops, left + 1)]
        x0, inner0, inner1, x1 = words.x0[first], words.x1[left], words.x0[left + 1], words.x1[last]
        is_cut, y = self.looks_cut[left], words.y[left]
        short = [rule for rule in self.typeset.rules.across if rule.length < 0.9 * self.typeset.box.width]
        return {
            **named("left side", self._alignment(x0, inner0, (1, is_cut, is_cut))),
            **named("right side", self._alignment(inner1, x1, (is_cut, 1, is_cut))),
            **named("both sides", self._alignment(x0, x1, (1, 1, ~is_cut))),
            "words on the left": left + 1 - first,
            "words on the right": last - left,
            "one rule under both": self._under(short, x0, x1, y),
            "rule under left": self._under(short, x0, inner0, y),
            "rule under right": self._under(short, inner1, x1, y),
            "rules elsewhere": _rules_between(self.typeset.rules.down, inner0, inner1),
        }

    def _alignment(self, x0: Floats, x1: Floats, own: tuple[Booleans | int, ...]) -> Clues:
        """`own` counts the matches that the text would have with itself."""
        starts, ends = self.pieces
        edges = {"starts": (x0, starts), "ends": (x1, ends), "centres": ((x0 + x1) / 2, (starts + ends) / 2)}
        others = max(len(self.words.counts) - 1, 1)
        found: dict[str, Floats] = {}
        for (name, (xs, all_xs)), itself in zip(edges.items(), own, strict=True):
            ordered = np.sort(all_xs)
            for kind, reach in (("exact", EXACT * self.em), ("rough", ROUGH * self.em)):
                matches = np.searchsorted(ordered, xs + reach) - np.searchsorted(ordered, xs - reach)
                found[f"{kind} {name}"] = (matches - itself) / others
        best = np.max([values for name, values in found.items() if name.startswith("exact")], axis=0)
        return {**found, "exact matches": best * others, **self.white.in_columns(x0, x1), "width": (x1 - x0) / self.em}

    def _under(self, across: list[Rule], x0: Floats, x1: Floats, y: Floats) -> Booleans:
        at, start, end = np.array(across).reshape(-1, 3, 1).swapaxes(0, 1)
        depth, slack = (at - y) / self.em, ROUGH * self.em
        is_under: Booleans = ((depth > 0) & (depth < UNDERLINE) & (start - slack < x0) & (x1 < end + slack)).any(axis=0)
        return is_under


def _rules_between(down: list[Rule], x0: Floats, x1: Floats, y: Floats | None = None) -> Ints:
    """How many there are for each gap, at its own height or at any."""
    at, top, bottom = np.array(down).reshape(-1, 3, 1).swapaxes(0, 1)
    counts: Ints = ((x0 < at) & (at < x1) & (y is None or (top < y) & (y < bottom))).sum(axis=0)
    return counts
