"""Whether a line of a table starts a row or goes on with wrapped cells."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from clearcopy.language.characters import is_ideographic
from clearcopy.language.labels import BULLET
from clearcopy.language.sentences import UNFINISHED
from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.phrases import Phrase
from clearcopy.layout.tables.row_rules import middle

# Ems between baselines. Closer lines are staggered, as when one cell is centred beside a taller one.
STAGGERED = 0.8
# Ems between baselines. The lines of one cell are closer.
LOOSEST_WRAP = 1.65
# Ems by which the distance between rows must exceed that between lines, to tell them apart.
CLEARLY_MORE = 0.12
# Ems. A smaller step to the right is a letter's side bearing, or the noise of a scan.
INDENT = 0.25
# Ems. Nobody wraps text in a column as narrow as its short entries make it seem.
NARROWEST_MEASURE = 5

TableRow = list[Entry]


class RowBreak(Enum):
    NONE = auto()
    LIKELY = auto()
    SPACED = auto()  # a label and more, after a blank line
    RECORD = auto()  # a label and numbers, under a label and numbers


class Pair(NamedTuple):
    """The latest line of a cell, and the line under it."""

    upper: Entry
    lower: Entry

    @property
    def is_numbers(self) -> bool:
        upper, lower = self.upper.phrase, self.lower.phrase
        return upper.is_number and lower.is_number and not UNFINISHED.search(upper.text)


def reads_on(upper: Phrase, lower: Phrase) -> bool:
    """Whether the words themselves show that one text goes on."""
    starts_small = lower.text[0].islower() or (lower.text[0] == "(" and not lower.is_number)
    return starts_small or bool(UNFINISHED.search(upper.text)) or upper.text.count("(") > upper.text.count(")")


def is_full(upper: Phrase, lower: Phrase, extent: tuple[float, float]) -> bool:
    """Whether the lower line's first word would not have fitted on the upper line."""
    word = lower.chars[:1] if is_ideographic(lower.text) else lower.words[0]
    start, end = extent
    used = upper.x1 - start if upper.x0 - start < end - upper.x1 - upper.size else upper.width
    return used + word[-1].x1 - word[0].x0 + upper.size / 2 > max(end - start, NARROWEST_MEASURE * upper.size)


@dataclass(frozen=True)
class NextLine:
    """From the row so far to the next line."""

    row: TableRow
    line: TableRow
    following: TableRow  # empty before a rule
    columns: Columns
    pitch: float  # the usual distance from a row's last line to the next row's first

    def verdict(self) -> RowBreak:
        if any(pair.is_numbers for pair in self._pairs):
            return RowBreak.RECORD if self._is_record() else RowBreak.LIKELY
        if self._distance < STAGGERED * self._size:
            return RowBreak.NONE
        if not self._pairs or (is_staggered(self.line, self.following) and self._has_values_above(self.following)):
            return RowBreak.LIKELY
        going_on = sum(map(self._reads_on, self._pairs))
        if self._distance > LOOSEST_WRAP * self._size and not self._is_tighter_than_rows():
            return RowBreak.SPACED if len(self._pairs) > 1 and not going_on and self._has_label else RowBreak.LIKELY
        if 2 * going_on >= len(self._pairs) and not self._has_new_label():
            return RowBreak.NONE
        wraps = self._label_wraps() if self._pairs[0].lower.first == 0 else self._others_wrap()
        return RowBreak.NONE if wraps else RowBreak.LIKELY

    @cached_property
    def _pairs(self) -> list[Pair]:
        latest = {entry.first: entry for entry in self.row}
        return [Pair(latest[entry.first], entry) for entry in self.line if entry.first in latest]

    @cached_property
    def _size(self) -> float:
        return max(entry.phrase.size for entry in self.line)

    @cached_property
    def _distance(self) -> float:
        return middle(self.line) - max(entry.phrase.middle for entry in self.row)

    @property
    def _has_label(self) -> bool:
        return self.line[0].first == 0

    def _is_tighter_than_rows(self) -> bool:
        return self._distance < self.pitch - CLEARLY_MORE * self._size

    def _has_values_above(self, line: TableRow) -> bool:
        return not {e.first for e in self.row if e.phrase.is_number}.isdisjoint(e.first for e in line)

    def _is_record(self) -> bool:
        labels = [pair for pair in self._pairs if not pair.is_numbers or pair.lower.first == 0]
        return len(self._pairs) > 1 and bool(labels) and not any(map(self._reads_on, labels))

    def _opening(self, col: int) -> Phrase:
        return next(entry.phrase for entry in self.row if entry.first == col)

    def _is_full(self, pair: Pair) -> bool:
        extent = self.columns.extents[pair.upper.first][0], self.columns.extents[pair.upper.last][1]
        return is_full(pair.upper.phrase, pair.lower.phrase, extent)

    def _reads_on(self, pair: Pair) -> bool:
        """A small letter means little in a column whose cells start with one."""
        is_telling = not self._opening(pair.upper.first).text[0].islower() or self._is_full(pair)
        return is_telling and reads_on(pair.upper.phrase, pair.lower.phrase)

    def _has_new_label(self) -> bool:
        label = self._pairs[0]
        if len(self._pairs) < 2 or label.lower.first:
            return False
        if self._opening(0).text[0].islower():
            return not self._is_tighter_than_rows()
        has_ended = label.upper.phrase.y < max(entry.phrase.y for entry in self.row) - self._size / 2
        return not reads_on(label.upper.phrase, label.lower.phrase) and (
            has_ended or not self._is_full(label) or (self.pitch > 0 and not self._is_tighter_than_rows())
        )

    def _others_wrap(self) -> bool:
        """For a line with no label."""
        if any(BULLET.match(entry.phrase.text) for entry in self.line):
            return True
        if len(self.line) > len(self._pairs) or any(u.phrase.is_bold != low.phrase.is_bold for u, low in self._pairs):
            return False
        fills_row = len(self.line) > 1 and len(self.line) == len(self.columns) - 1
        if self._is_tighter_than_rows() or not (fills_row or self.line[0].last > self._pairs[0].upper.last):
            return True
        return all(self._is_full(pair) and len(pair.upper.phrase.words) > 2 for pair in self._pairs)

    def _label_wraps(self) -> bool:
        upper, lower = self._pairs[0].upper.phrase, self._pairs[0].lower.phrase
        if upper.is_bold != lower.is_bold or upper.text.endswith(":") or not self._is_full(self._pairs[0]):
            return False
        is_centred = (
            abs(upper.centre - lower.centre) < INDENT * lower.size or abs(upper.x1 - lower.x1) < INDENT * lower.size
        )
        if _indent(self._opening(0), lower) < 0 and not is_centred:
            return False
        if self._is_tighter_than_rows():
            return True
        if len(self._pairs) > 1 or self._distance > self.pitch + CLEARLY_MORE * self._size > self._size:
            return False
        after = self.following[0].phrase if self.following and self.following[0].first == 0 else None
        if len(self.line) > 1:  # the values stand on the label's last line, or this is the first row under a heading
            return not after or (_indent(upper, after) <= 0 and _indent(lower, after) <= 0)
        return not (after and (after.text[0].islower() or _indent(lower, after) > 0))


def _indent(upper: Phrase, lower: Phrase) -> int:
    shift = (lower.x0 - upper.x0) / lower.size
    return (shift > INDENT) - (shift < -INDENT)


def is_staggered(upper: TableRow, lower: TableRow) -> bool:
    return bool(lower) and middle(lower) - middle(upper) < STAGGERED * upper[0].phrase.size
