import pytest
from clearcopy.layout.flow.blocks import continuations
from clearcopy.layout.page import lay_out

from tests.factory import tables
from tests.factory.glyphs import PROSE, lines, page, row_by_row, wrapped

FULL = "The keeper wrote the hour of each crossing into"


def names(decided):
    return {each.reason.name for each in decided}


@pytest.mark.parametrize(
    ("above", "line", "reason"),
    [
        (FULL, "a green book that lay on the desk by the window", "SENTENCE_GOES_ON"),
        (FULL, "Captain Aune's green book, as he had always done", "FULL_LINE"),
        ("He wrote it down.", "Then he went home over the hill, as he always did", "ROOM_LEFT"),
        (FULL, "• A green book that lay on the desk by the window", "LIST_ITEM"),
    ],
)
def test_each_line_says_why_it_wraps_or_starts_a_paragraph(above, line, reason):
    first, second = (line for stanza in lay_out(page(lines([above, line]))).stanzas for line in stanza.lines)
    assert (first.wrap.name, second.wrap.name) == ("FIRST_IN_REGION", reason)


@pytest.mark.parametrize(
    ("start", "reason"), [("a green book, as he always had.", "SENTENCE_GOES_ON"), ("Tides", "NO_MARGIN")]
)
def test_a_page_s_first_paragraph_says_why_it_continues_or_not(start, reason):
    layouts = [lay_out(page(lines([text]), number)) for number, text in enumerate((FULL, start), 1)]
    assert [each.name for each in continuations(layouts).values()] == ["NOTHING_BEFORE", reason]


def test_a_gutter_is_told_from_the_gap_in_a_form_and_lies_between_its_columns():
    (gutter,) = lay_out(page(row_by_row(wrapped(PROSE) + wrapped(PROSE, x=320)))).gaps
    assert (gutter.reason.name, round(gutter.box.x1)) == ("PROSE", 320)
    assert 240 < gutter.box.x0 < 280

    labels, values = (
        ["Name of vessel:", "Port of call:", "Kind of cargo:"],
        ["Northern Light", "Outer Sound", "Mail and sheep"],
    )
    assert names(lay_out(page(lines(labels) + lines(values, x=320))).gaps) == {"FORM"}


def test_a_candidate_says_why_it_is_a_table_or_not():
    fares = tables.set_rows(tables.FARES)
    contents = tables.set_rows([["Harbours", "3"], ["Ferries", "17"], ["Lighthouses", "41"], ["Tides", "58"]])
    assert names(tables.laid_out(fares, tables.full_grid(tables.FARES)).hints.candidates) == {"RULED"}
    assert names(tables.laid_out(fares).hints.candidates) == {"DETECTED"}
    assert names(tables.laid_out(contents).hints.candidates) == {"CONTENTS"}
