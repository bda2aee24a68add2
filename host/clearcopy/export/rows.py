"""A table for the formats that have neither spanning cells nor line breaks in a cell."""

from clearcopy.model.blocks import Run, TableBlock


def rows_of_runs(table: TableBlock) -> list[list[list[Run]]]:
    """A spanning cell's text is in its first place, and its other places are empty."""
    width = max(cell.col + cell.colspan for cell in table.cells)
    height = max(cell.row + cell.rowspan for cell in table.cells)
    rows: list[list[list[Run]]] = [[[] for _ in range(width)] for _ in range(height)]
    for cell in table.cells:
        rows[cell.row][cell.col] = [run._replace(text=run.text.replace("\n", " "), printed="") for run in cell.runs]
    return rows
