"""An Excel workbook, with a sheet for each table."""

import io
from collections import Counter
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from clearcopy.export.tables.numbers import Number, numbers_in
from clearcopy.export.tables.signs import certain_signs
from clearcopy.language.characters import reads_right_to_left
from clearcopy.model.table import Cell, Table

DOUBTFUL = PatternFill("solid", fgColor="FFF2A8")
# Characters. Longer text wraps.
NARROWEST_COLUMN, WIDEST_COLUMN = 6, 60
# Characters that a spreadsheet moves a text by, for each level.
INDENT_WIDTH = 2


def to_xlsx(tables: Sequence[Table]) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    on_page: Counter[int] = Counter()
    for table in tables:
        on_page[table.page] += 1
        _fill(workbook.create_sheet(f"Page {table.page} table {on_page[table.page]}"), table)
    written = io.BytesIO()
    workbook.save(written)
    return written.getvalue()


def _fill(sheet: Worksheet, table: Table) -> None:
    numbers = _numbers(table)
    widths: Counter[int] = Counter()
    for cell in table.cells:
        row, col = cell.row + 1, cell.col + 1
        if cell.text and isinstance(place := sheet.cell(row, col), SheetCell):
            _write(place, cell, numbers.get((cell.row, cell.col)), is_heading=cell.row < table.header_rows)
        if cell.rowspan * cell.colspan > 1:
            sheet.merge_cells(None, row, col, row + cell.rowspan - 1, col + cell.colspan - 1)
        if cell.colspan == 1:
            widths[col] = max(widths[col], len(cell.text) + 2 + INDENT_WIDTH * cell.indent, NARROWEST_COLUMN)
    for col, width in widths.items():
        sheet.column_dimensions[get_column_letter(col)].width = min(width, WIDEST_COLUMN)


def _numbers(table: Table) -> dict[tuple[int, int], Number | None]:
    """Of the body, by row and column."""
    rows = table.rows
    marked = certain_signs(rows, table.header_rows)
    for (row, col), amount in marked.items():
        rows[row][col] = amount.bare
    columns = numbers_in(list(zip(*rows[table.header_rows :], strict=True)))
    return {
        (row, col): marked[row, col].number(number) if number and (row, col) in marked else number
        for col, column in enumerate(columns)
        for row, number in enumerate(column, table.header_rows)
    }


def _write(place: SheetCell, cell: Cell, number: Number | None, is_heading: bool) -> None:
    if number:
        place.value, place.number_format = number
    else:
        place.value = ILLEGAL_CHARACTERS_RE.sub("", cell.text)
        # The text format keeps it from becoming a formula even when the cell is edited.
        place.data_type, place.number_format = "s", "@"
    wraps = "\n" in cell.text or len(cell.text) > WIDEST_COLUMN
    # An indent counts only from a side that is named.
    side = None if not cell.indent else "right" if reads_right_to_left(cell.text) else "left"
    place.alignment = Alignment(horizontal=side, vertical="top", wrap_text=wraps, indent=cell.indent)
    if is_heading:
        place.font = Font(bold=True)
    if cell.doubts:
        place.fill = DOUBTFUL
