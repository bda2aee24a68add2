import textwrap

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.lines.directions import directions
from clearcopy.layout.lines.fragments import find_fragments
from clearcopy.layout.not_cells import glyphs_unlike_cells
from clearcopy.layout.page import lay_out
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Element, Style
from clearcopy.model.page import Page

from tests.factory.glyphs import PROSE, line, lines, pasted, row_by_row, tagged, wrapped

TEXT = f"{PROSE} {PROSE}".capitalize()
BOLD, SMALL = Style(10, bold=True), Style(8)
SELLER = ["Harbour Supplies Ltd", "14 Quay Street", "Oban PA34 5QD", "United Kingdom"]
BUYER = ["Nordwolle GmbH", "Hafenstraße 12", "20457 Hamburg"]
PARTICULARS = {"Invoice number:": "2024-117", "Date:": "3 May 2024", "Due date:": "2 June 2024"}
PARTIES = ["HARBOUR SUPPLIES LTD,", "Plaintiff,", "v.", "NORTHERN WOOL COMPANY,", "Defendant."]
CASE = ["Case No. 24-1170", "MOTION TO DISMISS", "Date: May 3, 2024"]


def pasted_among(glyphs, rules=()):
    return to_passage(flow([(lay_out(Page(1, 600, 800, tuple(glyphs), tuple(rules))), None)]))


def unlike_cells(glyphs, rules=()):
    return glyphs_unlike_cells(find_fragments(directions(glyphs, range(len(glyphs)))[0].chars), rules)


def test_two_addresses_stay_whole_though_they_are_painted_row_by_row():
    glyphs = line("Bill to", y=188, style=BOLD) + line("Ship to", 320, 188, BOLD) + lines(SELLER) + lines(BUYER, 320)
    passage = pasted(row_by_row(glyphs))
    assert passage.text.split("\n") == ["Bill to", *SELLER, "Ship to", *BUYER]
    assert "<h" not in passage.html
    assert unlike_cells(glyphs) == set(range(len(glyphs)))


@pytest.mark.parametrize("painted", [list, row_by_row])
def test_an_invoice_s_labels_stay_with_their_values(painted):
    glyphs = lines(SELLER) + lines(PARTICULARS, 300) + lines(PARTICULARS.values(), 450)
    assert pasted(painted(glyphs)).text.split("\n") == [*SELLER, *map(" ".join, PARTICULARS.items())]


def test_two_labels_far_from_their_values_keep_a_line_each():
    glyphs = lines(["Invoice number:", "Date of the order:"]) + lines(["2024-117-A", "3 May 2024"], 450)
    assert pasted(glyphs).text == "Invoice number: 2024-117-A\nDate of the order: 3 May 2024"


def test_totals_and_a_ruled_list_of_addresses_are_left_to_the_search_for_tables():
    totals = lines(SELLER) + lines(["Net:", "Tax:", "Total:"], 300) + lines(["10.00", "2.00", "12.00"], 450)
    assert not unlike_cells(totals)
    assert not unlike_cells(lines(SELLER) + lines(BUYER, 320), [Box(70, y, 500, y + 0.5) for y in (203, 215, 227)])


@pytest.mark.parametrize("divider", [")", ":", "§", "rule", ""])
def test_the_halves_of_a_caption_stay_apart(divider):
    signs = lines(divider * 5, 250) if len(divider) == 1 else []
    rules = [Box(250, 190, 250.5, 252)] if divider == "rule" else []
    glyphs = row_by_row(lines(PARTIES) + signs + lines(CASE, 260, 212)) + wrapped(TEXT, 80, y=300)
    assert pasted_among(glyphs, rules).text.split("\n") == [*PARTIES, *CASE, TEXT]


def test_line_numbers_are_all_kept_with_line_breaks_and_else_all_left_out():
    rows = textwrap.wrap(TEXT, 60)
    numbers = [glyph for row in range(25) for glyph in line(str(row + 1), 40, 100 + 24 * row)]
    glyphs = numbers + [glyph for row, text in enumerate(rows) for glyph in line(text, 72, 124 + 24 * row)]
    assert pasted(glyphs).text == TEXT
    expected = [f"{number} {text}".strip() for number, text in enumerate(["", *rows, *[""] * 24][:25], 1)]
    assert pasted(glyphs, line_breaks=True).text.split("\n") == expected


@pytest.mark.parametrize("x", [20, 470])
@pytest.mark.parametrize("note", [["Early boats"], ["Paid by the", "island itself"]])
def test_a_margin_note_comes_after_the_paragraph_beside_it(x, note):
    passage = pasted(row_by_row(wrapped(TEXT, 72, 110) + lines(note, x, 224, BOLD)))
    assert passage.text == f"{TEXT}\n{' '.join(note)}"
    assert "<h" not in passage.html


def test_each_side_heading_comes_before_its_own_paragraph():
    titles = {200: ["Power to", "make rules."], 300: ["Duty to keep", "a green book."]}
    glyphs = [g for y, title in titles.items() for g in lines(title, 20, y) + wrapped(TEXT, 72, 110, y)]
    assert pasted(row_by_row(glyphs)).text.split("\n") == [
        "Power to make rules.",
        TEXT,
        "Duty to keep a green book.",
        TEXT,
    ]


def test_an_icon_stays_out_of_the_lines_beside_it():
    tip = "Why does the keeper write the hour of each crossing into a green book?"
    glyphs = wrapped(TEXT, 60) + line("?", 400, 218, Style(14)) + wrapped(tip, 26, 412, 210, SMALL)
    assert pasted(glyphs).text == f"{TEXT}\n?\n{tip}"


def test_a_sidebar_has_no_heading_and_no_paragraph_runs_into_it():
    rows = textwrap.wrap(f"{TEXT} {TEXT}", 60)
    sidebar = line("Fares", 420, 200, Style(13)) + wrapped(PROSE.capitalize(), 30, 420, 216, SMALL)
    passage = pasted(lines(rows[:11]) + sidebar, lines(rows[11:]))
    assert passage.text.split("\n") == [f"{TEXT} {TEXT}", "Fares", PROSE.capitalize()]
    assert "<h" not in passage.html


def entry(title, x, y):
    return line(title, x, y, BOLD) + wrapped(
        "A thing that is found on every ferry of the northern line.", 26, x, y + 12
    )


def test_cards_are_neither_headings_nor_cells():
    glyphs = entry("Deck", 72, 200) + entry("Berth", 240, 200) + entry("Cargo", 410, 200)
    assert pasted(glyphs).text.split("\n")[::2] == ["Deck", "Berth", "Cargo"]
    assert "<h" not in pasted(glyphs).html
    assert unlike_cells(glyphs) == set(range(len(glyphs)))


@pytest.mark.parametrize(
    ("titles", "headings"),
    [(["Anchor", "Berth", "Cargo", "Deck", "Ensign"], 0), (["Scope", "Fares", "Routes", "Animals", "Complaints"], 5)],
)
def test_titles_in_the_order_of_the_alphabet_are_a_glossary_s_terms(titles, headings):
    glyphs = [glyph for at, title in enumerate(titles) for glyph in entry(title, 72, 200 + 60 * at)]
    assert pasted(glyphs).html.count("<h1>") == headings


def test_a_typescript_is_joined_however_wide_its_spaces():
    rows = ["The ferry left the quay at dawn and car-", "ried the mail over the sound to the", "island."]
    glyphs = []
    for at, row in enumerate(rows):
        head, _, tail = row.partition(" the ")
        glyphs += line(f"{head}   the {tail}" if tail else row, y=200 + 12 * at, space=0.7)
    assert pasted(glyphs).text == "The ferry left the quay at dawn and carried the mail over the sound to the island."


def test_text_that_is_loose_in_the_tree_keeps_its_place_between_paragraphs():
    loose = [glyph._replace(tag=(Element("Document", 0), Element("NonStruct", 1))) for glyph in line("Two.", y=240)]
    glyphs = tagged(line("One."), 0) + loose + tagged(line("Three.", y=280), 2)
    assert pasted(glyphs).text == "One.\nTwo.\nThree."


def test_a_negation_strikes_the_sign_after_it():
    glyphs = line("a = b")
    glyphs.insert(1, glyphs[1]._replace(text="\u0338", advance=0))
    assert pasted(glyphs).text == "a ≠ b"


def transcript(rows, before=""):
    typed = [f"{before}{number:2} {text}" for number, text in enumerate([*rows, *[""] * 25][:25], 1)]
    style = Style(10, monospaced=True)
    return [glyph for at, text in enumerate(typed) for glyph in line(text, 72, 100 + 24 * at, style, space=0.5)]


@pytest.mark.parametrize("time", ["", "10:15:05  "])
def test_numbers_that_are_typed_one_space_from_their_lines_are_left_out(time):
    rows = ["    Q. Did you see the ferry leave the quay on", "the morning of the third?", "    A. Yes."]
    glyphs = transcript(rows * 8, time)
    assert pasted(glyphs).text.count("quay on the morning") == 8
    assert not any(map(str.isdigit, pasted(glyphs).text))
    assert pasted(glyphs, line_breaks=True).text.split("\n")[1].split() == [*time.split(), "2", *rows[1].split()]


def test_a_nearly_empty_page_loses_its_numbers_and_a_list_of_as_many_items_keeps_them():
    assert pasted(transcript(["IT IS SO ORDERED."])).text == "IT IS SO ORDERED."
    assert "25 Island" in pasted(transcript(["Island"] * 25)).text


def test_a_margin_note_that_is_tagged_comes_where_the_tags_put_it():
    note = lines(["Paid by the", "island itself"], 20, 224)
    glyphs = tagged(note, 0) + tagged(wrapped(TEXT, 72, 110), 1)
    assert pasted(glyphs).text == f"Paid by the island itself\n{TEXT}"


def test_the_titles_and_last_lines_of_two_blocks_under_other_columns_stay_with_their_blocks():
    columns = [glyph for x in (72, 230, 390) for glyph in wrapped(TEXT, 28, x, 400)]
    blocks = [
        line(title, x, 660, Style(13)) + wrapped(PROSE.capitalize(), 44, x, 674) + line(link, x, 760, SMALL)
        for x, title, link in ((72, "The Ferry", "www.example.org/ferry"), (320, "The Book", "www.example.org/book"))
    ]
    assert pasted(columns + blocks[0] + blocks[1]).text.split("\n")[-6:] == [
        *("The Ferry", PROSE.capitalize(), "www.example.org/ferry"),
        *("The Book", PROSE.capitalize(), "www.example.org/book"),
    ]
