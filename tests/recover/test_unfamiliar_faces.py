"""The sample face, distorted until it is none of the reference faces."""

from pathlib import Path

import pytest
from clearcopy.model.glyphs import Source
from clearcopy.pipeline.reader import Reader
from fontTools.pens.transformPen import TransformPen

from tests.factory import fonts
from tests.factory.documents import PARAGRAPHS, broken, healthy
from tests.factory.reading import words_of

TEXT = f"{PARAGRAPHS[0]} The well-known half-year rate for 2029–2030 is low — ask for lot QO07-B."


@pytest.fixture(autouse=True)
def distorted(monkeypatch):
    draw = fonts.draw

    def draw_distorted(glyphs, name, pen):
        # A hyphen as long as most faces' en dash.
        stretch = 1.75 if name == fonts.outline_of("-")[1] else 0.88
        draw(glyphs, name, TransformPen(pen, (stretch, 0, 0.07, 1.04, 0, 0)))

    monkeypatch.setattr(fonts, "draw", draw_distorted)


def test_a_sound_font_in_a_strange_face_is_left_alone():
    assert {glyph.source for glyph in Reader(healthy([TEXT])).page(1).glyphs} == {Source.LAYER}


def test_a_strange_face_is_deciphered_with_its_dashes_told_apart():
    assert words_of(broken([TEXT])) == TEXT


def test_the_faces_that_confidence_is_measured_on_are_no_references():
    def packages(path):
        rows = (Path(__file__).parents[2] / path).read_text(encoding="utf-8").splitlines()
        return {row.split()[0] for row in rows if row[0] != "#"}

    assert packages("tests/benchmarks/unseen_faces.txt").isdisjoint(
        packages("host/training/reference_shapes/fonts.txt")
    )
