"""Finds the totals and subtotals of a table's columns and rows."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from clearcopy.export.tables.arithmetic.amounts import Amount

# A sum counts once chance would give it only once in so many tries.
SURE = 1000
# How much likelier a sum is where a total is expected: over all that stands since the last one, or over a part of that.
EXPECTED_WHOLE, EXPECTED_PART = 200, 10
# Terms that are tried where no total is expected.
MOST_TERMS = 60
# Steps of the last digit by which a total of rounded terms may be off.
MOST_ROUNDING = 3

RowCol = tuple[int, int]


class Term(NamedTuple):
    place: RowCol
    amount: Amount
    factor: int = 1  # 1 or -1


class Sum(NamedTuple):
    """Its terms, times their factors, come to nothing if it holds. The total is the last."""

    terms: tuple[Term, ...]
    odds: float  # against its being chance
    may_be_rounded: bool = True

    @property
    def gap(self) -> int:
        return sum(term.factor * term.amount.value for term in self.terms)

    @property
    def slack(self) -> int:
        """What rounding explains, if all the terms are rounded alike."""
        step, *others = {term.amount.step for term in self.terms if term.amount.value} or {0}
        return 0 if others or not self.may_be_rounded else _rounding(len(self.terms) - 1) * step

    @property
    def holds(self) -> bool:
        gap = abs(self.gap)
        return not gap or gap <= self.slack


# The cells of a column or a row that have digits. None is one that is no amount, which no sum reaches across.
Series = Sequence[Term | None]


def sums_in(serieses: Sequence[Series], labelled: Set[int], axis: int) -> list[Sum]:
    """Those that hold, and those that are one digit short of it where a total is expected.

    `axis` is 0 for columns, in which `labelled` are the rows that are called totals, and 1 for rows.
    """
    found: list[Sum] = []
    for ordered in (serieses, [series[::-1] for series in serieses]):  # a total may come first
        expected: dict[int, set[int]] = {at: set() for at in labelled}
        sums = [each for series in ordered for each in _sums_along(series, expected, axis)]
        if shared := _shared_totals(sums, ordered, axis):
            sums = [each for series in ordered for each in _sums_along(series, expected | shared, axis)]
        found += [each for each in sums if each.odds >= SURE]
    settled = {each.terms[-1].place for each in found if each.holds}
    return [each for each in found if each.holds or each.terms[-1].place not in settled]


def odds_of(terms: Sequence[Term]) -> float:
    """Small numbers, and round ones, add up by chance. A total that only repeats a term shows nothing."""
    *parts, total = sizes = [abs(term.amount.value) for term in terms]
    if sum(map(bool, parts)) < 2 or total in parts:
        return 0
    return max(sizes) / math.gcd(*sizes)


def is_one_digit(gap: int) -> bool:
    return len(str(abs(gap)).rstrip("0")) == 1


def _rounding(count: int) -> int:
    return min((count + 1) // 2, MOST_ROUNDING)


def _sums_along(series: Series, expected: Mapping[int, Set[int]], axis: int) -> Iterator[Sum]:
    """A subtotal takes the place of its terms. `expected` has, for each total, where its neighbours' terms start."""
    waiting: list[Term] = []
    since_total = 0
    for total in series:
        if total is None:
            waiting, since_total = [], 0
            continue
        starts = expected.get(total.place[axis])
        whole = set() if starts is None else _whole_counts(waiting, since_total, starts, axis)
        best = max(_candidates(waiting, total, whole), key=_rank, default=None)
        if best:
            yield best
        if best and (best.odds >= SURE or (best.holds and len(best.terms) - 1 in whole)):
            del waiting[1 - len(best.terms) :]
            since_total = 0
        elif whole and waiting[-1].amount.value == total.amount.value:  # the total of one item
            waiting.pop()
            since_total = 0
        else:
            since_total = 0 if whole else since_total + 1
        waiting.append(total)


def _whole_counts(waiting: Sequence[Term], since_total: int, starts: Set[int], axis: int) -> set[int]:
    """How many terms a total would be expected to have. The first number of all may be a heading."""
    alike = (len(waiting) - at for at, term in enumerate(waiting) if term.place[axis] in starts)
    return {count for count in (since_total, since_total + 1, len(waiting), len(waiting) - 1, *alike) if waiting}


def _rank(candidate: Sum) -> tuple[bool, bool, bool, float]:
    return candidate.odds >= SURE, candidate.holds, not candidate.gap, candidate.odds


def _candidates(waiting: Sequence[Term], total: Term, whole: Set[int]) -> Iterator[Sum]:
    gap, near = -total.amount.value, MOST_ROUNDING * total.amount.step
    for count, term in enumerate(reversed(waiting if whole else waiting[-MOST_TERMS:]), 1):
        gap += term.amount.value
        if count < 2 or (abs(gap) > near and count not in whole):
            continue
        found = Sum((*waiting[-count:], total._replace(factor=-1)), 0)
        odds = odds_of(found.terms) * (EXPECTED_WHOLE if count in whole else EXPECTED_PART if whole else 1)
        if found.holds:
            yield found._replace(odds=odds / (2 * _rounding(count) + 1) if gap else odds)
        elif count in whole and is_one_digit(gap):
            # Any digit of the total's could be off by up to nine, either way.
            yield found._replace(odds=odds / (18 * len(str(abs(total.amount.value) // total.amount.step))))


def _shared_totals(sums: Sequence[Sum], serieses: Sequence[Series], axis: int) -> dict[int, set[int]]:
    """Where most of the neighbours have a total, one is expected, whatever it is called."""
    at_place: dict[int, list[Sum]] = defaultdict(list)
    for each in sums:
        if each.holds and each.odds > 1:
            at_place[each.terms[-1].place[axis]].append(each)
    amounts: dict[int, int] = defaultdict(int)
    for term in (term for series in serieses for term in series if term):
        amounts[term.place[axis]] += 1
    return {
        at: {each.terms[0].place[axis] for each in own}
        for at, own in at_place.items()
        if len(own) > max(amounts[at] / 2, 1) and sum(math.log(each.odds) for each in own) >= 2 * math.log(SURE)
    }
