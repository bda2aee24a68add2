import pymupdf
import pytest
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader

from tests.factory.forms import Paper, turned
from tests.factory.reading import chromium_text, passage_of, words_of

OPTIONS = ["I need a water tap", "I need a tool shed", "I will keep hens"]
ANSWERS = "Tick all that apply.\n☒ I need a water tap\n☐ I need a tool shed\n☒ I will keep hens"


def drawn(mark, is_round=False):
    paper = Paper("Tick all that apply.")
    for row, label in enumerate(OPTIONS):
        paper.option(label, 40, 90 + 20 * row, mark * (row != 1), is_round)
    return paper


def with_fields():
    paper = Paper("Tick all that apply.")
    for row, label in enumerate(OPTIONS):
        paper.write(label, 58, 90 + 20 * row)
        paper.field((40, 80 + 20 * row, 52, 92 + 20 * row), row != 1, pymupdf.PDF_WIDGET_TYPE_CHECKBOX)
    return paper


@pytest.mark.parametrize("degrees", [0, 270])
@pytest.mark.parametrize(("mark", "is_round"), [("cross", False), ("tick", False), ("X", False), ("dot", True)])
def test_drawn_boxes_and_buttons_come_before_their_labels(mark, is_round, degrees):
    assert passage_of(turned(drawn(mark, is_round).pdf(), degrees)).text == ANSWERS


def test_so_do_fields_whether_or_not_the_form_is_flattened():
    assert passage_of(with_fields().pdf()).text == ANSWERS
    assert passage_of(with_fields().flattened()).text == ANSWERS


@pytest.mark.parametrize(("mark", "is_round", "tilt"), [("cross", False, 0), ("tick", False, 1), ("dot", True, -1)])
def test_and_those_on_a_scan(mark, is_round, tilt):
    assert passage_of(drawn(mark, is_round).scan(tilt)).text == ANSWERS


def test_a_tick_that_is_printed_over_a_symbol_ticks_it():
    paper = Paper("Tick all that apply.")
    for row, label in enumerate(OPTIONS):
        paper.write("o", 40, 90 + 20 * row, font="zadb")
        paper.write(label, 54, 90 + 20 * row)
    for row in (0, 2):
        paper.write("3", 40, 90 + 20 * row, font="zadb")
    assert passage_of(paper.pdf()).text == ANSWERS


def test_a_tick_that_was_added_as_a_comment_counts():
    paper = drawn("")
    paper.page.add_ink_annot([[(42, 86), (44.5, 89), (51, 79)]])
    paper.page.add_freetext_annot((41.5, 121, 56, 134), "X", fontsize=9)
    assert passage_of(paper.pdf()).text == ANSWERS


@pytest.mark.parametrize("pdf", [drawn("cross").pdf(), drawn("X").pdf(), with_fields().pdf()], ids=range(3))
def test_a_selection_brings_the_boxes_of_its_labels(pdf):
    def fixed(copied):
        return fix_copy(Reader(pdf), copied, "pdfium").passage.text

    copied = chromium_text(pdf)
    assert fixed(copied) == ANSWERS
    assert fixed(copied[copied.index("I need") : copied.index("shed") + 4]) == "\n".join(ANSWERS.split("\n")[1:3])
    assert fixed("tool shed") == "tool shed"


def test_the_swatches_of_a_chart_s_key_are_no_boxes():
    paper = Paper()
    paper.option("Men", 40, 90)
    paper.option("Women", 40, 105)
    paper.fill((40, 96, 50, 106), (0.2, 0.3, 0.8))
    assert words_of(paper.pdf()) == "Men Women"


def test_nor_are_numbers_in_boxes_or_the_square_after_a_proof():
    paper = Paper("This ends the proof.")
    paper.frame(390, 53, 397, 60)
    paper.option("Wages", 40, 90, "1")
    paper.option("Interest", 40, 110, "2")
    assert words_of(paper.pdf()) == "This ends the proof. 1 Wages 2 Interest"


def test_a_box_that_is_inked_in_is_ticked_and_is_to_be_checked():
    paper = drawn("")
    for y in (90, 130):
        paper.fill((40, y - 9, 50, y + 1))
    passage = passage_of(paper.pdf())
    assert passage.text == ANSWERS
    assert [passage.text[doubt.start : doubt.end] for doubt in passage.doubts] == ["☒", "☒"]


@pytest.mark.parametrize("font", ["helv", "hebo"])
def test_round_and_square_capitals_on_a_scan_stay_letters(font):
    lines = ["Dear Mr Ødegaard,", "Our Quote Does Offer", "Only One Door Of Oak"]
    paper = Paper()
    for row, line in enumerate(lines):
        paper.write(line, 40, 60 + 30 * row, size=13, font=font)
    assert words_of(paper.scan()) == " ".join(lines)
