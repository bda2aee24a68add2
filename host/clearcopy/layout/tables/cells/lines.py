"""A table's lines, once their phrases have columns, with what is drawn between them."""

from collections.abc import Sequence

import numpy as np

from clearcopy.layout.tables.cells.columns import Columns
from clearcopy.layout.tables.cells.judges import Booleans, Floats, Ints
from clearcopy.layout.tables.cells.typeset import Texts, Typeset, mean_by
from clearcopy.layout.tables.phrases import DROP, RISE
from clearcopy.layout.tables.rules import Rule

# A rule crosses a column if it runs along this share of the column's text.
COVERED = 0.5


class Lines:
    """Arrays have a value for each phrase, unless their names say otherwise."""

    def __init__(self, columns: Columns, typeset: Typeset) -> None:
        self.columns, self.typeset, self.em = columns, typeset, typeset.em
        self.texts = texts = Texts([[entry.phrase for entry in line] for line in columns.lines], typeset)
        self.first, self.last = np.array([(entry.first, entry.last) for line in columns.lines for entry in line]).T
        self.top, self.bottom = texts.y - RISE * texts.size, texts.y + DROP * texts.size
        self.middle = (self.top + self.bottom) / 2
        self.col_starts, self.col_ends = np.array(columns.extents).T
        self.line_heights = np.maximum.accumulate(mean_by(texts.line, self.middle, len(self)))
        self.is_value: Booleans = (texts.traits["number"] > 0) & (texts.traits["year"] == 0)
        shading = [Rule(y, fill.x0, fill.x1) for fill in typeset.shading for y in (fill.y0, fill.y1)]
        self.ruled_above = self.rules_between(self.line_heights, typeset.rules.across) >= 0
        self.shaded_above = self.rules_between(self.line_heights, shading) >= 0

    def __len__(self) -> int:
        return len(self.columns.lines)

    def ruled_sides(self) -> Ints:
        """For each phrase, how many of its two sides have a rule at its height."""
        ruled = np.zeros((len(self.columns) + 1, len(self)), int)
        for border, gutter in enumerate(self.columns.gutters, 1):
            for rule in gutter.rules:
                ruled[border, (rule.start < self.line_heights) & (self.line_heights < rule.end)] = 1
        sides: Ints = ruled[self.first, self.texts.line] + ruled[self.last + 1, self.texts.line]
        return sides

    def rules_between(self, heights: Floats, rules: Sequence[Rule]) -> Ints:
        """For each column, which of the rules crosses it above each height and under the last, or -1."""
        found = np.full((len(heights) + 1, len(self.columns)), -1)
        if rules:
            at, start, end = np.array(rules).T
            shared = np.minimum(end[:, np.newaxis], self.col_ends) - np.maximum(start[:, np.newaxis], self.col_starts)
            which, cols = np.nonzero(shared > COVERED * (self.col_ends - self.col_starts))
            found[np.searchsorted(heights, at[which]), cols] = which
        return found
