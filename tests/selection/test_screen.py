"""Screenshots are drawn by PDFium, in a mock viewer with a toolbar and a side bar of thumbnails."""

import io
import random

import pypdfium2
import pytest
from clearcopy.model.geometry import Box
from clearcopy.pipeline.jobs.area import locate_areas, read_areas
from clearcopy.pipeline.jobs.screenshot import read_screenshot
from clearcopy.pipeline.reader import Reader
from PIL import Image

from tests.factory import documents

WORDS = " ".join(documents.PARAGRAPHS).split()
TOOLBAR, SIDE_BAR, GAP = 56, 200, 10


def pages_of(texts):
    return [part for paragraphs in texts for part in (documents.PAGE_BREAK, *paragraphs)][1:]


def prose(seed):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=chance.randint(40, 70))) for _ in range(6)]


BOOK = documents.healthy(pages_of(map(prose, range(6))))


class Viewer:
    """Shows the PDF with the point (`left`, `top`) of `page` just below the toolbar and beside the side bar."""

    def __init__(self, pdf, page, zoom, left=-20, top=0, size=(1280, 800), background=40):
        self.page, self.zoom, self.left, self.top = page, zoom, left, top
        self.screen = Image.new("L", size, background)
        sheets = pypdfium2.PdfDocument(pdf)
        for number in range(page, min(page + 2, len(sheets)) + 1):
            picture = sheets[number - 1].render(zoom, grayscale=True).to_pil()
            self.screen.paste(picture, tuple(map(round, self.at(number, 0, 0))))
        self.screen.paste(background, (0, 0, SIDE_BAR, size[1]))
        for index in range(min(len(sheets), 4)):
            self.screen.paste(sheets[index].render(0.2, grayscale=True).to_pil(), (40, TOOLBAR + 10 + 180 * index))
        self.screen.paste(60, (0, 0, size[0], TOOLBAR))

    def at(self, page, x, y):
        below = (page - self.page) * (documents.HEIGHT * self.zoom + GAP)
        return SIDE_BAR + (x - self.left) * self.zoom, TOOLBAR + (y - self.top) * self.zoom + below

    def box(self, area, last_page=None):
        return Box(*self.at(self.page, *area[:2]), *self.at(last_page or self.page, *area[2:]))

    def png(self):
        file = io.BytesIO()
        self.screen.save(file, "PNG", compress_level=1)
        return file.getvalue()


@pytest.mark.parametrize(
    "view",
    [
        {"zoom": 0.6},
        {"zoom": 1.33, "top": 150, "background": 212},
        {"zoom": 5, "left": 150, "top": 190},
        {"zoom": 3.2, "top": 100, "size": (2560, 1600)},
    ],
    ids=["zoomed out", "light theme", "zoomed in past the edges", "double density"],
)
def test_a_rectangle_is_found_on_its_page(view):
    viewer, area = Viewer(BOOK, 4, **view), Box(170, 220, 330, 260)
    found = locate_areas(Reader(BOOK), viewer.png(), viewer.box(area))
    assert list(found) == [4]
    assert found[4] == pytest.approx(area, abs=1.5)


def test_a_page_that_the_viewer_has_turned_is_found():
    viewer, area = Viewer(BOOK, 4, zoom=1), Box(170, 220, 330, 260)
    x0, y0, x1, y1 = viewer.box(area)
    viewer.screen = viewer.screen.transpose(Image.Transpose.ROTATE_90)
    turned = Box(y0, viewer.screen.height - x1, y1, viewer.screen.height - x0)
    assert locate_areas(Reader(BOOK), viewer.png(), turned) == {4: pytest.approx(area, abs=1.5)}


def test_a_rectangle_over_two_pages_gives_the_end_of_one_and_the_start_of_the_next():
    reader, viewer = Reader(BOOK), Viewer(BOOK, 2, zoom=1, top=350)
    found = locate_areas(reader, viewer.png(), viewer.box(Box(30, 400, 560, 110), last_page=3))
    assert list(found) == [2, 3]
    assert (found[2].y0, found[3].y1) == pytest.approx((400, 110), abs=1.5)
    assert " ".join(prose(2)[0].split()[:20]) in read_areas(reader, found).text


@pytest.mark.parametrize("make", [documents.healthy, documents.scanned])
def test_forms_that_differ_in_one_digit_are_told_apart(make):
    forms = make(pages_of([f"Amount due: 1{digit}0.00", *documents.PARAGRAPHS] for digit in "3865"))
    reader = Reader(forms)
    for page in (2, 3):
        viewer = Viewer(forms, page, zoom=1.33)
        assert list(locate_areas(reader, viewer.png(), viewer.box(Box(60, 55, 300, 80)))) == [page]


def test_a_screen_that_shows_another_document_is_not_taken_for_this_one():
    viewer = Viewer(documents.healthy(prose(99)), 1, zoom=1.33)
    assert locate_areas(Reader(BOOK), viewer.png(), viewer.box(Box(60, 60, 500, 300))) == {}


def test_a_search_with_a_time_limit_finds_the_page_or_gives_up():
    viewer = Viewer(BOOK, 4, zoom=1)
    screenshot, box = viewer.png(), viewer.box(Box(60, 60, 500, 500))
    reader = Reader(BOOK)
    assert locate_areas(reader, screenshot, box, seconds=0) == {}
    assert list(locate_areas(reader, screenshot, box, seconds=600)) == [4]


def test_without_the_pdf_the_rectangle_is_read_from_the_screen():
    viewer = Viewer(documents.healthy(), 1, zoom=1.5)
    assert read_screenshot(viewer.png(), viewer.box(Box(60, 50, 560, 115))).text == documents.PARAGRAPHS[0]
