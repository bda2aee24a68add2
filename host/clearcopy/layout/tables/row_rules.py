"""A table's horizontal rules, in terms of its columns."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.rules import Rule

# A rule crosses a column if it runs along this share of the column's text.
COVERED = 0.5


class RowRule(NamedTuple):
    y: float
    cols: range


@dataclass(frozen=True)
class RowRules:
    all: list[RowRule]
    width: int  # in columns

    @staticmethod
    def of(rules: list[Rule], columns: Columns) -> "RowRules":
        row_rules = []
        for rule in rules:
            cols = [col for col, (x0, x1) in enumerate(columns.extents) if rule.shared(x0, x1) > COVERED * (x1 - x0)]
            if cols:
                row_rules.append(RowRule(rule.at, range(cols[0], cols[-1] + 1)))
        return RowRules(row_rules, len(columns))

    def between(self, top: float, bottom: float) -> set[int]:
        """The columns that a rule crosses somewhere between two heights."""
        return {col for row_rule in self.all if top < row_rule.y <= bottom for col in row_rule.cols}

    def is_across(self, top: float, bottom: float) -> bool:
        return len(self.between(top, bottom)) == self.width

    def covered_under(self, entry: Entry, bottom: float) -> range | None:
        under = (row_rule.cols for row_rule in self.all if entry.phrase.middle < row_rule.y < bottom)
        return next((cols for cols in under if entry.first in cols or entry.last in cols), None)


def middle(line: list[Entry]) -> float:
    return median([entry.phrase.middle for entry in line])
