import re

import pymupdf
import pytest
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from clearcopy.runtime.progress import WHOLE_FILE, Step

from tests.factory.damage import in_helvetica
from tests.factory.documents import PARAGRAPHS, broken, healthy
from tests.factory.reading import chromium_text, words_of

TEXT = " ".join(PARAGRAPHS)


def changed(change, **saving):
    document = pymupdf.open(stream=broken())
    change(document[0])
    return document.tobytes(**saving)


def as_poster():
    poster = pymupdf.open()
    page = poster.new_page(width=14400, height=14400)
    page.show_pdf_page(page.rect, pymupdf.open(stream=broken()))
    return poster.tobytes()


FILES = {
    "junk before the header": lambda: b"HTTP/1.1 200 OK\r\n\r\n" * 20 + broken(),
    "no cross-reference table": lambda: re.sub(rb"\nxref\n.*?trailer", b"\ntrailer", broken(), flags=re.S),
    "a wrong cross-reference table": lambda: re.sub(rb"startxref\s+\d+", b"startxref\n77", broken()),
    "an owner password only": lambda: changed(
        lambda page: None, encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner", permissions=0
    ),
    "turned right": lambda: changed(lambda page: page.set_rotation(90)),
    "upside down": lambda: changed(lambda page: page.set_rotation(180)),
    "cropped and turned left": lambda: changed(
        lambda page: (page.set_cropbox(pymupdf.Rect(40, 30, 560, 400)), page.set_rotation(270))
    ),
    "a poster": as_poster,
}


@pytest.mark.parametrize("kind", FILES)
def test_an_odd_file_reads_and_copies_as_a_clean_one_does(kind):
    pdf = FILES[kind]()
    assert words_of(pdf) == TEXT
    clean = broken()
    part = chromium_text(clean)[20:60]
    assert fix_copy(Reader(pdf), part, "pdfium").passage.text == fix_copy(Reader(clean), part, "pdfium").passage.text


def test_a_filled_form_gives_what_was_filled_in():
    document = pymupdf.open(stream=healthy(["Berth:"]))
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "berth", "North 12"
    field.rect, field.text_fontsize = pymupdf.Rect(115, 58, 250, 78), 12
    document[0].add_widget(field)
    assert words_of(document.tobytes()) == "Berth: North 12"


def test_actual_text_may_not_contradict_what_the_page_shows():
    lying = "BT /F 12 Tf 72 700 Td (Pay ) Tj /Span<</ActualText(900)>>BDC (100) Tj EMC ET"
    assert words_of(in_helvetica(lying)) == "Pay 100"


def test_actual_text_gives_the_case_of_small_capitals():
    stated = "BT /F 12 Tf 72 700 Td (N) Tj /Span<</ActualText(orth)>>BDC (ORTH) Tj EMC ET"
    assert words_of(in_helvetica(stated)) == "North"


@pytest.mark.parametrize("failed", [WHOLE_FILE, 1])
def test_pdfium_stands_in_for_mupdf_on_sound_and_broken_pages(failed):
    for pdf in (healthy(PARAGRAPHS[1:]), broken(PARAGRAPHS[1:], "wrong-tounicode")):
        assert Reader(pdf, failures={Step("mupdf", failed)}).passage({1: None}).text == PARAGRAPHS[1]
