import cv2
import pytest
from clearcopy.errors import UnreadableFileError
from clearcopy.model.geometry import Box
from clearcopy.pipeline.jobs.screenshot import read_screenshot

from tests.factory import pictures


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
