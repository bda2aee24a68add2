"""From a table's block to the record that the library gives."""

import math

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
        confidence=math.floor(table.grid.confidence * 1000 + 1e-6) / 1000,  # a doubtful one stays so
        cells=cells,
        header_rows=table.header_rows,
        csv=to_delimited(rows_of(cells), ","),
        html=to_html([table]),
        markdown=to_markdown([table]),
        columns=table.parts[0].lines.columns_on_page if table.parts else (),
    )


def _cell(cell: blocks.CellBlock) -> Cell:
    text, doubts = to_text([blocks.Paragraph(cell.runs)])
    page, box = cell.spot.page, _rounded(cell.spot.box)
    return Cell(cell.row, cell.col, cell.rowspan, cell.colspan, text, page, box, doubts, cell.indent)


def _rounded(box: Box) -> Box:
    return Box(*(round(edge, 2) for edge in box))
