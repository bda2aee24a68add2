import pytest
from clearcopy.model.glyphs import Element, Source
from hypothesis import given
from hypothesis import strategies as st

from tests.factory.glyphs import end_of, line, turned
from tests.factory.tables import (
    FARES,
    LEFTS,
    TOP,
    across,
    down,
    full_grid,
    laid_out,
    row_tops,
    rows_in,
    set_rows,
    tables_in,
)


def spans_in(drawn, rules=()):
    (table,) = tables_in(laid_out(drawn, rules))
    return {cell.text: (cell.rowspan, cell.colspan) for cell in table.cells if cell.rowspan * cell.colspan > 1}


def unwrapped(rows):
    return [[text.replace("\n", " ") for text in row] for row in rows]


@pytest.mark.parametrize("rules", [full_grid(FARES), [across(TOP), across(TOP + 18), across(TOP + 108)], []])
def test_ruled_partly_ruled_and_borderless_tables_give_the_same_cells(rules):
    assert rows_in(set_rows(FARES), rules) == FARES


@pytest.mark.parametrize("angle", [90, 180, 270, 1.5])
def test_a_turned_or_skewed_table_is_read_upright(angle):
    assert rows_in(turned(set_rows(FARES), angle)) == FARES


def test_an_empty_cell_keeps_its_place():
    rows = [*FARES[:2], ["Lighthouse", "", "9.00", ""], ["Seal island", "24.75", "", "5.00"], *FARES[4:]]
    assert rows_in(set_rows(rows)) == rows


@pytest.mark.parametrize("ruled", [True, False])
def test_a_wrapped_cell_is_one_cell(ruled):
    rows = [
        ["Route", "Season", "Fare"],
        ["North quay by way of the\nlighthouse", "Summer and\nautumn", "12.50"],
        ["Seal island", "Spring", "24.75"],
        ["Outer sound and the far\nSkerries", "Summer", "31.20"],
        ["Round trip", "Winter", "48.00"],
    ]
    assert rows_in(set_rows(rows), full_grid(rows) if ruled else ()) == unwrapped(rows)


def test_values_on_a_labels_last_line_join_it():
    rows = [*FARES[:2], ["Lighthouse by way of the\nnorthern passage", "\n18.00", "\n9.00", "\n4.50"], *FARES[3:]]
    assert rows_in(set_rows(rows))[2] == ["Lighthouse by way of the northern passage", "18.00", "9.00", "4.50"]


def test_a_heading_among_the_rows_is_a_row_of_its_own():
    rows = [*FARES[:3], ["Crossings to the islands", "", "", ""], *FARES[3:]]
    assert rows_in(set_rows(rows)) == rows


def test_a_heading_spans_the_columns_that_its_rule_covers():
    drawn = line("Fare", 290, TOP - 6) + set_rows(FARES)
    rules = [across(TOP - 20), across(TOP - 1, 216, 420), across(TOP + 18), across(TOP + 108)]
    assert spans_in(drawn, rules) == {"Fare": (1, 3)}
    assert tables_in(laid_out(drawn, rules))[0].header_rows == 2


def test_a_cell_spans_the_rows_whose_rules_leave_it_out():
    rows = [FARES[0], ["Islands", *FARES[1][1:]], ["", *FARES[2][1:]], *FARES[3:]]
    y = row_tops(rows)[2]
    rules = [across(y, x0=LEFTS[1] - 4) if rule == across(y) else rule for rule in full_grid(rows)]
    assert spans_in(set_rows(rows), rules) == {"Islands": (2, 1)}


def test_a_currency_sign_set_apart_joins_its_number():
    rows = [["", "2030", "2031"], ["Fares", "1,204", "1,310"], ["Fuel", "(415)", "(398)"], ["Profit", "789", "912"]]
    chars = [glyph for y in (TOP + 30, TOP + 66) for x in (195, 275) for glyph in line("$", x, y)]
    assert rows_in(set_rows(rows) + chars)[1:] == [
        ["Fares", "$ 1,204", "$ 1,310"],
        ["Fuel", "(415)", "(398)"],
        ["Profit", "$ 789", "$ 912"],
    ]


def test_dot_leaders_are_left_out():
    rows = [FARES[0], *([label.ljust(29, "."), *fares] for label, *fares in FARES[1:])]
    layout = laid_out(set_rows(rows))
    assert [table.rows for table in tables_in(layout)] == [FARES]
    assert not any(".." in stanza.text for stanza in layout.stanzas)


def test_numbers_only_a_space_apart_are_cells_but_thousands_are_not():
    rows = [["Fares", "10.5 11.5", "1 204"], ["Fuel", "12.5 13.5", "2 415"], ["Wages", "14.5 15.5", "3 789"]]
    assert rows_in(set_rows(rows))[0] == ["Fares", "10.5", "11.5", "1 204"]


def test_text_cut_off_at_a_border_stays_out_of_the_next_cell():
    rows = [*FARES[:2], ["TheLighthouseAndTheNorthernPa", *FARES[2][1:]], *FARES[3:]]
    assert rows_in(set_rows(rows), full_grid(rows)) == rows


def test_cut_off_text_that_ends_just_where_the_next_cell_starts_stays_out_of_it():
    rows = [*FARES[:2], ["LIGHTHOUSE AND PASS", *FARES[2][1:]], *FARES[3:]]
    lefts = (72, end_of(line(rows[2][0], 72)), 300, 380)
    rules = [down(x - 3, TOP, TOP + 108) for x in lefts] + [across(TOP + 18 * row) for row in range(7)]
    assert rows_in(set_rows(rows, lefts), rules) == rows


@pytest.mark.parametrize("neighbour", ["", "18.00"])
def test_text_that_runs_over_a_border_stays_in_its_cell(neighbour):
    rows = [*FARES[:2], ["TheLighthouseAndTheNorthernPass", neighbour, *FARES[2][2:]], *FARES[3:]]
    assert rows_in(set_rows(rows), full_grid(rows)) == rows


def test_a_rule_beside_the_labels_leaves_the_other_columns_to_white_space():
    assert rows_in(set_rows(FARES), [down(LEFTS[1] - 4, TOP, TOP + 108), across(TOP + 18)]) == FARES


def test_a_right_to_left_tables_first_column_is_on_the_right():
    rows = [["מחיר", "נמל"], ["12", "חיפה"], ["18", "אילת"], ["7", "עכו"]]
    drawn = set_rows([[text if text.isdigit() else text[::-1] for text in row] for row in rows])
    (table,) = tables_in(laid_out(drawn))
    assert table.rows == [row[::-1] for row in rows]
    assert 'dir="rtl"' in table.html


def test_a_doubt_carries_over_to_its_cell():
    drawn = [g._replace(source=Source.OCR, confidence=0.2) if g.text == "7" else g for g in set_rows(FARES)]
    (table,) = tables_in(laid_out(drawn))
    assert {cell.text: cell.text[d.start : d.end] for cell in table.cells for d in cell.doubts} == {
        "24.75": "7",
        "7.25": "7",
    }


def tagged_rows(rows, place=lambda row, col: (row, col)):
    drawn = []
    for row, y in enumerate(row_tops(rows)[:-1]):
        for col, text in enumerate(rows[row]):
            at = place(row, col)
            tag = (Element("Table", 0), Element("TR", at[0]), Element("TD" if row else "TH", at[1]))
            for number, words in enumerate(text.split("\n")):
                drawn += [glyph._replace(tag=tag) for glyph in line(words, LEFTS[col], y + 12 + 18 * number)]
    return drawn


def test_tags_settle_what_the_geometry_cannot():
    rows = [["Boat", "Crew"], ["Tern\nPuffin", "Ann\nBen"], ["\nGannet", "\nCai"]]
    drawn = sorted(tagged_rows(rows), key=lambda glyph: glyph.origin.y)
    assert len(rows_in([glyph._replace(tag=()) for glyph in drawn])) == 4
    assert [[text.split() for text in row] for row in rows_in(drawn)] == [[t.split() for t in row] for row in rows]


def test_tags_that_the_page_contradicts_are_ignored():
    assert rows_in(tagged_rows(FARES, lambda row, col: (row, (row + col) % 4))) == FARES


@given(
    st.lists(st.lists(st.text("ab1.$-( •\n", max_size=14), min_size=4, max_size=4), min_size=1, max_size=7),
    st.booleans(),
)
def test_no_letter_is_lost_or_doubled_and_cells_tile_the_table(rows, ruled):
    drawn = set_rows(rows)
    layout = laid_out(drawn, full_grid(rows) if ruled else ())
    text = "".join(stanza.text for stanza in layout.stanzas)
    assert sorted(filter(str.isalnum, text)) == sorted(glyph.text for glyph in drawn if glyph.text.isalnum())
    for table in tables_in(layout):
        assert sum(cell.rowspan * cell.colspan for cell in table.cells) == len(table.rows) * len(table.rows[0])


def test_a_header_above_the_ruled_rows_belongs_to_them():
    rules = [rule._replace(y0=rule.y0 + 18, y1=rule.y1 + 18) for rule in full_grid(FARES[1:])]
    assert rows_in(set_rows(FARES), rules) == FARES


def test_rules_between_groups_of_rows_do_not_make_each_group_one_row():
    rows = [["Boat", "Port"], *([f"Tern {letter}", f"Quay {letter}"] for letter in "ABCDEF")]
    assert rows_in(set_rows(rows), [across(y) for y in row_tops(rows)[1::2]]) == rows


@pytest.mark.parametrize("left", [215, 217, 219])
def test_text_cut_off_where_no_border_is_drawn_stays_out_of_the_next_cell(left):
    rows = [*FARES[:2], ["TheLighthouseAndTheNorthernPa", *FARES[2][1:]], *FARES[3:]]
    assert rows_in(set_rows(rows, (72, left, 300, 380))) == rows


def test_rows_of_words_above_the_first_numbers_are_not_taken_for_the_header():
    rows = [FARES[0], *([label, "Free", "Free", "None"] for label, *_ in FARES[1:4]), *FARES[4:]]
    assert rows_in(set_rows(rows)) == rows
