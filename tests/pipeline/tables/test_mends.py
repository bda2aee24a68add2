"""In these tables the columns' lines are at 68, 216, 296, 376 and 456, and the rows' at 200, 218 and so on."""

from dataclasses import replace

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.export.table_record import to_record
from clearcopy.layout.tables.user_lines import grid_lines, with_columns
from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import TableMend
from clearcopy.pipeline.jobs import mending
from clearcopy.pipeline.jobs.area import read_table
from clearcopy.pipeline.reader import Reader

from tests.factory import glyphs, tables
from tests.factory.accounts import audited, known_grid
from tests.factory.tables import FARES

SPANNING = [
    ["Route", "Single fare for each passenger", "<", "Bicycle"],
    ["", "Adult", "Child", ""],
    ["North quay", "12.50", "6.25", "3.00 4.00"],
    ["All the routes to the outer islands, in summer only", "<", "<", "<"],
    ["Seal island", "24.75", "12.40", "5.00 6.00"],
]


def mended(page, grid, chosen=None, **changes):
    found = grid_lines(page, grid)
    lines = replace(found, **{axis: tuple(sorted(change(getattr(found, axis)))) for axis, change in changes.items()})
    return audited((page, grid), chosen=chosen, mends=[TableMend(found.frame, lines)])[0]


def table_after(texts, header_rows=1, **changes):
    (table,) = mended(*known_grid(texts, 0.3, header_rows), **changes)
    return to_record(table)


def adding(*places):
    return lambda lines: (*lines, *places)


def removing(place, *instead):
    return lambda lines: (*(line for line in lines if line != place), *instead)


def spans(table):
    return {cell.text[:6]: cell.colspan for cell in table.cells if cell.colspan > 1}


def test_a_new_line_parts_amounts_and_leaves_the_spans_that_were_right():
    table = table_after(SPANNING, 2, columns=adding(401.5))
    assert table.rows[2] == ["North quay", "12.50", "6.25", "3.00", "4.00"]
    assert spans(table) == {"Single": 2, "All th": 5, "Bicycl": 2}
    assert (table.header_rows, table.doubtful) == (2, False)


def test_a_line_that_is_moved_between_two_words_splits_a_span():
    rows = [["Route", "Adult Child", "<"], ["North quay", "1.5", "6.25"]]
    assert table_after(rows, columns=removing(296, 246.5)).rows[0] == ["Route", "Adult", "Child"]


def test_text_that_overflows_stays_behind_a_line_that_was_not_touched():
    rows = [["Route", "Adult", "Child"], ["North quay, by the old customs house", "", "6.25 7.25"]]
    assert table_after(rows, columns=adding(321.5)).rows[1] == [rows[1][0], "", "6.25", "7.25"]


def test_a_line_through_an_amount_does_not_cut_it_but_parts_two_that_touch():
    rows = [["Item", "Sum"], ["Pump", "1,295.60"], ["Valve", "12.50830.25"]]
    assert table_after(rows, columns=adding(245)).rows[1:] == [["Pump", "1,295.60", ""], ["Valve", "12.50", "830.25"]]


def test_removing_a_row_line_joins_a_wrapped_description_to_its_row():
    rows = [["Item", "Count", "Sum"], ["Pump with", "2", "12.50"], ["spare seals", "<", "<"]]
    label, *amounts = table_after(rows, rows=removing(236)).rows[1]
    assert (label.split(), amounts) == (["Pump", "with", "spare", "seals"], ["2", "12.50"])


def test_an_edge_takes_in_a_missed_row_even_if_only_the_table_was_selected():
    total = glyphs.line("Total", 72, 248) + glyphs.line("12.50", 220, 248)
    page, grid = known_grid([row[:2] for row in FARES[:2]], others=total)
    (table,) = mended(page, grid, set(range(len(total), len(page.glyphs))), rows=adding(254))
    assert to_record(table).rows[-1] == ["Total", "12.50"]


def test_what_an_edge_leaves_out_becomes_text():
    blocks = mended(*known_grid([["Fares in summer", "<"], *(row[:2] for row in FARES)]), rows=removing(200))
    assert to_passage(blocks).html.startswith("<p>Fares in summer</p>\n<table")


@pytest.mark.parametrize("angle", [0, 1.5, 90, 270])
def test_lines_follow_a_table_that_is_skewed_or_turned(angle):
    layout = tables.laid_out(glyphs.turned(tables.set_rows(FARES), angle))
    page, (grid,) = layout.page, layout.hints.tables
    (table,) = mended(page, grid, columns=lambda lines: lines[:2] + lines[3:])
    assert to_record(table).rows == [[route, f"{adult} {child}", bicycle] for route, adult, child, bicycle in FARES]
    lines = grid_lines(page, grid)
    assert with_columns(page, grid, map(round, lines.columns_on_page)) == lines


def test_a_table_that_reads_from_the_right_keeps_its_order():
    page, grid = known_grid([row[:3] for row in FARES[:2]])
    cells = sorted(cell._replace(col=2 - cell.col) for cell in grid.cells)
    (table,) = mended(page, replace(grid, cells=tuple(cells), right_to_left=True), columns=adding(180))
    assert to_record(table).rows[1] == ["6.25", "12.50", "", "North quay"]


def test_a_rectangle_on_a_scan_takes_in_a_row_that_it_missed_even_in_a_new_worker():
    scan, area = tables.scanned(tables.pdf(FARES, ruled=False, prose=False)), [(1, Box(60, 195, 470, 290))]
    found = read_table(Reader(scan), area).grids[0].lines
    mend = TableMend(found.frame, replace(found, rows=(*found.rows, 310)))
    assert mending.mended(Reader(scan), [mend], None, read_table, area).text == tables.as_tsv(FARES)
