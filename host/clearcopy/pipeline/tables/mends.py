"""Lays a page out again with the lines that the user gave its tables."""

from collections.abc import Sequence, Set
from dataclasses import replace

from clearcopy.layout.flow.blocks import PageSelection
from clearcopy.layout.page import Layout, lay_out
from clearcopy.layout.tables.mended_grid import mended_grid
from clearcopy.layout.tables.user_lines import grid_lines, with_columns
from clearcopy.messages.table_cautions import columns_missed
from clearcopy.model.grid_lines import TableMend, turned_point
from clearcopy.model.grids import Grid
from clearcopy.model.page import Page


def with_mends(part: PageSelection, mends: Sequence[TableMend]) -> PageSelection:
    """What a table takes in is selected, if all of the table was."""
    layout, chosen = part
    page, hints = layout.page, layout.hints
    for mend in mends:
        if mend.lines.page != page.number or not (found := _meant(page, hints.tables, mend)):
            continue
        # A table that was found in two parts becomes one when the edge of one is dragged over the other.
        frame, angle = mend.lines.frame, mend.lines.angle
        others = [
            each for each in hints.tables if each is not found and not frame.holds(turned_point(each.box.centre, angle))
        ]
        hints = replace(hints, tables=tuple(others))
        grid = mended_grid(page, found, mend.lines, hints.taken)
        hints = replace(hints, tables=(*others, grid))
        if chosen is not None and all(
            index in chosen or not page.glyphs[index].text.strip() for index in glyphs_in(found)
        ):
            chosen = {*chosen, *glyphs_in(grid)}
    return part if hints is layout.hints else (lay_out(page, hints), chosen)


def with_given_columns(layout: Layout, columns: Sequence[float]) -> PageSelection:
    """For each of its tables that any of the lines crosses."""
    page, mends = layout.page, []
    for grid in layout.hints.tables if columns else ():
        if lines := with_columns(page, grid, columns):
            mends.append(TableMend(lines.frame, lines))
    if columns and len(mends) < len(layout.hints.tables):
        layout = replace(layout, page=replace(page, cautions=(*page.cautions, columns_missed(page.number))))
    return with_mends((layout, None), mends)


def glyphs_in(grid: Grid) -> Set[int]:
    return {index for cell in grid.cells for index in cell.glyphs}


def _meant(page: Page, grids: Sequence[Grid], mend: TableMend) -> Grid | None:
    shared = {grid: grid_lines(page, grid).frame.overlap(mend.found).area for grid in grids}
    return max((grid for grid in grids if shared[grid]), key=shared.__getitem__, default=None)
