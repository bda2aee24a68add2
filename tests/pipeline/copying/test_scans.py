"""Chrome reads a scan by itself, so its copy is in no layer of the PDF."""

import random
from functools import cache

import pytest
from clearcopy import CopyNotFoundError
from clearcopy.layout.page import lay_out
from clearcopy.model.page import Ocr
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from clearcopy.selection.scan_text import find_in, scan_text_of

from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, healthy, scanned
from tests.factory.glyphs import lines, page
from tests.factory.reading import chromium_text

FOREIGN = "A sentence about something else altogether,\nwhich no page of this document has ever shown."
PAGES = 12


@cache
def scan():
    return Reader(scanned([PARAGRAPHS[0], PAGE_BREAK, PARAGRAPHS[1]]))


@cache
def book():
    """The scan, and the same pages with their text."""
    words, chance = PARAGRAPHS[1].lower().replace(".", "").split(), random.Random(1)
    paragraphs = [part for _ in range(PAGES) for part in (" ".join(chance.choices(words, k=30)), PAGE_BREAK)][:-1]
    return scanned(paragraphs, dpi=150), healthy(paragraphs)


@pytest.mark.parametrize(
    ("copied", "shown"),
    [
        (
            "lnvoice 2O31-486 cornes\r\nto 1.295,6O and rnust be pald",
            "Invoice 2031-486 comes to 1,295.60 and must be paid",
        ),
        ("Ouite a few boxcs of glazedjam jars werc packcd", "Quite a few boxes of glazed jam jars were packed"),
        ("the goods wcre weighed.\nQuite a fcw boxes", "the goods were weighed. Quite a few boxes"),
        ("O7:45", "07:45"),
    ],
)
def test_a_misread_copy_gives_our_reading(copied, shown):
    passage = fix_copy(scan(), copied, "pdfium").passage
    assert (" ".join(passage.text.split()), passage.warnings) == (shown, ())


def test_a_number_that_the_viewer_read_otherwise_is_warned_of():
    passage = fix_copy(scan(), "comes to 1,295.80 and must be paid within", "any").passage
    assert passage.text == "comes to 1,295.60 and must be paid within"
    assert "otherwise" in passage.warnings[0]


@pytest.mark.parametrize("copied", [FOREIGN, "07:46"])
def test_text_from_elsewhere_is_not_found(copied):
    with pytest.raises(CopyNotFoundError, match="not in this PDF"):
        fix_copy(scan(), copied, "pdfium")


@pytest.mark.parametrize(("viewer", "ocr"), [("pdfjs", Ocr.AUTO), ("any", Ocr.NEVER)])
def test_no_scan_is_read_for_firefox_or_without_ocr(viewer, ocr):
    reader = Reader(scanned(), ocr=ocr)
    with pytest.raises(CopyNotFoundError):
        fix_copy(reader, "The harbour office opens at 07:45", viewer)
    assert reader.pages_read() == []


def test_in_a_long_scan_only_the_page_with_such_words_is_read():
    reader, copied = Reader(book()[0]), chromium_text(book()[1], 9)
    assert fix_copy(reader, copied.replace("the", "thc"), "any").passage.text.split() == copied.split()
    assert reader.pages_read() == [9]


def test_a_long_scan_is_not_read_through_for_text_from_elsewhere():
    reader = Reader(book()[0])
    with pytest.raises(CopyNotFoundError, match="time to read"):
        fix_copy(reader, FOREIGN, "any")
    assert len(reader.pages_read()) == 2


def test_an_entry_of_a_form_is_taken_from_its_own_page():
    form = "The tenant of flat {} owes {} for the quarter that ended in March, and shall pay it within thirty days."
    reader = Reader(scanned([form.format(4, 385), PAGE_BREAK, form.format(7, 926)]))
    reader.page(1)
    fixed = fix_copy(reader, form.format(7, 926), "pdfium")
    assert (fixed.passage.text, fixed.pages) == (form.format(7, 926), (2,))


def test_lines_that_the_viewer_read_in_another_order_are_found_one_by_one():
    rows = [
        "the keeper wrote down every crossing",
        "seven passengers went over the sound",
        "mail and sheep came back at night",
    ]
    shown = page(lines([*rows, "and this line is not selected"]))
    [find] = find_in({1: scan_text_of(lay_out(shown))}, "\n".join(reversed(rows)))
    assert find.selection.glyphs == {1: set(range(len("".join(rows).replace(" ", ""))))}
    assert not find.words_differ
