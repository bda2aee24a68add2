import pymupdf
import pytest
from clearcopy import LimitError
from clearcopy.pdf import pdfium_file
from clearcopy.pdf.mupdf import budget
from clearcopy.pdf.mupdf.forms import forms_drawn
from clearcopy.pipeline.reader import Reader
from clearcopy.runtime import limits

from tests.factory.damage import in_helvetica, one_page
from tests.factory.documents import add_stream, healthy
from tests.factory.reading import passage_of, words_of


def with_huge_picture():
    def resources(document):
        xref = add_stream(document, b"\0")
        for key, value in {"Subtype": "/Image", "Width": "60000", "Height": "60000", "BitsPerComponent": "8"}.items():
            document.xref_set_key(xref, key, value)
        document.xref_set_key(xref, "ColorSpace", "/DeviceGray")
        return f"<</XObject<</I {xref} 0 R>>>>"

    return one_page("500 0 0 700 0 0 cm /I Do", resources)


def with_forms_that_multiply(levels):
    def resources(document):
        inner = "<<>>"
        for level in range(levels):
            xref = add_stream(document, b"/X Do " * 10 if level else b"0 0 90 90 re f")
            for key, value in {"Subtype": "/Form", "BBox": "[0 0 99 99]", "Resources": inner}.items():
                document.xref_set_key(xref, key, value)
            inner = f"<</XObject<</X {xref} 0 R>>>>"
        return inner

    return one_page("/X Do", resources)


def test_a_file_beyond_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.write(healthy())
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(LimitError, match="at most 1,024"):
        Reader(tmp_path / "huge.pdf")


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr("clearcopy.pdf.file.MAX_PAGES", 1)
    with pytest.raises(LimitError, match="has 2 pages"):
        Reader(healthy(["One", "\f", "Two"]))


def test_a_picture_of_too_many_pixels_is_refused_undecoded():
    with pytest.raises(LimitError, match="Page 1 has a picture"):
        words_of(with_huge_picture())


def test_nested_forms_that_would_paint_for_ever_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAINTINGS", 2000)
    with pytest.raises(LimitError, match="paints more than"):
        words_of(with_forms_that_multiply(12))


def test_nested_forms_are_counted_without_being_drawn():
    assert forms_drawn(pymupdf.open(stream=with_forms_that_multiply(12))[0]) == 111_111_111_111


def test_the_count_of_forms_refuses_a_page_only_if_it_is_past_the_limit(monkeypatch):
    monkeypatch.setattr(budget, "FORECAST_AT", 5)
    monkeypatch.setattr(limits, "MAX_PAINTINGS", 10**6)
    assert not words_of(with_forms_that_multiply(3))
    monkeypatch.setattr("clearcopy.pdf.mupdf.file.forms_drawn", lambda _: 10**6 + 1)
    with pytest.raises(LimitError, match="paints more than"):
        words_of(with_forms_that_multiply(3))


def test_too_many_glyphs_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_GLYPHS", 100)
    with pytest.raises(LimitError, match="glyphs"):
        words_of(in_helvetica(f"BT /F 2 Tf 9 700 Td ({'word ' * 30}) Tj ET"))


def test_one_refused_page_is_a_warning_and_the_others_are_read():
    document = pymupdf.open(stream=healthy(["Harbour"]))
    document.insert_pdf(pymupdf.open(stream=with_huge_picture()))
    passage = passage_of(document.tobytes())
    assert passage.text == "Harbour"
    assert passage.warnings[0].startswith("Page 2 has a picture")


def test_pdfium_reads_on_in_the_same_file_after_opening_it_afresh(tmp_path, monkeypatch):
    monkeypatch.setattr(pdfium_file, "MOST_LOADED", 1)
    path = tmp_path / "long.pdf"
    path.write_bytes(healthy(["One", "\f", "Two", "\f", "Three", "\f", "Four"]))
    file = pdfium_file.PdfiumFile(path, None)
    path.unlink()
    assert [file.text(number) for number in range(1, 5)] == ["One", "Two", "Three", "Four"]
