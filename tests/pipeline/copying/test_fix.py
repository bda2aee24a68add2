from functools import cache

import pymupdf
import pytest
from clearcopy import AmbiguousCopyError, CopyNotFoundError
from clearcopy.pipeline.jobs.copy import fix_copy, learn_viewer_text
from clearcopy.pipeline.reader import Reader
from clearcopy.selection.viewer_text import ViewerRun
from hypothesis import given
from hypothesis import strategies as st

from tests.factory.damage import in_helvetica
from tests.factory.documents import HEIGHT, MARGIN, PAGE_BREAK, PARAGRAPHS, SIZE, broken, healthy, scanned, typeset
from tests.factory.reading import chromium_text

TEXT = " ".join(PARAGRAPHS)


def fixed(pdf, copied, viewer="pdfium"):
    return " ".join(fix_copy(Reader(pdf), copied, viewer).passage.text.split())


def joined(*pdfs):
    document = pymupdf.open()
    for pdf in pdfs:
        document.insert_pdf(pymupdf.open(stream=pdf))
    return document.tobytes()


@cache
def shuffled():
    pdf = broken(fault="wrong-tounicode")
    return Reader(pdf), chromium_text(pdf)


@given(start=st.integers(0, len(TEXT) - 25), length=st.integers(25, 200))
def test_any_stretch_of_gibberish_gives_just_the_glyphs_under_it(start, length):
    reader, gibberish = shuffled()
    copy = fix_copy(reader, gibberish[start : start + length], "pdfium")
    assert copy.passage.text.split() == TEXT[start : start + length].split()
    assert copy.repaired


def test_a_copy_of_sound_text_is_not_called_repaired():
    copy = fix_copy(Reader(healthy()), "last ferry\r\nhas left", "pdfium")
    assert (copy.passage.text, copy.repaired) == ("last ferry has left", False)


def test_glyphs_that_the_viewer_drops_come_back():
    assert fixed(broken(), chromium_text(broken())) == TEXT


def test_a_minus_sign_at_the_edge_is_kept_only_if_it_was_copied():
    pdf = healthy(["The balance is -250 today."])
    assert (fixed(pdf, "-250"), fixed(pdf, "250")) == ("-250", "250")


def test_a_copy_runs_across_pages():
    pdf = broken([PARAGRAPHS[0], PAGE_BREAK, PARAGRAPHS[1]], "wrong-tounicode")
    assert fixed(pdf, chromium_text(pdf, 1)[-13:] + "\n" + chromium_text(pdf, 2)[:11]) == "were weighed. Quite a few"


def test_a_copy_that_differs_a_little_is_still_found():
    gibberish = shuffled()[1]
    assert fixed(broken(fault="wrong-tounicode"), gibberish[4:40] + "?" + gibberish[41:83]) == TEXT[4:83].strip()


def test_text_from_elsewhere_is_refused():
    with pytest.raises(CopyNotFoundError):
        fixed(healthy(), "The harbour master wrote a sentence that is nowhere in this document.", "any")


def test_places_that_read_differently_are_not_guessed_between():
    pdf = joined(healthy(["Pay 838 now."]), typeset(["Pay 383 now."], {"3": "8", "8": "3"}))
    with pytest.raises(AmbiguousCopyError, match="pages 1, 2"):
        fixed(pdf, "838")


def test_places_that_read_alike_are_no_ambiguity():
    assert fixed(typeset(["Pay 383 now.", PAGE_BREAK] * 9 + ["Pay 383."], {"3": "8", "8": "3"}), "838") == "383"


def test_a_copy_from_a_bad_ocr_layer_gives_the_scans_words():
    pdf = scanned(PARAGRAPHS[1:], layer=[PARAGRAPHS[1].replace("e", "c").replace("u", "n")])
    assert fixed(pdf, "boxcs of glazcd jam") == "boxes of glazed jam"


def test_hidden_text_alone_gives_nothing_and_says_why():
    pdf = in_helvetica("BT /F 12 Tf 72 700 Td (Shown) Tj 0 -200 Td (Secret) Tj ET 1 g 60 490 100 30 re f")
    passage = fix_copy(Reader(pdf), "Secret", "pdfium").passage
    assert passage.text == ""
    assert "hidden" in passage.warnings[0]


def test_a_hidden_word_among_shown_ones_selects_none_of_them():
    pdf = in_helvetica("BT /F 12 Tf 72 700 Td (Paid to Secret today) Tj ET 112 695 38 16 re f")
    assert fixed(pdf, "to Secret today") == "to █ today"


def test_firefoxs_own_gibberish_is_found_by_where_its_runs_start():
    reader = Reader(broken(["Berth 42 is free"]))
    other_gibberish = "".join(chr(0x400 + ord(character)) for character in "Berth 42 is free")
    learn_viewer_text(reader, 1, [ViewerRun(other_gibberish, (SIZE, 0, 0, SIZE, MARGIN, HEIGHT - MARGIN), 90, False)])
    assert fix_copy(reader, other_gibberish[6:11], "pdfjs").passage.text == "42 is"


def test_a_drag_down_one_column_leaves_out_the_next_one():
    rows = [
        (f"left side words of the first column, line {n} of it", f"right side words in column two, row {n} there")
        for n in range(8)
    ]
    content = "".join(
        f"BT /F 10 Tf 50 {700 - 12 * n} Td ({left}) Tj 260 0 Td ({right}) Tj ET\n"
        for n, (left, right) in enumerate(rows)
    )
    copied = f"line 1 of it {rows[1][1]}\n{rows[2][0]}"
    assert fixed(in_helvetica(content), copied) == f"line 1 of it {rows[2][0]}"


def test_a_whole_page_is_not_refused_for_fitting_elsewhere():
    pdf = joined(healthy(["Pay 838 now. Or later."]), typeset(["Pay 383 now."], {"3": "8", "8": "3"}))
    passage = fix_copy(Reader(pdf), chromium_text(pdf, 2), "pdfium").passage
    assert passage.text == "Pay 383 now."
    assert "page 2" in passage.warnings[0]
