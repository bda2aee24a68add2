import pymupdf
import pytest
from clearcopy.model.diagnosis import Verdict
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from clearcopy.repair.jobs import repaired_pdf

from tests.factory.reading import passage_of


def book():
    """Each page's content follows the last's in the file."""
    document = pymupdf.open()
    pages = [document.new_page() for _ in range(5)]
    for number in range(len(pages)):
        document[number].insert_text((72, 72), f"Chapter {number + 1} of the book")
    return document.tobytes(expand=255)


def cut_in(chapter):
    pdf = book()
    return pdf[: pdf.index(f"Chapter {chapter}".encode().hex().encode())]


@pytest.mark.parametrize("padding", [b"", bytes(5000)], ids=["short", "filled with zeros"])
def test_a_download_that_stopped_names_the_pages_that_it_lost(padding, tmp_path):
    (tmp_path / "book.pdf").write_bytes(cut_in(3) + padding)
    passage = passage_of(tmp_path / "book.pdf")
    assert passage.text.split("\n") == ["Chapter 1 of the book", "Chapter 2 of the book"]
    assert passage.warnings == (
        "The PDF is damaged: its end is cut off. These pages are missing or incomplete: 3-5. Download it again.",
    )


def test_the_lost_pages_are_not_called_healthy_and_repair_says_so_too():
    reader = Reader(cut_in(4))
    assert [reader.diagnosis(number).verdict for number in range(1, 6)] == [Verdict.HEALTHY] * 3 + [Verdict.BROKEN] * 2
    assert "4-5" in repaired_pdf(reader)[1].warnings[0]


def test_a_copy_from_a_whole_page_is_not_warned_of():
    assert fix_copy(Reader(cut_in(3)), "Chapter 1", "any").passage.warnings == ()


def test_a_file_that_lost_only_its_index_says_that_its_pages_seem_whole():
    pdf = book()
    assert "seem whole" in passage_of(pdf[: pdf.rindex(b"\nxref") + 40]).warnings[0]


def test_a_whole_file_with_a_wrong_index_is_not_called_cut_off():
    assert passage_of(book().replace(b"startxref\n", b"startxref\n9")).warnings == ()
