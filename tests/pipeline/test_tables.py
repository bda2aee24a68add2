import pytest
from clearcopy.model.geometry import Box
from clearcopy.pipeline import reader as reader_module
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.jobs.tables import read_tables
from clearcopy.pipeline.reader import Reader

from tests.factory import documents, tables
from tests.factory.documents import PARAGRAPHS
from tests.factory.reading import chromium_text
from tests.factory.tables import FARES, as_tsv

AROUND_TABLE = Box(60, 195, 470, 315)


@pytest.mark.parametrize(
    "make",
    [
        lambda: tables.pdf(FARES),
        lambda: tables.pdf(FARES, ruled=False),
        lambda: tables.pdf(FARES, rotation=90),
        lambda: tables.with_digits_swapped(tables.pdf(FARES)),
        lambda: tables.scanned(tables.pdf(FARES, ruled=False)),
        lambda: tables.scanned(tables.pdf(FARES, rotation=270)),
    ],
    ids=["ruled", "borderless", "turned", "broken font", "scan", "turned scan"],
)
def test_the_detector_finds_a_table_from_any_source(make):
    (table,) = read_tables(Reader(make()), [1], [], join=False)
    assert table.rows == FARES
    assert table.confidence > 0.5


def test_a_copy_of_prose_and_a_table_keeps_both():
    pdf = tables.pdf(FARES)
    viewer = chromium_text(pdf)
    passage = fix_copy(Reader(pdf), viewer[viewer.index("Invoice") : viewer.index("Seal")], "pdfium").passage
    assert passage.text.startswith(PARAGRAPHS[0][PARAGRAPHS[0].index("Invoice") :])
    assert as_tsv(FARES[:3]) in passage.text
    assert "</p>\n<table" in passage.html
    assert "| North quay | 12.50 | 6.25 | 3.00 |" in passage.markdown


def test_a_copy_of_the_prose_beside_a_table_does_not_run_the_detector(monkeypatch):
    monkeypatch.setattr(reader_module, "table_likelihood", lambda *_: pytest.fail("the detector ran"))
    assert fix_copy(Reader(tables.pdf(FARES)), "harbour office opens", "pdfium").passage.text == "harbour office opens"


def test_a_rectangle_on_a_scan_is_read_as_a_table():
    assert Reader(tables.scanned(tables.pdf(FARES))).table_in(1, AROUND_TABLE).text == as_tsv(FARES)


def test_an_empty_rectangle_gives_nothing():
    assert Reader(tables.pdf(FARES)).table_in(1, Box(0, 600, 500, 700)).text == ""


@pytest.mark.parametrize("areas", [[], [AROUND_TABLE]])
def test_tables_are_joined_only_when_asked(areas):
    reader = Reader(tables.pdf(FARES[:4], FARES[:1] + FARES[4:], prose=False))
    assert [table.page for table in read_tables(reader, [1, 2], areas, join=False)] == [1, 2]
    assert [table.rows for table in read_tables(reader, [1, 2], areas, join=True)] == [FARES]


def test_a_scan_of_prose_is_not_read_in_the_search_for_tables(monkeypatch):
    monkeypatch.setattr(reader_module, "recognise", lambda *_: pytest.fail("OCR ran"))
    assert read_tables(Reader(documents.scanned()), [1], [], join=False) == []
