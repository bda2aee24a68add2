import io
import re
from dataclasses import replace

import openpyxl
import pytest
from clearcopy.export.table_record import to_record
from clearcopy.export.tables.xlsx import to_xlsx

from tests.factory.accounts import audited, known_grid


def record_of(page, grid):
    return to_record(audited((page, grid))[0][0])


def sheet_of(record):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx([record]))).worksheets[0]


def cells_of(heading, amounts, last):
    rows = [["Item", heading], *(["Item", amount] for amount in amounts[:-1]), [last, amounts[-1]]]
    return sheet_of(record_of(*known_grid(rows)))["B"][1:]


@pytest.mark.parametrize(
    ("heading", "amounts", "last", "values"),
    [
        ("百万円", ["△747", "1,204", "△1,310"], "Item", [-747, 1204, -1310]),
        ("Change", ["△747", "1,204", "457"], "Total", [-747, 1204, 457]),
        ("Amount", ["1,207 Cr.", "5,318", "4,111"], "Total", [-1207, 5318, 4111]),
        ("Amount", ["1,207 Cr.", "5,318", "6,525"], "Total", [1207, 5318, 6525]),
        ("Betrag", ["1.207,50-", "87,25", "15,10+"], "Item", [-1207.5, 87.25, 15.1]),
        ("Amount", ["747-", "1,204", "457"], "Total", [-747, 1204, 457]),
    ],
)
def test_a_marked_amount_is_a_number_where_custom_or_a_total_settles_its_sign(heading, amounts, last, values):
    assert [cell.value for cell in cells_of(heading, amounts, last)] == values


@pytest.mark.parametrize(
    ("heading", "amounts", "last"),
    [
        ("Change", ["△747", "1,204"], "Item"),
        ("前日比 円", ["▲747", "▼120"], "Item"),
        ("百万円", ["△747", "-120"], "Item"),
        ("Balance", ["1,207 Cr.", "5,318 Dr."], "Item"),
        ("Revenue", ["₹1,207 Cr.", "₹5,318 Cr.", "₹6,525 Cr."], "Total"),
        ("Age", ["65-", "12"], "Item"),
        ("Price", ["10.00-", "5.00-9.99"], "Item"),
        ("金額", ["¥1,200-", "300"], "Item"),
        ("Preis", ["1.200,-", "87,25"], "Item"),
        ("Price", ["10.00+", "5.00"], "Item"),
    ],
)
def test_a_mark_that_could_mean_something_else_stays_text(heading, amounts, last):
    assert cells_of(heading, amounts, last)[0].value == amounts[0]


def test_a_marked_amount_is_shown_with_its_mark():
    assert cells_of("百万円", ["△1,747", "12"], "Item")[0].number_format == '#,##0;"△"#,##0'


LEVELS = ["Assets", "  Current assets", "    Cash", "    Trade debtors", "  Land", "Total assets"]


def labelled(labels):
    return known_grid([["Item", "Sum"], *([label, "12.50"] for label in labels)])


def test_indented_labels_keep_their_level_in_html_and_in_a_workbook():
    record = record_of(*labelled(LEVELS))
    assert [cell.alignment.indent for cell in sheet_of(record)["A"][1:]] == [0, 1, 2, 2, 1, 0]
    assert re.findall(r"indent-count:(\d)[^>]*><div [^>]*margin-left:\d0pt.>(\w+)", record.html) == [
        ("1", "Current"),
        ("2", "Cash"),
        ("2", "Trade"),
        ("1", "Land"),
    ]
    assert record.rows[3][0] == "Cash"


@pytest.mark.parametrize("share", [0.5, 1], ids=["centred", "flush right"])
def test_labels_that_are_not_flush_left_have_no_level(share):
    page, grid = labelled(["Sea", "Quay", "Ferry", "Berths", "Harbour", "Quay"])
    drawn = list(page.glyphs)
    for cell in grid.cells[::2]:
        for index in cell.glyphs:
            x = drawn[index].origin.x
            drawn[index] = drawn[index]._replace(
                origin=drawn[index].origin._replace(x=x + share * (90 - 5 * len(cell.glyphs)))
            )
    assert not any(cell.indent for cell in record_of(replace(page, glyphs=tuple(drawn)), grid).cells)


def test_a_stray_label_between_two_levels_does_not_make_them_one():
    page, grid = labelled(["Assets", " Current", "  Cash", "  Debtors", " Land", " Stray"])
    stray = grid.cells[-2].glyphs
    drawn = [
        glyph._replace(origin=glyph.origin._replace(x=glyph.origin.x + 2.5 * (at in stray)))
        for at, glyph in enumerate(page.glyphs)
    ]
    cells = record_of(replace(page, glyphs=tuple(drawn)), grid).cells
    assert [cell.indent for cell in cells if cell.col == 0] == [0, 0, 1, 2, 2, 1, 1]


def test_numbers_that_hang_out_are_no_level():
    assert not any(cell.indent for cell in record_of(*labelled([" 8. Rent", " 9. Wages paid", "10. Fuel oil"])).cells)
