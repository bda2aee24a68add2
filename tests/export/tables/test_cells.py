import csv
import io
import sys

import clearcopy
import openpyxl
import pytest
from clearcopy.export.passage import to_passage
from clearcopy.export.table_record import to_record
from clearcopy.export.tables.xlsx import to_xlsx
from clearcopy.model.blocks import CellBlock, Run, TableBlock
from markdown_it import MarkdownIt

FORMULAS = ["=1+1", "@SUM(A1)", "+SUM(A1)", "-1+1", "-2+3+cmd|' /C calc'!A0", "- A1", "-1e3*A1", "＝1+1", "-5%+A1"]
HARMLESS = ["-12.5", "+3%", "-", "--", "+/-", "-0.5 (0.2)", "-0.53**", "-3 to 4", "-$1,200", "-1 204,50", "a=b", "="]
SPANNING = TableBlock(
    (
        CellBlock(0, 0, 2, 1, (Run("Route"),)),
        CellBlock(0, 1, 1, 2, (Run("Fare"),)),
        CellBlock(1, 1, 1, 1, (Run("Adult"),)),
        CellBlock(1, 2, 1, 1, (Run("Child"),)),
        *(CellBlock(2, col, 1, 1, (Run(text),)) for col, text in enumerate(["North | <b>\nquay", "12.50", "6.25"])),
    ),
    header_rows=2,
)


def row_of(*texts):
    return TableBlock(tuple(CellBlock(0, col, 1, 1, (Run(text),)) for col, text in enumerate(texts)))


def sheet_of(table):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx([to_record(table)]))).worksheets[0]


@pytest.mark.parametrize("text", FORMULAS)
def test_a_formula_stays_text_in_every_format(text):
    table = row_of(text, "1")
    passage, record, cell = to_passage([table]), to_record(table), sheet_of(table)["A1"]
    assert passage.text == f"'{text}\t1"
    assert passage.html.count("mso-number-format") == passage.html.count("sdnum") == 1
    assert next(csv.reader([record.csv])) == [f"'{text}", "1"]
    assert (cell.value, cell.data_type) == (text, "s")
    assert record.rows == [[text, "1"]]


@pytest.mark.parametrize("text", HARMLESS)
def test_what_cannot_be_a_formula_is_pasted_untouched(text):
    assert to_passage([row_of(text, "1")]).text == f"{text}\t1"


@pytest.mark.parametrize("text", ['"=1+1"', '"Tern'])
def test_a_quotation_mark_neither_hides_a_formula_nor_swallows_the_next_cells(text):
    pasted = to_passage([row_of(text, "1")]).text
    assert next(csv.reader([pasted], delimiter="\t")) == [f"'{text}", "1"]


def test_a_typographic_minus_makes_a_negative_number():
    table = row_of("−12.5", "a − b")
    assert to_passage([table]).text == "-12.5\ta − b"
    assert to_record(table).csv == "-12.5,a − b\n"
    assert sheet_of(table)["A1"].value == -12.5


@pytest.mark.parametrize("text", ["007", "4012888888881881", "123456789012", "1.2.3", "12-14", "1,23,4", "(12"])
def test_codes_keep_their_digits_in_a_workbook(text):
    assert sheet_of(row_of(text))["A1"].value == text


@pytest.mark.parametrize(
    ("text", "value", "shown"),
    [
        ("1,204.50", 1204.5, "#,##0.00"),
        ("(415)", -415, "0;(0)"),
        ("$ (1,204)", -1204, '"$"#,##0;("$"#,##0)'),
        ("12.5%", 0.125, "0.0%"),
        ("1.204,50", 1204.5, "#,##0.00"),
        ("0", 0, "0"),
    ],
)
def test_an_amount_is_a_number_that_looks_as_on_the_page(text, value, shown):
    cell = sheet_of(row_of(text))["A1"]
    assert (cell.value, cell.number_format) == (value, shown)


@pytest.mark.parametrize(
    ("column", "other", "value"),
    [
        (["1,204", "980"], ["a", "b"], 1204),
        (["1.250", "2.375"], ["a", "b"], 1.25),
        (["1,204", "7"], ["3.5", "b"], 1204),
        (["1,204", "7"], ["12,50", "b"], 1.204),
        (["1.250", "3,75", "0,5"], ["1.5", "b", "c"], 1250),
        (["1.250", "0.375", "0.5"], ["1,2", "b", "c"], 1.25),
        (["1.250", "2.375"], ["192.168.100.200", "b"], 1.25),
        (["1.250", "2.375"], ["1,2", "b"], "1.250"),
        (["1,250", "2,375"], ["1,2", "3,4"], "1,250"),
        (["1.250", "980"], ["a", "b"], "1.250"),
        (["1.250", "7"], ["12,50", "6.25"], "1.250"),
        (["1,250", "12,50", "6.25"], ["a", "b", "c"], "1,250"),
        (["1,2", "a"], ["12.50", "6.25"], "1,2"),
    ],
)
def test_a_mark_is_read_as_the_other_numbers_have_it_and_stays_text_where_they_disagree(column, other, value):
    rows = enumerate(zip(column, other, strict=True))
    cells = tuple(CellBlock(row, col, 1, 1, (Run(text),)) for row, texts in rows for col, text in enumerate(texts))
    assert sheet_of(TableBlock(cells))["A1"].value == value


@pytest.mark.parametrize("text", ["1-2", "3/4", "SEPT2", "1E5", "2 März", "12:30", "1.2.3", "1 1/2", "192.168.100.200"])
def test_what_a_spreadsheet_would_make_a_date_or_another_number_of_stays_text(text):
    assert "mso-number-format" in to_passage([row_of(text)]).html
    assert sheet_of(row_of(text))["A1"].value == text


@pytest.mark.parametrize("text", ["12", "−1,204.50", "(415)", "$ (1,204)", "12,5 %", "1 204,50 €", "1.5E-3", "May"])
def test_amounts_and_words_are_pasted_unmarked(text):
    assert "mso-number-format" not in to_passage([row_of(text)]).html


def test_spanning_cells_are_merged_in_a_workbook():
    assert {str(cells) for cells in sheet_of(SPANNING).merged_cells.ranges} == {"A1:A2", "B1:C1"}


def test_markdown_has_one_header_row_and_keeps_a_cells_signs_as_text():
    html = MarkdownIt("commonmark").enable("table").render(to_record(SPANNING).markdown)
    assert "<th>Route</th>\n<th>Fare Adult</th>\n<th>Fare Child</th>" in html
    assert "<td>North | &lt;b&gt; quay</td>" in html


def test_a_data_frame_has_the_header_as_its_columns():
    frame = to_record(SPANNING).to_pandas()
    assert list(frame.columns) == [("Route", ""), ("Fare", "Adult"), ("Fare", "Child")]
    assert frame["Fare", "Child"].tolist() == ["6.25"]


def test_without_pandas_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(clearcopy.MissingExtraError, match="pip install pandas"):
        to_record(SPANNING).to_pandas()
