import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.page import Page
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.scan import read_scan

from tests.factory.pictures import DPI


@pytest.fixture
def copied():
    """What a user gets from a picture, line by line."""

    def passage(picture, dpi=DPI):
        reading = read_scan(picture, dpi)
        height, width = (side * 72 / dpi for side in picture.shape)
        return to_passage(flow([(lay_out(Page(1, width, height, reading.glyphs, reading.rules)), None)]))

    return passage


@pytest.fixture
def needs():
    def skip_without(code):
        if code not in tesseract.installed():
            pytest.skip(f"Tesseract's {code} data is not installed")

    return skip_without


@pytest.fixture
def without_tesseract(monkeypatch):
    monkeypatch.setattr(tesseract, "program", lambda: None)
