from dataclasses import replace

import pytest
from clearcopy.layout.tables.finder import glyphs_like_cells
from clearcopy.layout.tables.plausibility import TableReading, table_reading
from clearcopy.layout.tables.sheet import sheets_of
from clearcopy.layout.tables.structure import structure_of

from tests.factory.glyphs import PROSE, line, lines, page, wrapped
from tests.factory.tables import FARES, TOP, across, as_tsv, copied, down, laid_out, row_tops, set_rows, tables_in

CONTENTS = [["1", "The harbour", "1"], ["2", "The boats", "4"], ["2.1", "Engines", "4"], ["3", "Fares", "11"]]
LIST = [["1.", "Book a seat"], ["2.", "Pay the fare"], ["3.", "Board the boat"]]


@pytest.mark.parametrize(
    "drawn",
    [
        wrapped(PROSE * 3, 30) + wrapped(PROSE * 3, 30, x=250) + wrapped(PROSE * 3, 30, x=430),
        set_rows(CONTENTS, (72, 100, 400)),
        set_rows(LIST, (72, 120)),
    ],
    ids=["columns", "contents", "list"],
)
def test_prose_in_columns_contents_and_lists_are_not_tables(drawn):
    assert tables_in(laid_out(drawn)) == []


def test_a_charts_grid_is_no_table():
    rules = [across(y, 72, 472) for y in range(100, 501, 100)] + [down(x, 100, 500) for x in range(72, 473, 100)]
    labels = [glyph for x in (80, 280, 380) for y in (150, 250, 450) for glyph in line(str(x + y), x, y)]
    assert tables_in(laid_out(labels, rules, likelihood=0.45)) == []


def test_prose_and_lists_never_wait_for_the_detector():
    columns = wrapped(f"{PROSE} " * 3, 40) + wrapped(f"{PROSE} " * 3, 40, x=320)
    assert not glyphs_like_cells(page(columns + set_rows(LIST, (72, 90), top=500)))


def test_only_the_tables_own_glyphs_wait_for_the_detector():
    prose, table = wrapped(PROSE, 80, y=100), set_rows(FARES)
    assert glyphs_like_cells(page(prose + table)) == set(range(len(prose), len(prose + table)))


def test_a_caption_and_a_note_stay_outside_the_table():
    caption, note = "Table 2: Fares on all the routes that leave from the harbour", "Source: the harbour office."
    drawn = line(caption, y=TOP - 4) + set_rows(FARES) + line(note, y=TOP + 120)
    assert copied((laid_out(drawn), None)).text == f"{caption}\n{as_tsv(FARES)}\n{note}"


def test_a_caption_parts_two_tables():
    caption = line("Table 3: Fares on all the routes in the winter season", y=TOP + 126)
    found = tables_in(laid_out(set_rows(FARES) + caption + set_rows(FARES[:4], top=TOP + 132)))
    assert [table.rows for table in found] == [FARES, FARES[:4]]


def test_a_part_of_a_table_pastes_as_its_cells():
    drawn = set_rows(FARES)
    chosen = {at for at, glyph in enumerate(drawn) if glyph.origin.x > 200 and TOP + 18 < glyph.origin.y < TOP + 54}
    passage = copied((laid_out(drawn), chosen))
    assert passage.text == "12.50\t6.25\t3.00\n18.00\t9.00\t4.50"
    assert passage.html.count("<td>") == 6


def test_words_of_one_cell_paste_as_words():
    drawn = set_rows(FARES)
    chosen = {at for at, glyph in enumerate(drawn) if glyph.origin.x < 200 and glyph.origin.y == TOP + 30}
    assert copied((laid_out(drawn), chosen)).html == "<p>North quay</p>"


@pytest.mark.parametrize("repeated", [FARES[:1], []])
def test_a_table_that_goes_on_over_the_page_has_its_header_once(repeated):
    first = laid_out(set_rows(FARES[:3], top=680, bold_rows=1))
    second = laid_out(set_rows(repeated + FARES[3:], top=100, bold_rows=len(repeated)), number=2)
    (table,) = tables_in(first, second)
    assert table.rows == FARES
    assert [cell.page for cell in table.cells if cell.col == 0] == [1, 1, 1, 2, 2, 2]


def test_a_selection_that_starts_below_the_header_gets_no_header_from_the_next_page():
    drawn = set_rows(FARES[:3], top=680, bold_rows=1)
    chosen = {at for at, glyph in enumerate(drawn) if not glyph.style.bold}
    second = laid_out(set_rows(FARES[:1] + FARES[3:], top=100, bold_rows=1), number=2)
    assert copied((laid_out(drawn), chosen), (second, None)).text == as_tsv(FARES[1:])


def test_a_remark_that_the_table_goes_on_does_not_part_it():
    first = laid_out(set_rows(FARES[:3], top=680, bold_rows=1))
    second = laid_out(lines(["Table 1 (continued)"], y=130) + set_rows(FARES[:1] + FARES[3:], top=150), number=2)
    assert [table.rows for table in tables_in(first, second)] == [FARES]


@pytest.mark.parametrize(
    "drawn",
    [
        set_rows([["Boat", "Length", "Beam", "Seats"], *FARES[3:]], top=100, bold_rows=1),
        wrapped(PROSE, 80, y=120) + set_rows(FARES, bold_rows=1),
    ],
    ids=["another header", "prose between"],
)
def test_another_table_on_the_next_page_stays_apart(drawn):
    assert len(tables_in(laid_out(set_rows(FARES, top=620, bold_rows=1)), laid_out(drawn, number=2))) == 2


def test_an_unsure_table_whose_rows_may_have_run_together_stays_text():
    rows = [["Name\nwidth\nheight", "Type\nlong\nlong"], ["depth", "float"], ["speed", "float"]]
    (sheet,) = sheets_of(page(set_rows(rows)))
    unsure = replace(structure_of(sheet, sheet.phrases), sureness=0.3)
    assert table_reading(unsure, 0.7) is TableReading.DOUBTFUL_ROWS
    assert table_reading(unsure, 0.9) is table_reading(replace(unsure, sureness=0.9), 0.7) is TableReading.DETECTED


def test_wide_cells_between_two_rules_are_a_table():
    rows = [[f"Cut flowers of the {kind} kind", "Third countries other than\nSwitzerland"] for kind in "abc"]
    rows = [[label + "\nfresh", origin] for label, origin in rows]
    rules = [across(TOP, 68, 420), across(row_tops(rows)[-1], 68, 420)]
    assert [len(table.rows) for table in tables_in(laid_out(set_rows(rows, (72, 260)), rules))] == [3]


def book_rules(rows, top):
    tops = row_tops(rows, top)
    return [across(y) for y in (*tops[:2], tops[-1])]


def test_a_table_between_rules_is_found_where_the_detector_sees_none():
    found = tables_in(laid_out(set_rows(FARES, bold_rows=1), book_rules(FARES, TOP), likelihood=0))
    assert [table.rows for table in found] == [FARES]


@pytest.mark.parametrize("between", [[], [PROSE[:70], "of the harbour."]], ids=["white", "prose"])
def test_tables_with_rules_of_one_length_stay_two(between):
    second, top = [["Boat", "Length", "Beam", "Seats"], *FARES[3:]], TOP + 122 + 14 * len(between)
    drawn = set_rows(FARES, bold_rows=1) + lines(between, y=TOP + 124) + set_rows(second, top=top, bold_rows=1)
    found = tables_in(laid_out(drawn, book_rules(FARES, TOP) + book_rules(second, top), likelihood=0.35))
    assert [table.rows for table in found] == [FARES, second]
