"""Gathers the lines of a table's body into rows: a line either starts a row or goes on with wrapped cells."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise

from clearcopy.layout.tables.columns import Columns, Entry
from clearcopy.layout.tables.fences import Fences, middle
from clearcopy.layout.tables.phrases import BULLET, Phrase

# Ems between baselines. Closer lines are staggered, as when one cell is centred beside a taller one.
STAGGERED = 0.8
# Ems between baselines. The lines of one cell are closer.
LOOSEST_WRAP = 1.65
# Ems by which the distance between rows must exceed that between lines, to tell them apart.
CLEARLY_MORE = 0.12
UNFINISHED = re.compile(r"(\w[-/]|[,&]|\b(and|or|of|the|for|to|in|with|by|on|from|de|et|und|der|y))$")

Row = list[Entry]


class Break(IntEnum):
    NONE = 0
    LIKELY = 1
    SURE = 2  # even between two rules of a ruled table


def body_rows(lines: list[Row], columns: Columns, fences: Fences) -> list[Row]:
    bands = [lines[:1]] if lines else []
    for above, line in pairwise(lines):
        if fences.between(middle(above), middle(line)):
            bands.append([])
        bands[-1].append(line)
    judge = _Judge(columns, _row_pitch(bands))
    is_ruled = len(bands) > (1 if any(gutter.rules for gutter in columns.gutters) else 2)
    rows: list[Row] = []
    for band in bands:
        parts, breaks = judge.rows(band)
        is_list = (
            len(parts) > 3
            and sum(len({entry.first for entry in part}) > 1 for part in parts) > 3
            and len(band) > len(lines) / 3
        )
        if is_ruled and Break.SURE not in breaks and not is_list:
            parts = [[entry for line in band for entry in line]]
        rows += parts
    return rows


def reads_on(upper: Phrase, lower: Phrase) -> bool:
    """Whether the words themselves show that one text goes on."""
    starts_small = lower.text[0].islower() or (lower.text[0] == "(" and not lower.is_number)
    return starts_small or bool(UNFINISHED.search(upper.text)) or upper.text.count("(") > upper.text.count(")")


def _row_pitch(bands: list[list[Row]]) -> float:
    """The usual least distance between two lines that are surely different rows."""
    pitches = sorted(
        middle(line) - middle(above)
        for band in bands
        for above, line in pairwise(band)
        if line[0].first == 0
        and len(line) > 1
        and not line[0].phrase.text[0].islower()
        and len(above) > 1
        and middle(line) - middle(above) > STAGGERED * line[0].phrase.size
    )
    return pitches[len(pitches) // 2] if pitches else 0.0


@dataclass(frozen=True)
class _Judge:
    columns: Columns
    pitch: float

    def rows(self, band: list[Row]) -> tuple[list[Row], list[Break]]:
        rows, breaks = [list(band[0])], []
        for at, line in enumerate(band[1:], 1):
            breaks.append(self._break(rows[-1], line, band[at + 1] if at + 1 < len(band) else []))
            if breaks[-1]:
                rows.append([])
            rows[-1] += line
        return rows, breaks

    def _break(self, row: Row, line: Row, following: Row) -> Break:
        size = max(entry.phrase.size for entry in line)
        distance = middle(line) - max(entry.phrase.middle for entry in row)
        latest = {entry.first: entry for entry in row}
        pairs = [(latest[entry.first], entry) for entry in line if entry.first in latest]
        texts = [(upper, lower) for upper, lower in pairs if not (upper.phrase.is_number and lower.phrase.is_number)]
        going_on = sum(self._reads_on(row, upper, lower) for upper, lower in texts)
        if len(texts) < len(pairs) and not all(
            UNFINISHED.search(upper.phrase.text) for upper, lower in pairs if (upper, lower) not in texts
        ):
            is_record = len(pairs) > 1 and not going_on and (bool(texts) or pairs[0][1].first == 0)
            return Break.SURE if is_record else Break.LIKELY
        if distance < STAGGERED * size:
            return Break.NONE
        if not pairs:
            return Break.LIKELY
        if distance > LOOSEST_WRAP * size and not (going_on == len(pairs) and distance < self.pitch):
            is_record = len(pairs) > 1 and not going_on and line[0].first == 0
            return Break.SURE if is_record else Break.LIKELY
        if 2 * going_on >= len(pairs) and not (len(pairs) > 1 and self._starts_record(row, line)):
            return Break.NONE
        return Break.NONE if self._wraps(row, line, following, pairs, distance) else Break.LIKELY

    def _reads_on(self, row: Row, upper: Entry, lower: Entry) -> bool:
        """A small letter means nothing in a column whose cells start with one."""
        opening = next(entry.phrase for entry in row if entry.first == upper.first)
        if opening.text[0].islower() and not self._is_full(upper, lower):
            return False
        return reads_on(upper.phrase, lower.phrase)

    def _starts_record(self, row: Row, line: Row) -> bool:
        label = next((entry for entry in reversed(row) if entry.first == 0), None)
        opening = next((entry for entry in row if entry.first == 0), None)
        if not (label and opening) or line[0].first:
            return False
        if opening.phrase.text[0].islower():
            return len(opening.phrase.words) == 1
        return not reads_on(label.phrase, line[0].phrase) and (
            label.phrase.y < max(entry.phrase.y for entry in row) - label.phrase.size / 2
            or not self._is_full(label, line[0])
        )

    def _wraps(self, row: Row, line: Row, following: Row, pairs: list[tuple[Entry, Entry]], distance: float) -> bool:
        upper, lower = pairs[0]
        size = lower.phrase.size
        if upper.phrase.is_bold != lower.phrase.is_bold or (upper.last != lower.last and lower.last > upper.last):
            return False
        if lower.first > 0:
            is_item = any(BULLET.match(entry.phrase.text) for entry in line)
            has_label = any(entry.first == 0 for entry in row)
            return is_item or (
                all(self._is_full(*pair) for pair in pairs)
                and (len(line) == len(pairs))
                and (has_label or len(line) == 1)
                and not (
                    len(line) > 1
                    and len(line) == len(self.columns) - 1
                    and distance > self.pitch - CLEARLY_MORE * size
                    and all(len(e.phrase.words) < 3 for e, _ in pairs)
                )
            )
        if upper.phrase.text.endswith(":") or not self._is_full(upper, lower):
            return False
        if distance < self.pitch - CLEARLY_MORE * size:
            return True
        if len(pairs) > 1 or distance > self.pitch + CLEARLY_MORE * size > size:
            return False
        indent = lower.phrase.x0 - upper.phrase.x0
        next_label = following[0].phrase if following and following[0].first == 0 else None
        if len(line) > 1:  # the values stand on a label's last line, or this is the first row under a heading
            return indent > -size / 4 and not (
                next_label and abs(next_label.x0 - lower.phrase.x0) < size / 4 and indent > size / 4
            )
        opens_next = next_label and (next_label.text[0].islower() or next_label.x0 > lower.phrase.x0 + size / 4)
        return indent > -size / 4 and not opens_next

    def _is_full(self, upper: Entry, lower: Entry) -> bool:
        """Whether the lower line's first word would not have fitted on the upper line."""
        word = lower.phrase.words[0]
        x0, x1 = self.columns.extents[upper.first][0], self.columns.extents[upper.last][1]
        used = upper.phrase.x1 - x0 if upper.first == 0 else upper.phrase.width
        return used + word[-1].x1 - word[0].x0 + upper.phrase.size / 2 > x1 - x0
