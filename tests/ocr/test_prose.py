import numpy as np
import pytest
from clearcopy.model.geometry import Box, Point
from clearcopy.ocr.engines import ppocr, ppocr_networks
from clearcopy.ocr.find.page import find_in_page
from clearcopy.ocr.find.rotated_box import RotatedBox
from clearcopy.ocr.read.false_text import stands_free
from clearcopy.ocr.read.typecase import Typecase
from clearcopy.ocr.scan import read_scan
from clearcopy.runtime import cores

from tests.factory import pictures
from tests.factory.pictures import DPI

FIRST = (
    "The harbour office opens early on weekdays, and the",
    "master of each ship must report there before noon.",
    "Those who come later will have to wait, since the",
    "clerk goes out to the ships when the water is high.",
    "No other person may take the dues in his place.",
)
SECOND = (
    "Each master must wait there, and the clerk will take",
    "the dues of 1,295.60 before the ship goes out on the",
    "water. The other ships may come later to the harbour",
    "and report when the office opens, early or at noon.",
)

pytestmark = pytest.mark.usefixtures("without_tesseract")


def text_of(reading):
    return "".join(glyph.text for glyph in reading.glyphs)


@pytest.fixture
def pixels_read(monkeypatch):
    widths, recognise = [], ppocr_networks.recognise
    monkeypatch.setattr(ppocr_networks, "recognise", lambda line: widths.append(line.shape[1]) or recognise(line))
    ppocr._read.cache_clear()
    return widths


def test_the_lines_of_clean_prose_are_found_without_the_detector(monkeypatch):
    monkeypatch.setattr(ppocr_networks, "detect", None)
    found = find_in_page(pictures.worn(pictures.of_lines(*FIRST, "He said so."), tilt=1), DPI, True, None)
    assert len(found.lines) == 6
    assert found.angle == pytest.approx(1, abs=0.2)


def test_a_page_with_a_table_is_left_to_the_detector():
    row = "<tr>" + '<td style="padding: 0 12px">4265</td>' * 4 + "</tr>"
    page = pictures.printed("<br>".join(FIRST + SECOND) + f"<table>{row * 4}</table>", height=240)
    assert not find_in_page(page, DPI, True, None).is_prose


def test_a_faint_heading_and_a_sign_between_wide_spaces_are_kept(copied):
    lines = [
        '<span style="color: #bbb">Notice</span>',
        "",
        "Applicant&ensp;:&ensp;the master of the northern ferry",
        *FIRST[:3],
    ]
    text = copied(pictures.printed("<br>".join(lines), height=130)).text
    assert "".join(text.split()).startswith("NoticeApplicant:themaster")


def test_a_later_page_in_the_same_type_is_mostly_read_by_its_shapes(pixels_read):
    typecase, second = Typecase(), pictures.of_lines(*SECOND)
    alone = text_of(read_scan(second, DPI))
    unaided = sum(pixels_read)
    read_scan(pictures.of_lines(*FIRST), DPI, typecase=typecase)
    pixels_read.clear()
    ppocr._read.cache_clear()
    assert text_of(read_scan(second, DPI, typecase=typecase)) == alone == "".join(SECOND)
    assert sum(pixels_read) < 0.65 * unaided


def test_a_rectangle_teaches_nothing_that_would_change_the_pages_text():
    typecase = Typecase()
    assert text_of(read_scan(pictures.of_lines(*FIRST), DPI, focus=Box(50, 32, 60, 36), typecase=typecase)) == FIRST[1]
    assert not typecase.words


def test_several_cores_read_the_same_as_one(monkeypatch, pixels_read):
    picture = pictures.of_lines(*SECOND)
    monkeypatch.setattr(cores, "_is_awaited", True)
    monkeypatch.setattr(cores.os, "cpu_count", lambda: 4)
    assert text_of(read_scan(picture, DPI)) == "".join(SECOND)


def test_strokes_of_an_engraving_are_no_line_that_another_language_could_read():
    y, x = np.mgrid[:300, :1375]
    engraving = np.where(np.sin(x / 3 + 9 * np.sin(y / 9 + x / 70)) > 0.3, 0, 255).astype(np.uint8)
    assert not stands_free(engraving, RotatedBox(Point(700, 150), 900, 60, 0))
    page = pictures.worn(pictures.of_lines(*FIRST))
    assert all(stands_free(page, line) for line in find_in_page(page, DPI, True, None).lines)
