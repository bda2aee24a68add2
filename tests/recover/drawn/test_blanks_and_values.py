import pymupdf
import pytest
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader

from tests.factory.forms import Paper
from tests.factory.reading import chromium_text, passage_of, words_of

REST = "the Company, which has its office in the town and trades there."
ENTRIES = [("Name of applicant:", "Robin Example"), ("Street:", "14 Sample Lane"), ("Plot wanted:", "B-27")]
FILLED = " ".join(f"{label} {value}" for label, value in ENTRIES)


def agreement():
    paper = Paper()
    first = paper.write("This agreement is made on", 40, 60) + 3
    paper.line(first, first + 80, 61.5)
    second = paper.write("between", first + 83, 60) + 3
    paper.line(second, second + 70, 61.5)
    paper.write("and", second + 73, 60)
    paper.write(REST, 40, 74)
    return paper, first, second


def application():
    paper = Paper()
    for row, (label, value) in enumerate(ENTRIES):
        paper.write(label, 40, 60 + 26 * row)
        paper.field((150, 44 + 26 * row, 350, 66 + 26 * row), value)
    paper.write("Send it to the secretary.", 40, 160)
    return paper


def test_a_drawn_blank_stays_in_its_sentence():
    pdf = agreement()[0].pdf()
    assert passage_of(pdf).text == f"This agreement is made on ____ between ____ and {REST}"
    assert fix_copy(Reader(pdf), "made on between", "pdfium").passage.text == "made on ____ between"


def test_so_does_one_on_a_scan():
    assert passage_of(agreement()[0].scan()).text == f"This agreement is made on ____ between ____ and {REST}"


@pytest.mark.parametrize("as_comment", [False, True])
def test_what_is_written_on_a_blank_takes_its_place(as_comment):
    paper, first, second = agreement()
    for x, value in ((first, "1 May"), (second, "Robin")):
        if as_comment:
            paper.page.add_freetext_annot((x + 12, 50, x + 65, 64), value, fontsize=10)
        else:
            paper.write(value, x + 12, 58, size=13, font="cour")
    assert passage_of(paper.pdf()).text == f"This agreement is made on 1 May between Robin and {REST}"


def test_a_value_over_typed_underscores_is_not_mixed_with_them():
    paper = Paper("I, ____________________, agree to the rules.")
    paper.write("Robin Example", 58, 59, font="tiro")
    assert words_of(paper.pdf()) == "I, Robin Example, agree to the rules."


def test_a_line_for_a_signature_is_a_blank():
    paper = Paper("The parties agree.")
    paper.line(40, 200, 120)
    paper.write("Signature of tenant", 40, 132, size=9)
    assert words_of(paper.pdf()) == "The parties agree. ____ Signature of tenant"


def test_underlines_leaders_and_a_table_s_rules_are_no_blanks():
    paper = Paper("See Exhibit A for the fees.")
    paper.line_along("Exhibit A", -0.12)
    paper.line(paper.write("Introduction", 40, 100) + 3, 380, 100)
    paper.write("12", 385, 100)
    paper.write("Item", 40, 140)
    paper.write("Price", 300, 140)
    paper.line(36, 400, 144)
    assert words_of(paper.pdf()) == "See Exhibit A for the fees. Introduction 12 Item Price"


@pytest.mark.parametrize("finish", [Paper.pdf, Paper.flattened])
def test_each_value_follows_its_label(finish):
    assert words_of(finish(application())) == f"{FILLED} Send it to the secretary."


def test_a_selection_of_labels_brings_their_values():
    pdf = application().pdf()
    copied = chromium_text(pdf)
    text = fix_copy(Reader(pdf), copied[: copied.index("Send")].strip(), "pdfium").passage.text
    assert " ".join(text.split()) == FILLED


def test_a_number_with_a_box_for_each_digit_is_one_word():
    paper = Paper("Tax number")
    paper.field((120, 46, 300, 66), "123456789", text_maxlen=9, field_flags=pymupdf.PDF_TX_FIELD_IS_COMB)
    assert words_of(paper.pdf()) == "Tax number 123456789"


def test_a_stamp_whose_letters_are_drawn_comes_after_the_page_s_text():
    paper = Paper("First line.", "", "", "", "Last line.")
    stamp = paper.page.add_stamp_annot((200, 60, 340, 100), stamp=pymupdf.STAMP_NotApproved)
    look = int(paper.document.xref_get_key(stamp.xref, "AP/N")[1].split()[0])
    paper.document.update_stream(look, b"1 0 0 RG 2 2 100 30 re S")
    assert words_of(paper.pdf()) == "First line. Last line. NOT APPROVED"
