"""Finds a statement's running balance: each is the one before, with what came in and went out since."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations

from clearcopy.export.tables.arithmetic.amounts import Amount
from clearcopy.export.tables.arithmetic.sums import SURE, RowCol, Sum, Term, odds_of

# Columns from the balance to the furthest of those that move it.
REACH = 3
# Balances that must follow from the one before.
FEWEST_STEPS = 2


def running_balances(amounts: Mapping[RowCol, Amount]) -> Iterator[Sum]:
    """Every step of a column in which most steps hold, with those that don't."""
    columns = sorted({col for _, col in amounts})
    for balance in columns:
        rows = sorted(row for row, col in amounts if col == balance)
        near = [col for col in columns if 0 < abs(col - balance) <= REACH]
        if not _may_run(amounts, balance, rows, near):
            continue
        movers = [{col: sign} for col in near for sign in (1, -1)] + [{a: 1, b: -1} for a, b in permutations(near, 2)]
        readings = (list(_steps(amounts, balance, order, each)) for order in (rows, rows[::-1]) for each in movers)
        steps = max(readings, key=lambda steps: sum(step.holds for step in steps), default=[])
        held = [step.odds for step in steps if step.holds]
        if len(held) >= max(FEWEST_STEPS, len(rows) / 2 - 1) and _is_sure(held):
            yield from steps


def _may_run(amounts: Mapping[RowCol, Amount], balance: int, rows: Sequence[int], near: Sequence[int]) -> bool:
    """A quick look, which spares most tables the search: most steps are of just one amount, or of several rows."""
    likely = 0
    for before, after in pairwise(rows):
        change = abs(amounts[after, balance].value - amounts[before, balance].value)
        moves = (abs(amounts[row, col].value) for row in (before, after) for col in near if (row, col) in amounts)
        likely += bool(change) and (after > before + 1 or change in moves)
    return likely >= max(FEWEST_STEPS, len(rows) / 3)


def _steps(
    amounts: Mapping[RowCol, Amount], balance: int, rows: Sequence[int], movers: Mapping[int, int]
) -> Iterator[Sum]:
    """`rows` are in the order of time, which may be upwards."""
    for before, after in pairwise(rows):
        between = range(before + 1, after + 1) if before < after else range(after, before)
        places = (((row, col), factor) for row in between for col, factor in movers.items())
        if moves := [Term(place, amounts[place], factor) for place, factor in places if place in amounts]:
            first, last = (before, balance), (after, balance)
            terms = (Term(first, amounts[first]), *moves, Term(last, amounts[last], -1))
            step = Sum(terms, 0, may_be_rounded=False)
            yield step._replace(odds=odds_of(terms)) if step.holds else step


def _is_sure(odds: Sequence[float]) -> bool:
    """By its two least likely steps, since a long column of small numbers has some that hold by chance."""
    second, best = sorted(odds)[-2:]
    return second * best >= SURE * SURE / 10
