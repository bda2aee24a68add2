"""Whether a table can be relied on, by its cells and its sums."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clearcopy.export.tables.arithmetic.reckoning import Reckoning, reckoning_of
from clearcopy.export.tables.arithmetic.sums import RowCol
from clearcopy.model.blocks import PageBox
from clearcopy.model.grid_lines import GridLines
from clearcopy.model.grids import DOUBTFUL_GRID, Grid, GridCell
from clearcopy.pipeline.tables.cell_texts import CellText
from clearcopy.pipeline.tables.crowded_cells import crowded_cells
from clearcopy.pipeline.tables.digits import DigitFindings, as_digits, digit_findings

# The confidence of a grid whose sums hold, which say nothing of its headings, and of one with two amounts in a cell.
CONFIRMED, CROWDED = 0.7, 0.2
# The share of a grid's rows with amounts that its sums must cover. A subtotal of two rows says little of forty.
COVERED = 2 / 3


class TablePart(NamedTuple):
    """What there is of a table on one page."""

    grid: Grid
    lines: GridLines
    texts: Mapping[GridCell, CellText]


class TableVerdict(NamedTuple):
    confidences: list[float]  # of each part
    crowded: set[PageBox]
    digits: DigitFindings
    spots: Mapping[RowCol, PageBox]  # of the cells that the findings name


def verdict_on(parts: Sequence[TablePart]) -> TableVerdict:
    cells: dict[RowCol, CellText] = {}
    spots: dict[RowCol, PageBox] = {}
    extents: list[range] = []
    for part in parts:
        top = extents[-1].stop if extents else 0
        repeated = part.grid.header_rows if extents and part.grid.headings == parts[0].grid.headings else 0
        extents.append(range(top, top + max(cell.row + cell.rowspan for cell in part.grid.cells)))
        for cell, text in part.texts.items():
            if cell.row >= repeated:
                place = top + cell.row, cell.col
                cells[place], spots[place] = text, PageBox(part.lines.page, cell.box)
    crowded = crowded_cells({place: cell.text for place, cell in cells.items()})
    is_recognised = any(cell.is_recognised for cell in cells.values())
    is_in_doubt = any(part.grid.is_doubtful for part in parts) or any(cell.doubts for cell in cells.values())
    reckoning = Reckoning([], {}, set())
    if crowded or is_recognised or is_in_doubt:
        texts = {place: as_digits(cell) for place, cell in cells.items()}
        reckoning = reckoning_of(texts, parts[0].grid.header_rows, is_recognised=is_recognised)
    crowded -= {term.place for each in reckoning.held for term in each.terms}  # 98 452 is one number if it adds up
    confidences = [_confidence(part.grid, rows, crowded, reckoning) for part, rows in zip(parts, extents, strict=True)]
    return TableVerdict(confidences, {spots[place] for place in crowded}, digit_findings(reckoning, cells), spots)


def _confidence(grid: Grid, rows: range, crowded: set[RowCol], reckoning: Reckoning) -> float:
    if any(row in rows for row, _ in crowded):
        return min(grid.confidence, CROWDED)
    with_amounts = {row for row, _ in reckoning.amounts if row in rows[grid.header_rows :]}
    covered = {term.place[0] for each in reckoning.held for term in each.terms} & with_amounts
    is_confirmed = covered and len(covered) >= COVERED * len(with_amounts)
    return CONFIRMED if is_confirmed and grid.confidence < DOUBTFUL_GRID else grid.confidence
