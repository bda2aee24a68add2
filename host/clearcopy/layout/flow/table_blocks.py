"""Turns what is selected of a table into a block."""

from collections import defaultdict

from clearcopy.layout.flow.hyphens import Vocabulary
from clearcopy.layout.flow.label_indents import label_indents
from clearcopy.layout.flow.runs import Excerpt, marker_and_runs
from clearcopy.model.blocks import CellBlock, PageBox, Run, TableBlock
from clearcopy.model.grids import Grid, GridCell


def table_of(grid: Grid, excerpts: list[Excerpt], vocabulary: Vocabulary) -> TableBlock:
    """The smallest rectangle of cells that holds the excerpts. Cells in it that weren't selected come empty."""
    selected: dict[GridCell, list[Run]] = defaultdict(list)
    for excerpt in excerpts:
        if excerpt.stanza.cell:
            runs = selected[excerpt.stanza.cell[1]]
            marker, text = marker_and_runs([excerpt], vocabulary)
            runs += [Run("\n")] * bool(runs) + marker + [Run(" ")] * bool(marker) + text
    top, bottom = min(cell.row for cell in selected), max(cell.row + cell.rowspan for cell in selected)
    left, right = min(cell.col for cell in selected), max(cell.col + cell.colspan for cell in selected)
    page, indents = excerpts[0].page.number, label_indents(excerpts[0].page, grid)
    cells = []
    for cell in grid.cells:
        rows = range(max(cell.row, top), min(cell.row + cell.rowspan, bottom))
        cols = range(max(cell.col, left), min(cell.col + cell.colspan, right))
        if rows and cols:
            place = (rows.start - top, cols.start - left, len(rows), len(cols))
            indent = indents.get(cell, 0) if cell in selected else 0
            cells.append(CellBlock(*place, tuple(selected.get(cell, ())), PageBox(page, cell.box), indent))
    return TableBlock(
        tuple(cells), max(min(grid.header_rows, bottom) - top, 0), PageBox(page, grid.box), grid, top, left
    )
