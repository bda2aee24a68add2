"""Gathers the lines of a table's body into rows, by its rules or else by its text."""

from itertools import pairwise
from statistics import median_low

from clearcopy.layout.tables.columns import Columns
from clearcopy.layout.tables.row_rules import RowRules, middle
from clearcopy.layout.tables.wrapped_cells import STAGGERED, NextLine, RowBreak, TableRow

# With more bands than this between its rules, a table is ruled row by row, and a blank line only parts paragraphs.
FEW_BANDS = 4
# A band that is a third of the table and has more labelled rows than this is no single row.
FEW_ROWS = 3

Band = list[TableRow]


def body_rows(lines: list[TableRow], columns: Columns, row_rules: RowRules) -> list[TableRow]:
    bands = [lines[:1]] if lines else []
    for above, line in pairwise(lines):
        if row_rules.between(middle(above), middle(line)):
            bands.append([])
        bands[-1].append(line)
    pitch = _row_pitch(bands)
    by_text = [_rows_by_text(band, columns, pitch) for band in bands]
    counts = [count for parts, _ in by_text if (count := sum(map(_is_labelled, parts)))]
    has_lattice = any(gutter.rules for gutter in columns.gutters) and bool(row_rules.all)
    is_ruled = has_lattice or (len(bands) > 2 and 2 * counts.count(1) > len(counts))
    decisive = {RowBreak.RECORD} if len(bands) > FEW_BANDS else {RowBreak.RECORD, RowBreak.SPACED}
    rows: list[TableRow] = []
    for band, (parts, breaks) in zip(bands, by_text, strict=True):
        is_long = 3 * len(band) > len(lines) and sum(map(_is_labelled, parts)) > FEW_ROWS
        is_one_row = is_ruled and decisive.isdisjoint(breaks) and not is_long
        rows += [[entry for line in band for entry in line]] if is_one_row else parts
    return rows


def _rows_by_text(band: Band, columns: Columns, pitch: float) -> tuple[list[TableRow], set[RowBreak]]:
    rows, breaks = [list(band[0])], set()
    for line, following in pairwise([*band[1:], []]):
        verdict = NextLine(rows[-1], line, following, columns, pitch).verdict()
        breaks.add(verdict)
        if verdict is not RowBreak.NONE:
            rows.append([])
        rows[-1] += line
    return rows, breaks


def _is_labelled(row: TableRow) -> bool:
    cols = {entry.first for entry in row}
    return 0 in cols and len(cols) > 1


def _row_pitch(bands: list[Band]) -> float:
    """The usual distance from one line to the next, where that looks like the start of a row."""
    pitches = [
        distance
        for band in bands
        for above, line in pairwise(band)
        if _is_labelled(line)
        and not line[0].phrase.text[0].islower()
        and (distance := middle(line) - middle(above)) > STAGGERED * line[0].phrase.size
    ]
    return median_low(pitches) if pitches else 0.0
