import random
import textwrap

import pytest
from clearcopy.layout.flow.blocks import reading_order
from clearcopy.layout.page import lay_out
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Style
from hypothesis import given
from hypothesis import strategies as st

from tests.factory.glyphs import PROSE, line, lines, page, pasted, row_by_row, tagged, turned, wrapped

LEFT, RIGHT = f"Left {PROSE}", f"Right {PROSE}"
TITLE = "A title that spans both of the columns below it"


def two_columns():
    return line(TITLE, y=170, style=Style(16)) + wrapped(LEFT) + wrapped(RIGHT, x=290)


def shuffled(glyphs):
    return random.Random(1).sample(glyphs, len(glyphs))


@pytest.mark.parametrize("painted", [list, row_by_row, shuffled, lambda glyphs: glyphs[::-1]])
def test_columns_are_read_one_after_the_other_however_they_were_painted(painted):
    assert pasted(painted(two_columns())).text.splitlines() == [TITLE, LEFT, RIGHT]


@pytest.mark.parametrize("angle", [1.3, 90, 181.3, 270])
def test_a_skewed_or_turned_page_reads_the_same(angle):
    assert pasted(turned(two_columns(), angle)).text.splitlines() == [TITLE, LEFT, RIGHT]


def test_a_turned_stamp_does_not_break_into_the_text():
    assert pasted(turned(line("Received 4 May"), 270) + wrapped(LEFT)).text.splitlines() == [LEFT, "Received 4 May"]


def test_a_spanning_heading_parts_two_sets_of_columns():
    lower = [glyph._replace(origin=Point(glyph.origin.x, glyph.origin.y + 130)) for glyph in two_columns()]
    assert pasted(row_by_row(two_columns() + lower)).text.splitlines() == [TITLE, LEFT, RIGHT] * 2


def test_a_paragraph_goes_on_in_the_next_column_past_a_caption():
    texts = textwrap.wrap(LEFT, 30)
    caption = line("Figure 1. The ferry.", y=290, style=Style(9))
    assert pasted(lines(texts[:4]) + caption + lines(texts[4:], 290)).text.splitlines() == [
        LEFT,
        "Figure 1. The ferry.",
    ]


def test_right_to_left_columns_are_read_from_the_right():
    first, second = ["אחת שתים שלוש ארבע חמש שש שבע"] * 4, ["שמונה תשע עשר מאה אלף רבבה די"] * 4
    glyphs = lines([text[::-1] for text in second]) + lines([text[::-1] for text in first], 290)
    assert pasted(row_by_row(glyphs)).text.split() == " ".join(first + second).split()


@pytest.mark.parametrize("painted", [list, row_by_row])
def test_labels_and_their_values_are_read_across(painted):
    glyphs = lines(["Invoice number:", "Date of issue:", "Amount due:"]) + lines(
        ["A-1042", "4 May 2031", "€ 1,250"], 250
    )
    assert pasted(painted(glyphs)).text == "Invoice number: A-1042\nDate of issue: 4 May 2031\nAmount due: € 1,250"


def test_a_side_bar_beside_a_list_is_read_apart():
    items = line("•", 55) + wrapped(LEFT) + line("•", 55, 290) + wrapped(LEFT, 80, y=290)
    assert pasted(items + wrapped(RIGHT, x=290)).text.splitlines() == [f"• {LEFT}", RIGHT, f"• {LEFT}"]


def test_a_structure_tree_gives_the_order():
    assert pasted(tagged(wrapped(LEFT), 1) + tagged(wrapped(RIGHT, x=290), 0)).text.splitlines() == [RIGHT, LEFT]


def test_a_structure_tree_that_runs_up_the_page_is_ignored():
    texts = [f"Part {name} of {PROSE}" for name in "ABCD"]
    glyphs = [glyph for at, text in enumerate(texts) for glyph in tagged(wrapped(text, y=200 + 90 * at), 9 - at)]
    assert pasted(glyphs).text.splitlines() == texts


def test_reading_order_has_one_list_for_each_column():
    glyphs = row_by_row(two_columns())
    regions = ["".join(glyphs[index].text for index in region) for region in reading_order(lay_out(page(glyphs)))]
    assert regions == [text.replace(" ", "") for text in (TITLE, LEFT, RIGHT)]


anywhere = st.builds(
    Glyph,
    text=st.sampled_from([*"aB1.-(• \u00ad´\u0301אبिक日\u200b", "ffi", "two words", ""]),
    origin=st.builds(Point, st.integers(0, 20).map(lambda x: 5.0 * x), st.integers(0, 12).map(lambda y: 4.0 * y)),
    advance=st.sampled_from([0.0, 5.0, 30.0]),
    style=st.builds(Style, st.sampled_from([0.0, 7.0, 10.0, 30.0]), st.booleans(), monospaced=st.booleans()),
    angle=st.sampled_from([0.0, 0.0, 0.0, 1.0, 90.0]),
)


@given(st.lists(anywhere, max_size=60))
def test_no_glyph_is_lost_or_repeated_whatever_the_page(glyphs):
    ordered = [index for region in reading_order(lay_out(page(glyphs))) for index in region]
    inked = [index for index, glyph in enumerate(glyphs) if glyph.text not in ("", " ", "\u200b")]
    assert sorted(index for index in ordered if glyphs[index].text != " ") == inked
    assert ("日" in pasted(glyphs).text) == any(glyph.text == "日" for glyph in glyphs)


def test_wide_word_spaces_that_line_up_are_no_gutter():
    texts = ["when they left port that grey dawn with mail"] * 4
    glyphs = [glyph for row, text in enumerate(texts) for glyph in line(text, y=200 + 12 * row, space=0.9)]
    assert pasted(glyphs).text == " ".join(texts)


def test_a_numbered_list_in_two_columns_is_read_by_its_numbers():
    items = ["1. Mast", "2. Keel and rudder", "3. Deck", "4. Anchor", "5. Bell and lantern", "6. Rope"]
    assert pasted(row_by_row(lines(items[:3]) + lines(items[3:], 300))).text.splitlines() == items
