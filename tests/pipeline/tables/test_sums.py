"""In these cells, ? makes the next character doubtful."""

import random
from dataclasses import replace

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.export.table_record import to_record
from clearcopy.messages.missing_language import worded_for_browser
from clearcopy.model.glyphs import Source
from clearcopy.pipeline.jobs.tables import read_tables
from clearcopy.pipeline.reader import Reader

from tests.factory import tables
from tests.factory.accounts import audited, doubted, invoice, known_grid

STATEMENT = [
    ["Details", "Paid out", "Paid in", "Balance"],
    ["Brought forward", "", "", "1,204.17"],
    ["Rent", "850.25", "", "353.92"],
    ["Wages", "", "2,310.48", "2,664.40"],
    ["Grocer", "73.19", "", ""],
    ["Chemist", "12.06", "", "2,579.15"],
    ["Garage", "2,611.80", "", "-32.65"],
]


def column(*amounts, last="Total"):
    labels = [*(f"Item {chr(65 + at)}" for at in range(len(amounts) - 1)), last]
    return [["Item", "Amount"], *map(list, zip(labels, amounts, strict=True))]


def outcome(rows, **options):
    blocks, warnings = audited(known_grid(rows, **options))
    assert to_record(blocks[0]).rows == [[text.replace("?", "") for text in row] for row in rows]
    return doubted(blocks), warnings


def with_cell(rows, row, col, text):
    return [[text if (r, c) == (row, col) else each for c, each in enumerate(cells)] for r, cells in enumerate(rows)]


@pytest.mark.parametrize(
    "rows",
    [
        column("1,2?04.50", "87.25", "1,291.75"),
        column("1.204,?50", "87,25", "1.291,75", last="Summe"),
        column("1 204,50 €", "8?7,25 €", "1 291,75 €", last=""),
        column("$ 1,204", "(4?15)", "−37", "$ 752"),
        column("1,204.50", "8?7.25-", "1,117.25"),
        column("1,204", "△7?47", "457", last="合計"),
        column("1,23,4?56.00", "1,001.50", "1,24,457.50"),
        column("1,?204", "3,871", "562", "5,638"),
        [["", "Sum"], ["All", "5,637"], ["North", "1,2?04"], ["South", "3,871"], ["West", "562"]],
        [["Item", "Net", "Tax", "Gross"], ["Pump", "1,2?04.57", "240.91", "1,445.48"]],
        with_cell(STATEMENT, 4, 1, "7?3.19"),
        with_cell(STATEMENT[:1] + STATEMENT[:0:-1], 4, 2, "2,3?10.48"),
    ],
    ids=[
        "plain",
        "decimal comma",
        "unlabelled",
        "negative",
        "trailing minus",
        "triangle",
        "lakhs",
        "rounded",
        "total first",
        "row",
        "balance",
        "newest first",
    ],
)
def test_a_sum_that_holds_confirms_a_doubtful_digit(rows):
    assert outcome(rows) == ([], [])


def test_a_subtotal_counts_once_in_the_total():
    rows = invoice(1)
    for row in range(1, len(rows)):
        assert outcome(with_cell(rows, row, 1, f"?{rows[row][1]}")) == ([], [])


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        (column("1", "?2", "3"), ["2"]),
        (column("14", "?23", "37", "8", "51", last="Last"), ["2"]),
        (column("1,204.50", "0.00", "1,?204.50"), ["2"]),
        (column("1,20?4", "3,871", "562", "5,638"), ["4"]),
        (column("1,?804.50", "17.25", "1,?821.75"), ["8", "8"]),
        (column("1?,204", "3,871", "5,075"), [","]),
        (column("1,2?04.50", "87.25", "2,517.31"), ["0"]),
    ],
    ids=["tiny", "chance", "repeated", "within rounding", "misread alike", "separator", "far off"],
)
def test_a_doubt_stays_where_a_sum_proves_nothing(rows, kept):
    assert outcome(rows) == (kept, [])


def test_random_numbers_confirm_next_to_nothing():
    chance, cleared = random.Random(5), 0
    for most in (9, 99, 999, 9999) * 5:
        rows = [["Name", "A", "B", "C"], *(["Row", *(f"?{chance.randint(1, most)}" for _ in "ABC")] for _ in range(15))]
        cleared += 45 - len(outcome(rows)[0])
    assert cleared <= 9


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (column("1,2?84.50", "8?7.25", "1,321.75"), ("row 2, column 2", "8", "3")),
        (column("1,234.50", "(?57.25)", "1,147.25"), ("row 3, column 2", "5", "8")),
        (column("1,2?O4.50", "87.25", "1,291.75"), ("row 2, column 2", "O", "0")),
        (with_cell(STATEMENT, 2, 1, "?350.25"), ("row 3, column 2", "3", "8")),
    ],
)
def test_a_sum_that_fails_by_one_doubtful_digit_points_at_it(rows, told):
    blocks, (warning,) = audited(known_grid(rows))
    passage = to_passage(blocks)
    place, read, fitting = told
    assert place in worded_for_browser(warning)
    assert warning == f"{worded_for_browser(warning)} It would add up if the {read} were {fitting}."
    assert [passage.text[doubt.start] for doubt in passage.doubts if doubt.note == warning] == [read]
    outcome(rows)


def test_no_digit_is_pointed_at_where_two_would_fit():
    kept, (warning,) = outcome(column("1,2?84.50", "?67.25", "1,301.75"))
    assert kept == ["8", "6"]
    assert "the amount in row 4, column 2" in warning


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        (column("1,284.51", "87.25", "1,321.76"), "the amount in row 4, column 2"),
        (column("1.284", "3,871", "5,155"), "points and commas"),
    ],
)
def test_a_scan_is_warned_of_where_its_sums_show_a_misreading(rows, told):
    page, grid = known_grid(rows)
    scan = replace(page, glyphs=tuple(glyph._replace(source=Source.OCR) for glyph in page.glyphs))
    assert told in "".join(audited((scan, grid))[1])
    assert audited((page, grid))[1] == []


def test_a_selection_is_judged_by_the_whole_table():
    def of_rows(rows, wanted):
        page, grid = known_grid(rows)
        chosen = {index for cell in grid.cells if cell.row in wanted for index in cell.glyphs}
        blocks, warnings = audited((page, grid), chosen=chosen)
        return doubted(blocks), warnings

    assert of_rows(column("1,2?04.50", "87.25", "10.00", "1,301.75"), (1, 2)) == ([], [])
    assert of_rows(column("1,2?84.50", "87.25", "1,321.75"), (2, 3)) == ([], [])


def test_a_total_on_the_next_page_confirms_the_page_before():
    header, *body = column("1,2?04.50", "87.25", "10.13", "1,301.88")
    blocks, _ = audited(known_grid([header, *body[:2]]), known_grid([header, *body[2:]], number=2))
    assert (len(blocks), doubted(blocks)) == (1, [])


def test_sums_confirm_a_doubtful_grid_only_if_they_cover_it():
    assert outcome(invoice(2), confidence=0.3) == ([], [])
    uncovered = invoice(2, items=2) + [row for row in invoice(3, items=8) if row[0].startswith("Item")]
    assert "may be wrong" in outcome(uncovered, confidence=0.3)[1][0]


def test_a_scanned_invoice_keeps_no_doubt_that_its_total_settles(monkeypatch):
    rows = invoice(4)
    reader = Reader(tables.scanned(tables.pdf(rows, prose=False)))
    page = reader.page(1)
    digits = [at for at, glyph in enumerate(page.glyphs) if glyph.text.isdecimal()]
    smudged = [glyph._replace(confidence=0.3 if at == digits[7] else 1) for at, glyph in enumerate(page.glyphs)]
    monkeypatch.setattr(reader, "page", lambda _: replace(page, glyphs=tuple(smudged)))
    (table,) = found = read_tables(reader, [1], [], join=False)
    assert (table.rows, found.warnings) == (rows, ())
    assert not any(cell.doubts for cell in table.cells)
