import pytest
from clearcopy.export.table_record import to_record
from clearcopy.messages.missing_language import worded_for_browser

from tests.factory.accounts import audited, known_grid
from tests.factory.tables import FARES


def with_cell(text):
    (table,), warnings = audited(known_grid([["Item", "Amount"], ["Pump", text], ["Valve", "7"]], confidence=0.99))
    return to_record(table).doubtful, warnings


@pytest.mark.parametrize(
    "text",
    [
        "57.000 0",
        "106 15 21",
        "12.50 6.25",
        "$ 1,204 $ 980",
        "1.204,50 -87,25",
        "(415) (37)",
        "12% 15%",
        "Rent 1,200 1,300",
        "1 204,50 87,25",
    ],
)
def test_two_amounts_in_a_cell_make_a_table_doubtful_whatever_its_finder_said(text):
    is_doubtful, (warning,) = with_cell(text)
    assert is_doubtful
    assert warning.startswith("Two amounts share a cell in a table on page 1.")


@pytest.mark.parametrize(
    "text",
    [
        "1 204 500",
        "1 204,50 €",
        "0.53 (0.02)",
        "12.5 ± 0.3",
        "10 - 20",
        "1.5 – 2.5",
        "1, 2",
        "3 of 12",
        "Note 12 3",
        "1 1/2",
        "020 7946 0958",
        "+44 20 7946 0958",
        "4012 8888 8888 1881",
        "12 03 2024",
    ],
)
def test_one_value_with_spaces_is_not_taken_for_two(text):
    assert with_cell(text) == (False, [])


def test_doubtful_tables_share_one_warning_which_names_the_command_only_outside_the_browser():
    pages = [known_grid([row[: n + 1] for row in FARES], confidence=0.3, number=n) for n in (1, 2, 3)]
    _, (warning,) = audited(*pages)
    assert worded_for_browser(warning) == "The rows or columns of tables on pages 1-3 may be wrong."
    assert "--columns" in warning


def test_words_from_one_cell_of_a_doubtful_table_come_without_a_warning():
    page, grid = known_grid(FARES, confidence=0.3)
    assert audited((page, grid), chosen=set(grid.cells[4].glyphs))[1] == []
