"""Checks the tables of one copy, and tells the user what is in doubt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from clearcopy.layout.flow.blocks import PageSelection
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.layout.tables.user_lines import grid_lines, upright_cell
from clearcopy.messages import table_cautions
from clearcopy.model.blocks import Block, CellBlock, PageBox, Run, TableBlock
from clearcopy.model.grid_lines import CopiedCell, CopiedGrid, TableMend
from clearcopy.model.grids import DOUBTFUL_GRID, Grid, GridCell
from clearcopy.pipeline.tables.cell_texts import cell_text
from clearcopy.pipeline.tables.mends import glyphs_in, with_mends
from clearcopy.pipeline.tables.verdict import TablePart, TableVerdict, verdict_on


class TableAudit:
    """Its pages go through `noting` on their way into the flow, and its blocks through `checked` on their way out."""

    def __init__(self, mends: Sequence[TableMend] = ()) -> None:
        self._mends = mends
        self._parts: dict[PageBox, TablePart] = {}  # by each of their cells
        self._unsure_pages: set[int] = set()
        self._crowded_pages: set[int] = set()
        self._sum_warnings: list[str] = []

    @property
    def warnings(self) -> list[str]:
        crowded, unsure = sorted(self._crowded_pages), sorted(self._unsure_pages - self._crowded_pages)
        warnings = [table_cautions.crowded(crowded)] if crowded else []
        return warnings + ([table_cautions.unsure(unsure)] if unsure else []) + self._sum_warnings

    def noting(self, parts: Iterable[PageSelection]) -> Iterator[PageSelection]:
        for layout, chosen in (with_mends(part, self._mends) for part in parts):
            stanzas: dict[Grid, dict[GridCell, list[Stanza]]] = defaultdict(lambda: defaultdict(list))
            for stanza in layout.stanzas if layout.hints.tables else ():
                if stanza.cell:
                    stanzas[stanza.cell[0]][stanza.cell[1]].append(stanza)
            for grid, cells in stanzas.items():
                if chosen is None or not chosen.isdisjoint(glyphs_in(grid)):
                    texts = {cell: cell_text(layout.page, own) for cell, own in cells.items()}
                    part = TablePart(grid, grid_lines(layout.page, grid), texts)
                    self._parts |= {PageBox(layout.page.number, cell.box): part for cell in grid.cells}
            yield layout, chosen

    def checked(self, blocks: Iterable[Block]) -> list[Block]:
        return [self._checked(block) if isinstance(block, TableBlock) else block for block in blocks]

    def _checked(self, table: TableBlock) -> TableBlock:
        parts = list({part.grid: part for cell in table.cells if (part := self._parts.get(cell.spot))}.values())
        if not parts:
            return table
        verdict = verdict_on(parts)
        notes = self._pointers(table, verdict)
        cells = tuple(_with_doubts_settled(cell, verdict.digits.confirmed, notes) for cell in table.cells)
        copied = []
        for part, confidence in zip(parts, verdict.confidences, strict=True):
            own = [cell for cell in cells if self._parts.get(cell.spot) is part]
            shown = tuple(_as_copied(cell, table.header_rows, part, verdict) for cell in own)
            copied.append(CopiedGrid(part.lines, shown, confidence < DOUBTFUL_GRID))
            if copied[-1].is_doubtful:
                is_crowded = any(cell.is_crowded for cell in shown)
                (self._crowded_pages if is_crowded else self._unsure_pages).add(part.lines.page)
        grid = replace(table.grid, confidence=min(verdict.confidences))
        return replace(table, cells=cells, grid=grid, parts=tuple(copied))

    def _pointers(self, table: TableBlock, verdict: TableVerdict) -> dict[PageBox, str]:
        """Warns of the sums that fail in what was selected. Gives the warning for each digit that one points at."""
        selected = {cell.spot: cell for cell in reversed(table.cells) if cell.runs}
        notes = {}
        for digit, fitting in verdict.digits.suspects.items():
            if cell := selected.get(verdict.spots[digit.place]):
                notes[digit.spot] = table_cautions.suspect_digit(
                    cell.spot.page, cell.row, cell.col, digit.read, fitting
                )
        totals = (selected.get(verdict.spots[place]) for place in verdict.digits.failed_totals)
        self._sum_warnings += notes.values()
        self._sum_warnings += [table_cautions.failed_total(c.spot.page, c.row, c.col) for c in totals if c][:1]
        self._sum_warnings += [table_cautions.mixed_marks(table.start.page)] * verdict.digits.has_mixed_marks
        return notes


def _with_doubts_settled(cell: CellBlock, confirmed: set[PageBox], notes: Mapping[PageBox, str]) -> CellBlock:
    """A digit's note goes to the doubts that it touches too, since they become one."""
    spots = {run.doubt: PageBox(run.doubt.page, run.doubt.box) for run in cell.runs if run.doubt}
    if not spots:
        return cell
    left = (run._replace(doubt=None) if run.doubt and spots[run.doubt] in confirmed else run for run in cell.runs)
    runs: list[Run] = []
    for _, group in groupby(left, key=lambda run: bool(run.doubt)):
        stretch = list(group)
        note = max(notes.get(spots[run.doubt], "") if run.doubt else "" for run in stretch)
        runs += [run._replace(doubt=replace(run.doubt, note=note)) if run.doubt else run for run in stretch]
    return cell._replace(runs=tuple(runs))


def _as_copied(cell: CellBlock, header_rows: int, part: TablePart, verdict: TableVerdict) -> CopiedCell:
    text, box = "".join(run.text for run in cell.runs), upright_cell(cell.spot.box, part.lines.angle)
    is_crowded = bool(text) and cell.spot in verdict.crowded
    return CopiedCell(cell.row, cell.col, cell.rowspan, cell.colspan, text, box, cell.row < header_rows, is_crowded)
