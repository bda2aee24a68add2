import textwrap

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.blocks import Kind
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Style
from clearcopy.model.grids import Grid, GridCell
from clearcopy.model.hints import Hints
from clearcopy.model.page import Link

from tests.factory.glyphs import PROSE, end_of, line, lines, page, pasted, wrapped

TEXT = f"First {PROSE}"
ROWS = textwrap.wrap(TEXT, 40)
SMALL = Style(8)


def book_page(rows, number, header="The Ferry Book"):
    return line(header, y=50, style=SMALL) + lines(rows) + line(str(number), 300, 760)


def selection(*parts):
    """Each part is a page's glyphs and a slice of them."""
    layouts = [lay_out(page(glyphs, number)) for number, (glyphs, _) in enumerate(parts, 1)]
    chosen = [set(range(len(glyphs))[stretch]) for glyphs, stretch in parts]
    return to_passage(flow(list(zip(layouts, chosen, strict=True))))


def test_a_selection_may_begin_and_end_inside_words():
    assert selection((wrapped(TEXT), slice(9, 40))).text == "erry left the northern quay at dawn an"


def test_a_selection_across_pages_leaves_out_headers_and_page_numbers():
    first, second = book_page(ROWS[:3], 11), book_page(ROWS[3:], 12)
    assert selection((first, slice(12, None)), (second, slice(-2))).text == TEXT


def test_facing_pages_with_different_headers_lose_both():
    first, second = book_page(ROWS[:3], 11), book_page(ROWS[3:], 12, "Crossings")
    assert selection((first, slice(12, None)), (second, slice(-2))).text == TEXT


def test_a_selection_that_starts_in_a_header_keeps_that_one():
    first, second = book_page(ROWS[:3], 11), book_page(ROWS[3:], 12)
    assert selection((first, slice(None)), (second, slice(-2))).text == f"The Ferry Book\n{TEXT}"


def test_a_selection_that_ends_in_a_header_keeps_that_one():
    first, second = book_page(ROWS, 11), book_page(ROWS, 12)
    assert selection((first, slice(12, None)), (second, slice(8))).text == f"{TEXT}\nThe Ferry"


def test_one_page_alone_keeps_its_header_and_footer():
    assert pasted(book_page(ROWS, 11)).text == f"The Ferry Book\n{TEXT}\n11"


def test_a_last_short_paragraph_is_not_taken_for_a_footer():
    pages = [wrapped(TEXT, y=670) + line(ending, y=755) for ending in ("Signed for the buyer", "Signed for the seller")]
    assert pasted(*pages, wrapped(TEXT)).text.count("Signed") == 2


def test_a_footnote_follows_the_text_and_interrupts_no_sentence():
    cited = lines(ROWS[:3])
    note = line("1", y=697, style=Style(6)) + line("Weather permitting.", 77, 700, SMALL)
    first = cited + line("1", end_of(cited), 220, Style(7)) + note
    expected = f"{' '.join(ROWS[:3])}¹ {' '.join(ROWS[3:])}\n¹ Weather permitting."
    assert pasted(first, lines(ROWS[3:])).text == expected


def test_margin_line_numbers_are_left_out():
    text = f"{TEXT} Then {PROSE}"
    rows = textwrap.wrap(text, 48)
    assert pasted(lines(map(str, range(1, len(rows) + 1)), 40) + lines(rows)).text == text


def test_every_fifth_line_number_is_left_out():
    text = " Then ".join([TEXT, PROSE, PROSE, PROSE])
    numbers = [glyph for number in (5, 10, 15) for glyph in line(str(number), 40, 188 + 12 * number)]
    assert pasted(numbers + wrapped(text, 48)).text == text


def test_a_tables_first_column_of_numbers_stays():
    names = [f"Ferry of the {ordinal} class" for ordinal in "abcdefghij"]
    glyphs = lines(map(str, range(1, 11)), 40) + lines(names)
    assert pasted(glyphs).text.splitlines() == [f"{number} {name}" for number, name in enumerate(names, 1)]


def test_a_doubt_covers_its_letters_after_ligatures_and_hyphens_are_gone():
    glyphs = lines(["The oﬃce of the ferry is the one with infor-", "mation on lot B8O."])
    glyphs[-2] = glyphs[-2]._replace(confidence=0.2, shape="ring")
    passage = pasted(glyphs)
    (doubt,) = passage.doubts
    assert (passage.text[doubt.start - 2 : doubt.end], doubt.shape, doubt.box) == ("B8O", "ring", glyphs[-2].box)


def test_styles_and_links_reach_the_html():
    plain = line("See")
    bold = line("the fares", end_of(plain) + 3, style=Style(10, bold=True))
    link = Link(Box.around(glyph.box for glyph in bold[3:]), "https://example.org/fares")
    passage = to_passage(flow([(lay_out(page(plain + bold, links=[link])), None)]))
    assert passage.html == '<p>See <b>the </b><a href="https://example.org/fares"><b>fares</b></a></p>'


def test_a_table_takes_its_place_between_paragraphs():
    glyphs = wrapped(TEXT) + wrapped(TEXT, y=360)
    cells = []
    for at, text in enumerate(["Adult", "5.00", "Child", "2.50"]):
        drawn = line(text, 72 + 100 * (at % 2), 300 + 20 * (at // 2))
        cells.append(GridCell(at // 2, at % 2, 1, 1, tuple(range(len(glyphs), len(glyphs) + len(drawn)))))
        glyphs += drawn
    layout = lay_out(page(glyphs), Hints((Grid(Box(70, 288, 250, 326), tuple(cells)),)))
    assert to_passage(flow([(layout, None)])).text == f"{TEXT}\nAdult\t5.00\nChild\t2.50\n{TEXT}"


def test_a_long_document_joins_its_paragraphs_at_every_page_break():
    pages = [book_page(ROWS[3:] if number % 2 else ROWS[:3], number) for number in range(2, 62)]
    assert pasted(*pages).text.splitlines() == ["The Ferry Book", *[TEXT] * 30]


@pytest.mark.parametrize(
    "foot",
    [
        lambda number: line(str(number), 300, 735) + line("Downloaded from the ferry archive", y=785),
        lambda number: line(f"A-{number}", 300, 770),
    ],
    ids=["above a stamp", "with a letter"],
)
def test_a_page_number_is_left_out_of_a_sentence(foot):
    first, second = lines(ROWS[:3], y=670) + foot(2), lines(ROWS[3:]) + foot(3)
    assert pasted(first, second).text.splitlines()[0] == TEXT


def test_a_page_number_close_under_one_column_comes_after_all_columns():
    glyphs = lines(ROWS[:3], y=720) + line("-2-", 240, 762) + lines(ROWS[3:], 320, 720)
    assert pasted(glyphs).text == f"{TEXT}\n-2-"


def test_a_sentence_that_names_a_table_goes_on_overleaf():
    text = f"Table 8.20 shows how {PROSE}"
    rows = textwrap.wrap(text, 40)
    first = lay_out(page(lines(rows[:3])))
    assert [stanza.kind for stanza in first.stanzas] == [Kind.PARAGRAPH]
    assert pasted(lines(rows[:3]), lines(rows[3:])).text == text


def test_a_caption_does_not_take_in_the_text_that_it_interrupts():
    caption = "Table 1. Crossings of the sound in each year"
    second = line(caption, y=150, style=Style(9, bold=True)) + lines(ROWS[3:])
    assert pasted(lines(ROWS[:3]), second).text == f"{TEXT}\n{caption}"


def test_a_footnote_close_below_a_broken_word_stays_out_of_it():
    note = line("1", y=227, style=Style(6)) + line("Weather permitting.", 76, 230, Style(9))
    first = lines([ROWS[0], "and its keeper had passed on the infor-"]) + note
    assert "the information to us.\n¹ Weather" in pasted(first, line("mation to us.")).text


def test_a_statutes_lettered_footnote_follows_the_text():
    first = line("See the Ferries Act(a).", y=170) + lines(ROWS[:3]) + line("(a) 1902 c. 4.", y=640, style=SMALL)
    assert pasted(first, line("Next page.")).text.endswith("Next page.\n(a) 1902 c. 4.")


def test_a_footnote_that_goes_on_overleaf_is_one_note():
    small = Style(9)
    note = line("1", y=637, style=Style(6)) + line("The crossing is made in all weathers, unless its", 76, 640, small)
    second = wrapped(TEXT) + line("master decides otherwise.", y=640, style=small)
    assert pasted(wrapped(TEXT) + note, second).text.endswith(", unless its master decides otherwise.")


def test_a_low_running_header_goes_but_a_repeated_note_stays():
    glyphs = line("August 2001", y=125) + wrapped(TEXT) + wrapped(TEXT, y=595) + line("Fares include tax.", y=670)
    text = pasted(glyphs, glyphs, glyphs).text
    assert (text.count("August"), text.count("Fares")) == (1, 3)
