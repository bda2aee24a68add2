import numpy as np
import pytest
from clearcopy.model.geometry import Box, Point
from clearcopy.ocr.engines import ppocr, ppocr_networks
from clearcopy.ocr.engines.choice import skimmed
from clearcopy.ocr.find.page import find_in_page
from clearcopy.ocr.find.rotated_box import RotatedBox
from clearcopy.ocr.find.strip import cut
from clearcopy.ocr.read.false_text import stands_free
from clearcopy.ocr.read.trust import trusted_in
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


@pytest.mark.parametrize("family", ["serif", "sans-serif", "monospace"])
def test_clean_prose_is_read_almost_without_the_recogniser(pixels_read, family):
    picture = pictures.worn(pictures.of_lines(*FIRST, *SECOND, width=420, height=170, style=f"font-family: {family}"))
    assert text_of(read_scan(picture, DPI)) == "".join(FIRST + SECOND)
    assert 0 < sum(pixels_read) < picture.shape[1]


@pytest.mark.parametrize(
    "word", ["1,295.60", "11", "10", "RF-10l0", "harbonr", "tbe", "Vrbanić", "«", "£40", "B2", "&"]
)
def test_the_skimmer_is_not_trusted_with_numbers_misprints_or_what_it_does_not_know(word):
    picture = pictures.of_lines(*FIRST, f"They wrote {word} there.", height=130)
    strips = [cut(picture, line) for line in find_in_page(picture, DPI, True, None).lines]
    verdicts = trusted_in(skimmed([strip.picture for strip in strips]))[-1]
    assert verdicts[:3] == [True, True, False]


def test_a_page_in_a_language_without_a_word_list_goes_to_the_recogniser_whole():
    picture = pictures.of_lines("Laivan kapteeni on tullut satamaan ja sanoo", "ne asiat jotka ovat sille tuttuja jo")
    strips = [cut(picture, line) for line in find_in_page(picture, DPI, True, None).lines]
    skims = skimmed([strip.picture for strip in strips])
    assert sum(map(len, skims)) > 12
    assert not any(map(any, trusted_in(skims)))


def test_two_letters_that_run_together_across_lines_are_both_read():
    lines = (
        *FIRST[:2],
        "part of the dues is paid in the harbour office, and",
        "half the clerks go out to the ships at noon.",
        FIRST[4],
    )
    picture = pictures.of_lines(*lines, style="font-family: serif; line-height: 1")
    picture[196:216, 58:63] = 0
    assert text_of(read_scan(picture, DPI)) == "".join(lines)


def test_a_rectangle_reads_its_own_line():
    assert text_of(read_scan(pictures.of_lines(*FIRST), DPI, focus=Box(50, 32, 60, 36))) == FIRST[1]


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
