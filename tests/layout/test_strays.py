"""What stands close to a sentence and is no part of it, and what is part of it though it stands apart."""

import textwrap

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Style
from clearcopy.model.page import Link

from tests.factory.glyphs import PROSE, end_of, line, lines, page, pasted, wrapped

HINDI = "यदि किसी थान में रंग या बुनाई की कमी मिले तो बारह दिन में लिखित शिकायत दें और जाँच के बाद माल बदला जाएगा "


def test_a_page_number_just_under_the_text_is_no_part_of_it():
    text = wrapped(PROSE, 80, x=110, y=690)
    assert pasted(text + line("14", 295, text[-1].origin.y + 11)).text == f"{PROSE}\n14"


def test_a_slide_s_number_beside_its_last_line_is_no_part_of_it():
    text = wrapped(PROSE, 50, x=40, y=690, style=Style(18))
    assert pasted(text + line("14", 570, text[-1].origin.y - 20)).text == f"{PROSE}\n14"


def test_the_last_amount_of_a_column_is_no_page_number():
    rows = [g for y, amount in ((740, "120"), (752, "75")) for g in line("Harbour dues", 72, y) + line(amount, 540, y)]
    assert pasted(rows).text.split("\n")[-1].split() == ["Harbour", "dues", "75"]


def test_a_transcript_s_line_numbers_stay_out_even_where_lines_are_empty():
    rows = ["", "", *textwrap.wrap(PROSE.upper(), 50), "", "", "", ""]
    numbered = [
        line(str(count), 60, 80 + 24 * count) + line(row, 100, 80 + 24 * count) for count, row in enumerate(rows, 1)
    ]
    assert pasted([glyph for row in numbered for glyph in row]).text.split() == PROSE.upper().split()


def test_a_list_of_bare_numbers_keeps_them():
    rows = [
        line(str(count), 60, 80 + 14 * count) + line("Rope and tackle", 100, 80 + 14 * count) for count in range(1, 13)
    ]
    assert pasted([glyph for row in rows for glyph in row]).text.split()[::4] == [str(n) for n in range(1, 13)]


def test_a_large_sign_beside_some_lines_does_not_shuffle_them():
    text = pasted(wrapped(PROSE, 50, x=90) + line("?", 76, 219, Style(20))).text
    assert " ".join(text.replace("?", "").split()) == PROSE


@pytest.mark.parametrize("tracking", [0.05, 0.15])
def test_spaced_small_capitals_stay_one_word(tracking):
    glyphs = line("The function")
    for at, (text, size) in enumerate([("D", 10), ("ECISION", 8), ("T", 10), ("REE", 8)]):
        glyphs += line(text, end_of(glyphs) + (4 if not at else tracking * 8), style=Style(size), tracking=tracking)
    glyphs += line("calls the other one twice over", end_of(glyphs) + 4)
    assert pasted(glyphs).text == "The function DECISIONTREE calls the other one twice over"


@pytest.mark.parametrize("start", ["A stranger", "I crossed", "Another", "In winter", "A Norwegian"])
def test_a_dropped_initial_is_a_word_or_starts_one(start):
    rest = lines(textwrap.wrap(f"{start[1:].strip()} {PROSE}", 60), x=92)
    assert pasted(line(start[0], 72, 224, Style(36)) + rest).text == f"{start} {PROSE}"


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("https:", "//example.org/dues"),
        ("https://arxiv.org/abs/2409.", "01929"),
        ("www.harbour.", "example.com/times"),
        ("keeper@", "example.org"),
        ("keeper", "@example.org"),
        ("https://example.org/d/1Xk9Qz", "Lm4Tf/edit"),
        ("https://example.org/time", "tabl"),
    ],
)
def test_a_wrapped_address_gains_no_space(left, right):
    first = f"the times of all the boats that go to the north are at {left}"
    assert pasted(lines([first, f"{right} and in the office"])).text == f"{first}{right} and in the office"


def test_a_sentence_after_an_address_keeps_its_space():
    first = "the times of all the boats are at https://example.org/times."
    assert pasted(lines([first, "They change in the winter."])).text == f"{first} They change in the winter."


def test_a_link_tells_where_its_address_goes_on():
    glyphs = lines(["the times of all the boats are at https://example.org/time", "table and in the office"])
    link = Link(Box(230, 190, 400, 203), "https://example.org/timetable")
    assert "/timetable and" in to_passage(flow([(lay_out(page(glyphs, links=[link])), None)])).text


@pytest.mark.parametrize("indent", [0, 200], ids=["picture after", "picture before"])
def test_a_paragraph_that_narrows_beside_a_picture_stays_one_in_a_script_without_case(indent):
    words, rows = (
        (HINDI.translate(dict.fromkeys(range(0x900, 0x904)) | dict.fromkeys(range(0x93C, 0x94E))) * 5).split(),
        [],
    )
    for width in (90, 45, 45, 45, 45, 90, 30):
        rows.append(textwrap.wrap(" ".join(words), width)[0])
        del words[: len(rows[-1].split())]
    glyphs = [g for at, row in enumerate(rows) for g in line(row, 72 + indent * (0 < at < 5), 200 + 12 * at)]
    assert pasted(glyphs).text == " ".join(rows)
