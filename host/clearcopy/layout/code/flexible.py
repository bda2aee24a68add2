"""Counts the spaces in the flexible columns of TeX's `listings`, by setting each line again as it would.

Words keep their own width there. One that ends short of its last column is padded, which looks like spaces.
"""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from clearcopy.layout.lines.chars import Char

# Ems: a column in the fonts of each size, and a space in the usual typefaces.
COLUMN_WIDTHS, SPACE_WIDTHS = (0.45, 0.4625, 0.478), (0.25, 0.278, 0.333, 0.343, 0.354)
# Ems between two letters of a word, at most, and by which a word may be off its predicted place.
KERNING, OFF_PLACE = 0.035, 0.03
# The share of the words that must stand as predicted.
PREDICTED = 0.85
# Rows that are tried with each pair of widths.
SAMPLE = 8


class Flexible(NamedTuple):
    margin: float
    column: float
    space: float

    def spaces(self, chars: Sequence[Char]) -> tuple[list[int], list[float]]:
        """How many stand before each char, the first too, and how far each word is off its place, in ems."""
        counts: list[int] = []
        errors: list[float] = []
        column, reached = 0, 0.0
        for word in _words(chars):
            x, width = word[0].x0 - self.margin, word[-1].x1 - word[0].x0
            length = sum(len(char.text) for char in word)
            most = max(int(x / self.column) - column, 0)
            error, count, end = min(
                self._placed(count, column, reached, length, width, x)
                for count in {0, 1, *range(max(most - length, 0), most + 2)}
            )
            counts += [count] + [0] * (len(word) - 1)
            errors.append(error / word[0].size)
            column, reached = column + count + length, end if errors[-1] < OFF_PLACE else x + width
        return counts, errors

    def _placed(
        self, count: int, column: int, reached: float, length: int, width: float, x: float
    ) -> tuple[float, int, float]:
        start = max(reached + (self.space if column else 0), (column + count) * self.column) if count else reached
        end = max(start + width, (column + count + length) * self.column)
        return round(abs((start + end - width) / 2 - x), 2), count, end


def flexible_columns(rows: Sequence[Sequence[Char]], size: float) -> Flexible | None:
    """None unless the rows are set so."""
    sample = sorted(rows, key=len)[-SAMPLE:]
    outermost = _words(min(rows, key=lambda row: row[0].x0))[0]
    best, most = None, PREDICTED
    for column, space in product(COLUMN_WIDTHS, SPACE_WIDTHS):
        padding = max(len(outermost) * column * size - (outermost[-1].x1 - outermost[0].x0), 0)
        trial = Flexible(outermost[0].x0 - padding / 2, column * size, space * size)
        errors = [error for row in sample for error in trial.spaces(row)[1]]
        if (share := sum(error < OFF_PLACE for error in errors) / len(errors)) > most:
            best, most = trial, share
    return best


def _words(chars: Sequence[Char]) -> list[list[Char]]:
    words = [[chars[0]]]
    for left, right in pairwise(chars):
        if right.x0 - left.x1 > KERNING * left.size:
            words.append([])
        words[-1].append(right)
    return words
