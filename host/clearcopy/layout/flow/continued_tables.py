"""Joins a table that goes on over the next page, and leaves out its repeated header."""

from collections.abc import Sequence
from dataclasses import replace

from clearcopy.language.labels import CONTINUED
from clearcopy.layout.tables.phrases import NUMBER, YEAR
from clearcopy.model.blocks import Block, CellBlock, Paragraph, TableBlock
from clearcopy.model.grids import Grid

# Characters. A longer paragraph is more than a remark that the table goes on.
LONGEST_REMARK = 250
# Of a table's width. Columns that white space parts move a little with their contents.
SAME_COLUMNS = 0.06
FEWEST_ROWS = 3


def with_tables_joined(blocks: Sequence[Block], in_margin: Sequence[bool]) -> list[Block]:
    """What stood between two parts comes after the whole."""
    joined: list[Block] = []
    open_at = None
    for block, is_marginal in zip(blocks, in_margin, strict=True):
        first = joined[open_at] if open_at is not None else None
        if (
            isinstance(block, TableBlock)
            and isinstance(first, TableBlock)
            and open_at is not None
            and _goes_on(first, block)
        ):
            joined[open_at] = _joined(first, block)
            continue
        if isinstance(block, TableBlock):
            open_at = len(joined)
        elif not (is_marginal or (isinstance(block, Paragraph) and _is_remark(block))):
            open_at = None
        joined.append(block)
    return joined


def _is_remark(paragraph: Paragraph) -> bool:
    text = "".join(run.text for run in paragraph.runs)
    return len(text) < LONGEST_REMARK and bool(CONTINUED.search(text))


def _goes_on(first: TableBlock, second: TableBlock) -> bool:
    edges, other_edges = _edges(first.grid), _edges(second.grid)
    if second.cells[0].spot.page != first.cells[-1].spot.page + 1 or len(edges) != len(other_edges):
        return False
    if _repeated_rows(first, second):
        return True
    if second.grid.cells[-1].row < FEWEST_ROWS:  # so few rows don't show where their columns part
        edges, other_edges = [first.grid.box.width], [second.grid.box.width]
    is_aligned = all(abs(a - b) < SAME_COLUMNS * first.grid.box.width for a, b in zip(edges, other_edges, strict=True))
    return is_aligned and not _has_own_header(first, second)


def _edges(grid: Grid) -> list[float]:
    """From the table's own left edge, since facing pages have different margins."""
    return [x for _, x in sorted({cell.col: cell.box.x0 - grid.box.x0 for cell in grid.cells}.items())]


def _repeated_rows(first: TableBlock, second: TableBlock) -> int:
    pairs = list(zip(first.grid.headings, second.grid.headings, strict=False))
    return next((at for at, (upper, lower) in enumerate(pairs) if upper != lower), len(pairs))


def _has_own_header(first: TableBlock, second: TableBlock) -> bool:
    header = [cell for cell in second.cells if cell.row < second.header_rows]
    texts = ["".join(run.text for run in cell.runs) for cell in header]
    if not header or _is_bold(header):
        return bool(header)
    has_values = any(NUMBER.fullmatch(text) and not YEAR.fullmatch(text) for text in texts)
    return not has_values and not _is_bold([cell for cell in first.cells if cell.row < first.header_rows])


def _is_bold(cells: list[CellBlock]) -> bool:
    runs = [run for cell in cells for run in cell.runs if run.text.strip()]
    return bool(runs) and all(run.look.bold for run in runs)


def _joined(first: TableBlock, second: TableBlock) -> TableBlock:
    left = min(first.first_col, second.first_col)
    height = max(cell.row + cell.rowspan for cell in first.cells)
    dropped = max(_repeated_rows(first, second) - second.first_row, 0)
    cells = [cell._replace(col=cell.col + first.first_col - left) for cell in first.cells]
    cells += [
        cell._replace(row=cell.row - dropped + height, col=cell.col + second.first_col - left)
        for cell in second.cells
        if cell.row >= dropped
    ]
    return replace(first, cells=_with_gaps_filled(cells), first_col=left)


def _with_gaps_filled(cells: list[CellBlock]) -> tuple[CellBlock, ...]:
    """A selection may take fewer columns from one page than from the other."""
    taken = {
        (cell.row + down, cell.col + across)
        for cell in cells
        for down in range(cell.rowspan)
        for across in range(cell.colspan)
    }
    spots = {cell.row + down: cell.spot for cell in cells for down in range(cell.rowspan)}
    width = max(col for _, col in taken) + 1
    gaps = [
        CellBlock(row, col, 1, 1, (), spot)
        for row, spot in spots.items()
        for col in range(width)
        if (row, col) not in taken
    ]
    return tuple(sorted(cells + gaps, key=lambda cell: (cell.row, cell.col)))
