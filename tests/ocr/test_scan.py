from itertools import pairwise

import cv2
import numpy as np
import pymupdf
import pytest
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Source
from clearcopy.ocr.engines import ppocr_networks
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.find import paper
from clearcopy.ocr.find.page import find_in_page
from clearcopy.ocr.find.rotated_box import RotatedBox
from clearcopy.ocr.find.strip import cut
from clearcopy.ocr.read.asterisks import with_asterisks_restored
from clearcopy.ocr.read.false_text import without_echoes
from clearcopy.ocr.read.line import aligned, read_built_in
from clearcopy.ocr.scan import ScanReading, read_scan

from tests.factory import pictures
from tests.factory.pictures import DPI

LINES = ("The harbour office opens at 07:45 on weekdays, and the", "invoice comes to 1,295.60 with the usual charges.")
SENTENCE = " ".join(LINES)

pytestmark = pytest.mark.usefixtures("without_tesseract")


def text_of(reading):
    return "".join(glyph.text for glyph in reading.glyphs)


@pytest.mark.parametrize("quarter_turns", range(4))
def test_a_worn_and_tilted_scan_reads_the_same_whichever_way_up(copied, quarter_turns):
    scan = np.rot90(pictures.worn(pictures.of_lines(*LINES), tilt=2), -quarter_turns)
    assert copied(scan).text == SENTENCE
    angle = read_scan(scan, DPI).glyphs[0].angle
    assert (angle - 90 * quarter_turns) % 360 == pytest.approx(2, abs=0.3)


def test_light_text_on_a_dark_page_is_read(copied):
    assert copied(255 - pictures.of_lines(*LINES)).text == SENTENCE


def test_a_scan_of_100_dpi_is_read(copied):
    assert copied(pictures.of_lines(*LINES, dpi=100), 100).text == SENTENCE


@pytest.mark.parametrize("width", [0.62, 0.66, 0.7])
def test_narrow_type_keeps_all_its_letters(copied, width):
    line = "The little mill will still fill all its illicit tills with 111 bills"
    narrow = cv2.resize(pictures.of_lines(line, width=380, style="font-family: sans-serif"), None, fx=width, fy=1)
    assert copied(narrow).text == line


def test_glyphs_stand_where_the_letters_are_on_the_page():
    page = pymupdf.open().new_page(width=300, height=60)
    page.insert_text((20, 40), "Harbour dues of 1,295.60", fontsize=14)
    printed = page.get_text("rawdict")["blocks"][0]["lines"][0]["spans"][0]["chars"]
    glyphs = read_scan(pictures.of_page(page), DPI, Point(100, 200)).glyphs
    assert [glyph.text for glyph in glyphs] == [character["c"] for character in printed]
    for glyph, character in zip(glyphs, printed, strict=True):
        assert glyph.origin.x - 100 == pytest.approx(character["origin"][0], abs=1.6)
        assert glyph.origin.y - 200 == pytest.approx(40, abs=0.5)
        assert glyph.style.size == pytest.approx(14, rel=0.08)
        assert glyph.source is Source.OCR


def test_a_heading_is_larger_and_bold_and_the_body_keeps_one_size():
    heading = '<b style="font-size: 18px">Harbour Notice</b><br>'
    glyphs = read_scan(pictures.printed(heading + "<br>".join(LINES)), DPI).glyphs
    styles = list(dict.fromkeys(glyph.style for glyph in glyphs))
    assert [style.bold for style in styles] == [True, False]
    assert styles[0].size / styles[1].size == pytest.approx(1.5, rel=0.08)


def test_only_the_selected_line_is_read():
    assert text_of(read_scan(pictures.of_lines(*LINES), DPI, focus=Box(50, 32, 60, 36))) == LINES[1]


def test_reading_a_picture_again_runs_neither_large_network(monkeypatch):
    picture = pictures.of_lines(*LINES)
    first = read_scan(picture, DPI)
    monkeypatch.setattr(ppocr_networks, "_run", None)
    assert read_scan(picture.copy(), DPI) == first


def test_a_tables_rules_are_found_and_not_read_as_letters():
    page = pymupdf.open().new_page(width=260, height=100)
    rows = (("Berth", "Boats", "Dues"), ("North", "7", "1,295.60"), ("South", "12", "88.00"))
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            page.draw_rect((20 + 70 * column, 20 + 18 * row, 90 + 70 * column, 38 + 18 * row), width=0.6)
            page.insert_text((22.5 + 70 * column, 33 + 18 * row), text, fontsize=10)
    reading = read_scan(pictures.of_page(page), DPI)
    assert sorted(round(rule.centre.x) for rule in reading.rules if rule.height > rule.width) == [20, 90, 160, 230]
    assert sorted(round(rule.centre.y) for rule in reading.rules if rule.height < rule.width) == [20, 38, 56, 74]
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            cell = Box(20 + 70 * column, 20 + 18 * row, 90 + 70 * column, 38 + 18 * row)
            assert "".join(glyph.text for glyph in reading.glyphs if cell.holds(glyph.box.centre)) == text


@pytest.mark.parametrize("text", ["本合同由双方于2031年3月14日签订，单价18,450元。", "お支払いの期限は10月31日です。"])
def test_chinese_and_japanese_need_no_tesseract(copied, text):
    assert copied(pictures.of_lines(text)).text == text


def test_japanese_columns_are_read_downwards_from_the_right(copied):
    columns = ("保証期間は納品日から三年", "お支払いの期限は十月です")
    page = pymupdf.open().new_page(width=120, height=200)
    for x, column in zip((70, 48), columns, strict=True):
        for row, character in enumerate(column):
            page.insert_text((x, 30 + 13 * row), character, fontname="japan", fontsize=13)
    picture = pictures.of_page(page)
    assert {glyph.angle for glyph in read_scan(picture, DPI).glyphs} == {0}
    assert "".join(copied(picture).text.split()) == "".join(columns)


def test_a_turned_page_of_japanese_is_not_taken_for_columns():
    picture = np.rot90(pictures.of_lines("保証期間は納品日から三年"), -1)
    assert {round(glyph.angle) for glyph in read_scan(picture, DPI).glyphs} == {90}


def photograph(seed):
    clouds = cv2.GaussianBlur(np.random.default_rng(seed).normal(0, 1, (600, 800)), (0, 0), 6)
    return (128 + 60 * clouds / clouds.std()).clip(0, 255).astype(np.uint8)


def bar_chart():
    chart = np.full((600, 800), 255, np.uint8)
    for index, height in enumerate((200, 420, 310, 500, 120)):
        chart[560 - height : 560, 100 + 130 * index : 170 + 130 * index] = 60
    return chart


@pytest.mark.parametrize(
    "picture", [*map(photograph, range(3)), bar_chart(), pictures.worn(np.full((500, 500), 255, np.uint8))]
)
def test_a_picture_without_text_gives_none(picture):
    reading = read_scan(picture, DPI)
    assert (reading.glyphs, reading.warnings) == ((), ())


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (1, 900), (900, 2), (9, 9)])
def test_a_sliver_of_a_picture_gives_nothing(shape):
    assert (
        read_scan(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8), DPI).glyphs
        == ScanReading().glyphs
    )


def test_a_tables_dashes_shading_and_light_header_are_read():
    page = pymupdf.open().new_page(width=260, height=100)
    page.draw_rect((20, 20, 230, 38), fill=0.2, width=0)
    page.draw_rect((20, 56, 230, 74), fill=0.85, color=None)
    rows = (("Berth", "Boats", "Dues"), ("North", "-", "1,295.60"), ("South", "4", "-"))
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            page.insert_text((24 + 70 * column, 33 + 18 * row), text, fontsize=10, color=float(row == 0))
    reading = read_scan(pictures.of_page(page), DPI)
    in_order = sorted(reading.glyphs, key=lambda glyph: (round(glyph.origin.y / 18), glyph.origin.x))
    assert "".join(glyph.text for glyph in in_order) == "".join(text for cells in rows for text in cells)
    assert {56, 74} <= {round(rule.centre.y) for rule in reading.rules}


def test_a_row_that_sits_on_a_double_rule_is_read():
    page = pymupdf.open().new_page(width=260, height=60)
    for x, text in ((20, "Quay 2010"), (150, "0.64"), (200, "0.72")):
        page.insert_text((x, 30), text, fontsize=10)
    for y in (32, 33.5):
        page.draw_line((15, y), (245, y), width=0.6)
    glyphs = sorted(read_scan(pictures.of_page(page), DPI).glyphs, key=lambda glyph: glyph.origin.x)
    assert "".join(glyph.text for glyph in glyphs) == "Quay 20100.640.72"
    assert min(glyph.confidence for glyph in glyphs) > 0.5


def test_a_speck_under_a_short_word_does_not_lower_its_baseline():
    page = pymupdf.open().new_page(width=120, height=60)
    page.insert_text((20, 30), "pow", fontsize=12)
    page.draw_circle((37.5, 33), 0.6, fill=0)
    assert read_scan(pictures.of_page(page), DPI).glyphs[0].origin.y == pytest.approx(30, abs=0.6)


@pytest.mark.parametrize("family", ["serif", "monospace"])
@pytest.mark.parametrize(("above", "beside"), [(3, 12), (10, 12), (10, 90), (16, 90)])
def test_light_letters_on_a_dark_band_are_read(copied, family, above, beside):
    style = f"font-family: {family}; text-align: center"
    picture = pictures.of_lines(
        "The harbour office", "", "SIMPLIFIED TAX INVOICE", "", "Thanks", width=260, style=style
    )
    rows, columns = np.nonzero(picture[150:240] < 128)
    band = picture[150 + rows.min() - above : 151 + rows.max() + above, columns.min() - beside : columns.max() + beside]
    band[:] = 255 - band
    assert "SIMPLIFIED TAX INVOICE" in copied(picture).text


def test_characters_that_the_detector_boxes_twice_are_read_once():
    picture = pictures.of_lines(*LINES)
    region = find_in_page(picture, DPI, False, None).lines[0]
    start = region._replace(centre=region.at(50 - region.length / 2, 0), length=100)
    line, echo = (read_built_in(cut(picture, each)) for each in (region, start))
    assert echo.text == "The"
    assert without_echoes([echo, line]) == [line]


def test_a_page_of_countless_specks_has_all_of_them_measured():
    ink = np.zeros((1200, 1200), np.uint8)
    ink[np.add.outer(np.arange(1200) % 4 == 3, np.arange(1200) % 4 == 3) == 0] = 1
    assert len(paper.blots(ink)) == 300 * 300


@pytest.mark.parametrize("family", ["serif", "sans-serif"])
def test_a_worn_row_of_asterisks_is_taken_for_no_other_script(family):
    lines = ("THE CORNER STORE", "*" * 30, "THANK YOU FOR YOUR CUSTOM")
    picture = pictures.worn(pictures.of_lines(*lines, dpi=130, style=f"font-family: {family}; font-weight: bold"))
    reading = read_scan(picture, 130)
    # The recogniser makes so little of such a row that it may be left out, as any ornament is.
    assert text_of(reading).replace("*", "") == lines[0] + lines[2]
    assert not reading.warnings


@pytest.mark.parametrize(("printed", "given"), [("*" * 12, "*" * 12), ("港口办公室每天早上七点开", "米" * 12)])
def test_unsure_ideographs_become_asterisks_only_where_one_shape_repeats(printed, given):
    picture = pictures.of_lines(printed)
    x, y, width, height = cv2.boundingRect((picture < 128).view(np.uint8))
    strip = cut(picture, RotatedBox(Point(x + width / 2, y + height / 2), width + 10, 1.4 * height, 0))
    edges = np.linspace(strip.blots[0, 0], strip.blots[:, 2].max(), len(printed) + 1).tolist()
    misread = aligned(strip, [Character("米", x0, x1, 0.5) for x0, x1 in pairwise(edges)])
    assert with_asterisks_restored(misread).text == given


@pytest.mark.parametrize("text", ["Lines Co., Ltd.", "Smith et al., 14"])
def test_a_comma_after_a_stop_stays_in_a_line_without_descenders(text):
    page = pymupdf.open().new_page(width=200, height=60)
    page.insert_text((20, 35), text, fontname="tiro", fontsize=12)
    picture = pictures.of_page(page, 300)
    x, y, width, height = cv2.boundingRect((picture < 128).view(np.uint8))
    round_the_letters = RotatedBox(Point(x + width / 2, y + height / 2 - 4), width + 20, 46, 0)
    assert read_built_in(cut(picture, round_the_letters)).text == text
