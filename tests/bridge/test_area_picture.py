import io
import json

import pymupdf
import pytest
from clearcopy.pipeline.jobs.area_picture import MOST_PIXELS
from PIL import Image

from tests.bridge.client import host

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(scope="module")
def draw():
    """Page 1 has a red inch at its top left, and so has page 2 a blue one once it is turned. Page 3 is a poster."""
    document = pymupdf.open()
    document.new_page().draw_rect((0, 0, 72, 72), color=None, fill=(1, 0, 0))
    turned = document.new_page(width=600, height=800)
    turned.draw_rect((0, 728, 72, 800), color=None, fill=(0, 0, 1))
    turned.set_rotation(90)
    document.new_page(width=5000, height=5000)
    with host() as client:
        number = client.open(document.tobytes())

        def draw(*areas):
            request = {"type": "draw-areas", "document": number, "areas": [{"page": p, "box": b} for p, b in areas]}
            reply, file = client.exchange(json.dumps(request).encode())
            return reply["error"]["code"] if reply["error"] else Image.open(io.BytesIO(file))

        yield draw


def test_a_rectangle_over_two_pages_is_one_picture_at_print_quality(draw):
    picture = draw((2, [0, 0, 72, 72]), (1, [-50, -50, 72, 72]))
    assert picture.size == (300, 600)
    assert [picture.getpixel((150, y)) for y in (150, 450)] == [RED, BLUE]
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.1)


def test_a_poster_is_drawn_less_finely(draw):
    picture = draw((3, [0, 0, 5000, 5000]))
    assert picture.width * picture.height == pytest.approx(MOST_PIXELS, rel=0.01)


def test_a_rectangle_beside_the_page_is_refused(draw):
    assert draw() == draw((1, [700, 0, 800, 100])) == "area"
