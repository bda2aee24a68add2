import cv2
import pymupdf
import pytest
from clearcopy.errors import UnreadableFileError
from clearcopy.model.geometry import Box, Point
from clearcopy.pipeline.jobs.screenshot import read_screenshot

from tests.factory import pictures, tables


@pytest.fixture(scope="module")
def screenshot():
    lines = ("The harbour office opens at 07:45.", "The invoice comes to 1,295.60.", "Boats keep their usual berths.")
    return cv2.imencode(".png", pictures.of_lines(*lines, dpi=96))[1].tobytes()


def test_a_rectangle_on_a_screenshot_gives_the_line_inside_it(screenshot):
    assert read_screenshot(screenshot, Box(5, 35, 400, 57)).text == "The invoice comes to 1,295.60."


def test_a_rectangle_outside_the_screenshot_gives_nothing(screenshot):
    assert read_screenshot(screenshot, Box(900, 900, 950, 950)).text == ""


def test_a_cut_off_screenshot_is_refused(screenshot):
    with pytest.raises(UnreadableFileError, match="PNG"):
        read_screenshot(screenshot[:200], Box(0, 0, 50, 50))


def test_a_table_on_a_screenshot_comes_as_cells():
    png = pymupdf.open(stream=tables.pdf(tables.FARES))[0].get_pixmap(dpi=108).tobytes("png")
    passage = read_screenshot(png, Box(95, 292, 700, 470))
    assert passage.text == tables.as_tsv(tables.FARES)
    assert passage.html.startswith("<table")


def test_a_doubt_s_box_is_in_the_screenshot_s_pixels():
    line = pictures.of_lines("The invoice comes to 1,295.60.", height=50, dpi=144)
    cv2.circle(line, (262, 40), 7, 0, cv2.FILLED)
    screen = cv2.copyMakeBorder(line, 300, 0, 500, 0, cv2.BORDER_CONSTANT, value=255)
    doubts = read_screenshot(cv2.imencode(".png", screen)[1].tobytes(), Box(500, 300, 1100, 400)).doubts
    assert any(doubt.box.grown(10).holds(Point(762, 340)) for doubt in doubts)
