"""From a table's block to the record that the library gives."""

from clearcopy.export.html import to_html
from clearcopy.export.markdown import to_markdown
from clearcopy.export.tables.delimited import to_delimited
from clearcopy.export.text import to_text
from clearcopy.model import blocks
from clearcopy.model.geometry import Box
from clearcopy.model.table import Cell, Table, rows_of


def to_record(table: blocks.TableBlock) -> Table:
    cells = tuple(_cell(cell) for cell in table.cells)
    return Table(
        page=cells[0].page,
        box=_rounded(table.grid.box),
        confidence=round(table.grid.confidence, 3),
        cells=cells,
        header_rows=table.header_rows,
        csv=to_delimited(rows_of(cells), ","),
        html=to_html([table]),
        markdown=to_markdown([table]),
    )


def _cell(cell: blocks.CellBlock) -> Cell:
    text, doubts = to_text([blocks.Paragraph(cell.runs)])
    return Cell(cell.row, cell.col, cell.rowspan, cell.colspan, text, cell.spot.page, _rounded(cell.spot.box), doubts)


def _rounded(box: Box) -> Box:
    return Box(*(round(edge, 2) for edge in box))
