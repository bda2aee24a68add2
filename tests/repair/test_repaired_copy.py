import json
import shutil
import subprocess
from pathlib import Path

import pymupdf
import pypdfium2
import pytest
from clearcopy.errors import SignatureError
from clearcopy.pdf.writing import layer
from clearcopy.pipeline.reader import Reader
from clearcopy.repair import jobs

from tests.factory import documents, pictures
from tests.factory.documents import PAGE_BREAK, PARAGRAPHS

PROJECT = Path(__file__).parents[2]
PDFJS = PROJECT / "extension/node_modules/pdfjs-dist/legacy/build/pdf.mjs"
TEXT = " ".join(PARAGRAPHS)
NONSENSE = [paragraph.replace("e", "c").replace("a", "3") for paragraph in PARAGRAPHS]


def repaired(pdf, password=None, **options):
    return jobs.repaired_pdf(Reader(pdf, password), **options)[0]


def chromium_copy(pdf, page=1, password=None):
    with pypdfium2.PdfDocument(pdf, password=password) as document:
        return " ".join(document[page - 1].get_textpage().get_text_range().split())


def pixels(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        by_pdfium = [bytes(page.render(2).buffer) for page in document]
    return by_pdfium, [page.get_pixmap().samples for page in pymupdf.open(stream=pdf)]


def output_of(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], check=True, capture_output=True, encoding="utf-8").stdout


def edited(pdf, edit):
    document = pymupdf.open(stream=pdf)
    edit(document)
    return document.tobytes()


def within_a_form(pdf):
    document = pymupdf.open()
    page = document.new_page()
    page.show_pdf_page(page.rect, pymupdf.open(stream=pdf))
    return document.tobytes()


def scanned_sideways():
    """As a scanner's driver stores it: the picture lies on its side, and the cropped page is turned back."""
    document = pymupdf.open()
    page = document.new_page(width=documents.HEIGHT, height=documents.WIDTH)
    page.show_pdf_page(page.rect, pymupdf.open(stream=documents.scanned()), rotate=90)
    page.set_cropbox((40, 30, 400, 560))
    page.set_rotation(90)
    return document.tobytes()


FAULTY = {
    **{fault: lambda fault=fault: documents.broken(fault=fault) for fault in documents.FAULTS},
    "font within a form": lambda: within_a_form(documents.broken()),
    "scan": documents.scanned,
    "turned scan": scanned_sideways,
    "bad OCR layer": lambda: documents.scanned(layer=NONSENSE),
}


@pytest.fixture(scope="module", params=FAULTY)
def before_and_after(request, tmp_path_factory):
    before, after = FAULTY[request.param](), tmp_path_factory.mktemp("repaired") / "after.pdf"
    after.write_bytes(repaired(before))
    return before, after


def test_the_copy_looks_the_same(before_and_after):
    before, after = before_and_after
    assert pixels(after.read_bytes()) == pixels(before)


def test_the_copy_is_a_sound_pdf(before_and_after):
    assert "No syntax or stream encoding errors" in output_of("qpdf", "--check", before_and_after[1])


def test_chromium_copies_what_the_page_shows(before_and_after):
    assert chromium_copy(before_and_after[1]) == TEXT


def test_poppler_copies_what_the_page_shows(before_and_after):
    assert " ".join(output_of("pdftotext", "-raw", before_and_after[1], "-").split()) == TEXT


@pytest.mark.skipif(not PDFJS.exists(), reason="the extension's packages are not installed")
def test_firefox_copies_what_the_page_shows(before_and_after):
    printed = output_of("node", PROJECT / "tests/factory/pdfjs_text.mjs", PDFJS, before_and_after[1])
    assert " ".join(json.loads(printed.splitlines()[-1]).split()) == TEXT


def test_repairing_the_copy_again_doubles_nothing(before_and_after):
    assert chromium_copy(repaired(before_and_after[1].read_bytes())) == TEXT


def test_a_word_found_on_a_scan_is_highlighted_where_it_stands():
    (printed,) = pymupdf.open(stream=documents.healthy())[0].search_for("1,295.60")
    (found,) = pymupdf.open(stream=repaired(documents.scanned()))[0].search_for("1,295.60")
    assert (found.x0, found.x1) == pytest.approx((printed.x0, printed.x1), abs=2)
    assert (found.y0, found.y1) == pytest.approx((printed.y0, printed.y1), abs=4)


def test_a_hebrew_scan_copies_in_reading_order():
    sentence = "במסגרת ההזמנה הותקנו 148 ממטרות במחיר 62.50 שקלים"
    if "heb" not in output_of("tesseract", "--list-langs"):
        pytest.skip("Tesseract's heb data is not installed")
    picture = pictures.printed(f'<p dir="rtl">{sentence}</p>')
    scan = pymupdf.open()
    page = scan.new_page(width=330, height=110)
    page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, *picture.shape[::-1], picture.tobytes(), False))
    assert chromium_copy(repaired(scan.tobytes())) == sentence


def test_a_healthy_file_is_copied_byte_for_byte():
    pdf = documents.healthy()
    assert repaired(pdf) == pdf


def test_a_broken_font_gets_a_map_and_no_layer():
    (font,) = pymupdf.open(stream=repaired(documents.broken())).get_page_fonts(0)
    assert font[3] == "Sample"


def test_a_page_that_was_not_asked_for_copies_as_before(tmp_path):
    pdf = documents.broken([*PARAGRAPHS, PAGE_BREAK, *PARAGRAPHS], fault="wrong-tounicode")
    reader = Reader(pdf)
    done = jobs.write(reader, [jobs.plan(reader, 2)[0]], tmp_path / "out.pdf")
    assert done.pages == (2,)
    assert [chromium_copy(tmp_path / "out.pdf", page) for page in (1, 2)] == [chromium_copy(pdf), TEXT]


@pytest.mark.parametrize("make", [documents.broken, documents.scanned])
def test_text_under_a_black_box_is_not_made_searchable(make):
    (secret,) = pymupdf.open(stream=documents.healthy())[0].search_for("1,295.60")
    copied = chromium_copy(repaired(edited(make(), lambda document: document[0].draw_rect(secret, fill=0))))
    assert "must be paid within 30 days" in copied
    assert "295" not in copied


def test_a_stated_text_does_not_outlive_the_layer_that_it_belongs_to():
    def state_text(document):
        xref = document[0].get_contents()[-1]
        document.update_stream(xref, b"/Span<</ActualText(former)>>BDC " + document.xref_stream(xref) + b" EMC")

    pdf = edited(documents.scanned(layer=NONSENSE), state_text)
    assert "former" in chromium_copy(pdf)
    assert chromium_copy(repaired(pdf)) == TEXT


def furnish(document):
    page = document[0]
    document.set_metadata({"title": "Harbour dues", "author": "The harbour office"})
    document.set_xml_metadata("<x:xmpmeta xmlns:x='adobe:ns:meta/'/>")
    document.set_toc([[1, "Dues", 1]])
    document.embfile_add("dues.csv", b"berth,dues")
    page.insert_link({"kind": pymupdf.LINK_URI, "from": pymupdf.Rect(72, 60, 150, 75), "uri": "https://example.org/"})
    page.add_text_annot((20, 20), "Check this")
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "berth", "North"
    field.rect = pymupdf.Rect(72, 400, 200, 420)
    page.add_widget(field)
    tags = documents.add_object(document, f"<</Type/StructTreeRoot/K<</S/P/Pg {page.xref} 0 R/K 0>>>>")
    document.xref_set_key(document.pdf_catalog(), "StructTreeRoot", f"{tags} 0 R")


def furniture(pdf):
    document = pymupdf.open(stream=pdf)
    page = document[0]
    return (
        document.metadata["title"],
        document.get_xml_metadata(),
        document.get_toc(),
        document.embfile_get("dues.csv"),
        [link["uri"] for link in page.get_links()],
        [note.info["content"] for note in page.annots()],
        [(field.field_name, field.field_value) for field in page.widgets()],
        document.xref_get_key(document.pdf_catalog(), "StructTreeRoot/K/Pg")[1] == f"{page.xref} 0 R",
    )


@pytest.mark.parametrize("make", [documents.broken, documents.scanned])
def test_bookmarks_links_notes_forms_tags_and_metadata_survive(make):
    before = edited(make(), furnish)
    after = repaired(before)
    assert furniture(after) == furniture(before)
    assert chromium_copy(after) == TEXT


@pytest.mark.parametrize("method", [pymupdf.PDF_ENCRYPT_AES_256, pymupdf.PDF_ENCRYPT_RC4_128])
def test_an_encrypted_file_stays_encrypted_with_both_passwords(method):
    locked = pymupdf.open(stream=documents.broken()).tobytes(encryption=method, user_pw="user", owner_pw="owner")
    after = repaired(locked, "user")
    assert pymupdf.open(stream=after).needs_pass
    assert [chromium_copy(after, password=password) for password in ("user", "owner")] == [TEXT, TEXT]


def test_a_signed_file_is_refused_unless_the_signature_may_go():
    def sign(document):
        field = documents.add_object(document, "<</FT/Sig/T(seal)/V<</Type/Sig/ByteRange[0 1 2 3]/Contents<00>>>>>")
        document.xref_set_key(document.pdf_catalog(), "AcroForm", f"<</Fields[{field} 0 R]/SigFlags 3>>")

    signed = edited(documents.broken(), sign)
    with pytest.raises(SignatureError, match="--remove-signature"):
        repaired(signed)
    after = repaired(signed, remove_signature=True)
    assert chromium_copy(repaired(after)) == TEXT


def test_a_page_whose_looks_would_change_is_left_alone_with_a_warning(monkeypatch):
    laid = layer.new_stream
    monkeypatch.setattr(layer, "new_stream", lambda pdf, data: laid(pdf, data + b" 1 0 0 1 9 9 cm"))
    pdf = documents.scanned(layer=NONSENSE)
    after, done = jobs.repaired_pdf(Reader(pdf))
    assert (after, done.pages) == (pdf, ())
    assert "Page 1 is left as it was" in done.warnings[0]


def claiming(pdf, claim):
    return edited(pdf, lambda document: document.set_xml_metadata(f"<rdf:Description {claim}</rdf:Description>"))


@pytest.mark.parametrize("claim", ['pdfaid:part="1">', "><pdfaid:part>1</pdfaid:part>"])
def test_a_pdf_a_1_gains_nothing_that_its_standard_forbids(claim):
    after = repaired(claiming(documents.broken(), claim))
    assert chromium_copy(after) == TEXT
    assert (claim.encode() in after, b"/ObjStm" in after, b"/XRef" in after) == (True, False, False)


def test_a_layer_without_tags_ends_the_claim_to_be_tagged_and_says_so():
    scan = claiming(documents.scanned(["Boats keep their berths."]), 'pdfaid:part="2" pdfaid:conformance="A">')
    after, done = jobs.repaired_pdf(Reader(scan))
    assert b'pdfaid:part="2" pdfaid:conformance="B"' in after
    assert "level A" in done.warnings[0]
