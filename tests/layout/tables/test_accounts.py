"""Statements and invoices."""

from dataclasses import replace

import numpy as np
import pytest
from clearcopy.layout.page import lay_out
from clearcopy.layout.tables.finder import find_tables
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source

from tests.factory.glyphs import end_of, line, page
from tests.factory.tables import BOLD, FARES, LEFTS, ROW, TOP, across, full_grid, laid_out, rows_in, set_rows, tables_in

ITEMS = [
    ["Item", "Hours", "Rate", "Amount"],
    ["Hull survey", "3", "120.00", "360.00"],
    ["Engine service", "5", "80.00", "400.00"],
    ["New rigging", "2", "95.00", "190.00"],
]


def seen_above(drawn, bottom, rules=(), fills=()):
    """The detector sees a table down to `bottom`, and no further."""
    whole = replace(page(drawn), rules=tuple(rules), fills=tuple(fills))
    seen = np.zeros((round(whole.height), 30), np.float32)
    seen[TOP : round(bottom)] = 0.95
    return tables_in(lay_out(whole, find_tables(whole, lambda _: seen)))


@pytest.mark.parametrize("blank", [0, 18, 30])
@pytest.mark.parametrize("labels", [("Subtotal", "VAT 20%", "Total"), ("Netto", "Versand", "Gesamtbetrag")])
def test_the_totals_under_an_invoice_belong_to_its_table(blank, labels):
    totals = [["", "", label, amount] for label, amount in zip(labels, ("950.00", "190.00", "1,140.00"), strict=True)]
    bottom = TOP + ROW * len(ITEMS)
    thanks = line("Please pay within 30 days to the account below.", y=bottom + blank + 4 * ROW)
    drawn = set_rows(ITEMS, bold_rows=1) + set_rows(totals, top=bottom + blank) + thanks
    (table,) = seen_above(drawn, bottom, [across(TOP), across(TOP + ROW), across(bottom)])
    assert table.rows == ITEMS + totals


@pytest.mark.parametrize(("text", "is_total"), [("950.00", True), ("950", False)])
def test_an_amount_with_no_label_under_its_column_is_a_total(text, is_total):
    bottom, last = TOP + ROW * len(ITEMS), ["", "", "", text]
    shift = end_of(line("950.00", 0)) - end_of(line(text, 0))
    drawn = set_rows(ITEMS, bold_rows=1) + set_rows([last], [left + shift for left in LEFTS], top=bottom)
    assert [table.rows for table in seen_above(drawn, bottom)] == [ITEMS + [last] * is_total]


def test_a_number_under_a_table_that_is_no_total_stays_outside():
    bottom = TOP + ROW * len(ITEMS)
    drawn = set_rows(ITEMS, bold_rows=1) + set_rows([["", "", "Page", "2"]], top=bottom + 30)
    assert [table.rows for table in seen_above(drawn, bottom)] == [ITEMS]


def test_two_tables_with_one_header_and_a_sentence_between_them_stay_two():
    second = TOP + ROW * (len(ITEMS) + 4)
    sentence = line("Payment is due within thirty days of the date of this invoice, or as agreed.", y=second - 2 * ROW)
    drawn = line("Invoices", y=TOP + 12) + set_rows(ITEMS, top=TOP + ROW) + sentence + set_rows(ITEMS, top=second)
    assert [table.rows for table in seen_above(drawn, second + ROW * len(ITEMS))] == [ITEMS, ITEMS]


@pytest.mark.parametrize("totals", [[], [["", "", "Total", "950.00"]]])
def test_a_last_row_that_runs_over_onto_the_next_page_stays_in_its_table(totals):
    first = laid_out(set_rows(ITEMS[:-1], top=700, bold_rows=1))
    overleaf = replace(page(set_rows(ITEMS[-1:] + totals, top=60)), number=2)
    unseen = find_tables(overleaf, lambda _: np.zeros((30, 30), np.float32))
    assert [table.rows for table in tables_in(first, lay_out(overleaf, unseen))] == [ITEMS + totals]


def test_rows_within_one_shaded_band_stay_rows():
    bands = [Box(68, TOP + ROW * at, 456, TOP + ROW * (at + 2)) for at in (0, 4)]
    assert [table.rows for table in seen_above(set_rows(FARES), TOP + 6 * ROW, fills=bands)] == [FARES]


def test_rows_that_have_only_a_label_stay_rows():
    labels = [[text, "", "", ""] for text in ("From subsidiaries", "From associates", "From parents", "Other")]
    rows = [*FARES[:2], ["Interest on the loans", "1.00", "2.00", "3.00"], *labels, *FARES[2:]]
    assert rows_in(set_rows(rows)) == rows


def test_a_description_that_wraps_stays_in_its_row():
    rows = [*ITEMS[:2], ["Engine service with a\nnew water pump and\nfilters", *ITEMS[2][1:]], ITEMS[3]]
    assert rows_in(set_rows(rows, bold_rows=1))[2] == [
        "Engine service with a new water pump and filters",
        *ITEMS[2][1:],
    ]


@pytest.mark.parametrize("sign", ["€", "Cr."])
def test_the_sign_after_an_amount_makes_no_column(sign):
    rows = [ITEMS[0], *([*row[:-1], f"{row[-1]} {sign}"] for row in ITEMS[1:])]
    assert rows_in(set_rows(rows, bold_rows=1)) == rows


def test_amounts_that_ocr_read_as_one_word_are_parted():
    rows = [["Port", "2030", "2031"], ["North", "48,670", "50,528"], ["South", "56,008", "55,444"]]
    first = line("12,753,438", 200, TOP + 3 * ROW + 12)
    total = line("All", 72, TOP + 3 * ROW + 12) + first + line("12,799,250", end_of(first), TOP + 3 * ROW + 12)
    drawn = [glyph._replace(source=Source.OCR) for glyph in set_rows(rows, (72, 220, 252)) + total]
    assert rows_in(drawn) == [*rows, ["All", "12,753,438", "12,799,250"]]


def test_a_title_that_is_centred_over_a_section_spans_its_row():
    title = line("Crossings to the islands", 180, TOP + 3 * ROW + 12, BOLD)
    drawn = set_rows(FARES[:3], bold_rows=1) + title + set_rows(FARES[3:], top=TOP + 4 * ROW)
    (table,) = tables_in(laid_out(drawn, [across(TOP + ROW * at, x1=LEFTS[3] + 39) for at in (0, 1, 3, 4, 7)]))
    assert [(cell.col, cell.colspan) for cell in table.cells if cell.row == 3] == [(0, 4)]


def test_a_clear_grid_is_sure_and_one_that_could_be_read_otherwise_is_less_so():
    words = [["Tern", "Ann Lee"], ["Puffin and\nGannet", "Ben\nCai"], ["Skua", "Dee"], ["Auk\nShag", "Eve Ho\nFay"]]
    tight = [glyph._replace(source=Source.OCR) for glyph in set_rows(words)]
    (clear,), (unclear,) = (tables_in(laid_out(drawn, likelihood=0.99)) for drawn in (set_rows(FARES), tight))
    assert clear.confidence > 0.9 > unclear.confidence


def test_columns_that_were_each_typed_into_one_cell_keep_their_rows():
    rows = [FARES[0], ["\n".join(column) for column in zip(*FARES[1:], strict=True)]]
    assert rows_in(set_rows(rows, bold_rows=1), full_grid(rows)) == FARES


def test_an_equals_sign_keeps_both_its_sides():
    rows = [FARES[0], *([f"T = {at} → T = 3", *row[1:]] for at, row in enumerate(FARES[1:], 2))]
    assert rows_in(set_rows(rows)) == rows
