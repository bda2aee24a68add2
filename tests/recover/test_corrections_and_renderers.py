"""A correction outlives the renderer, and so does one that release 0.2 stored under a raster."""

import json
import subprocess
import sys

import numpy as np
import pytest
from clearcopy.errors import CorrectionError
from clearcopy.model.glyphs import Source
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf import ink, outlines
from clearcopy.pipeline.reader import Reader
from clearcopy.recover import corrector
from clearcopy.repair.jobs import repaired_pdf
from clearcopy.storage.corrections import Corrections
from fontTools.pens.transformPen import TransformPen

from tests.bridge.client import host
from tests.factory import damage, fonts
from tests.factory.bitmaps import in_bitmaps
from tests.factory.corrections import write_format_1
from tests.factory.documents import PARAGRAPHS, broken, healthy
from tests.factory.reading import chromium_text, passage_of, words_of

ODD = "The sign ⸎ stands here, and ⸎ there."
CORRECTED = ODD.replace("⸎", "¶")
# The shape that release 0.2 gave for that sign's doubt.
RELEASED_SHAPE = "b9b4647d4a643563"
LINE = "Quite a few boxes of glazed jam jars, packed before the storm, aren’t here."
KINDS = {
    "font": lambda text: broken([text]),
    "Type 3": lambda text: damage.type3([text]),
    "bitmaps": lambda text: in_bitmaps(healthy([text]), "shared"),
    "loose bitmaps": lambda text: in_bitmaps(healthy([text]), "loose"),
    "outlines": lambda text: damage.outlined([text]),
}


@pytest.fixture
def change_renderer(monkeypatch):
    """To one that draws every glyph a little darker and a pixel further right."""
    ink_of = ink.ink_of

    def other_ink(*arguments):
        drawn = ink_of(*arguments)
        return drawn and drawn._replace(
            pixels=(255 * (drawn.pixels / 255) ** 0.8).astype(np.uint8), left=drawn.left + 1
        )

    def change():
        for module in (ink, outlines):
            monkeypatch.setattr(module, "ink_of", other_ink)

    return change


def specimen_of(pdf, text):
    reader = Reader(pdf)
    return reader.recoverer.specimens.of(next(glyph for glyph in reader.page(1).glyphs if glyph.text == text))


def listed():
    return [(entry.shape, entry.text) for entry in Corrections().entries()]


def test_a_doubt_has_the_same_shape_under_another_renderer_and_its_correction_holds(change_renderer):
    shape = passage_of(broken([ODD])).doubts[0].shape
    change_renderer()
    assert passage_of(broken([ODD])).doubts[0].shape == shape
    Corrections().add(shape, "¶")
    assert words_of(broken([ODD])) == CORRECTED


@pytest.mark.parametrize("kind", KINDS)
def test_a_correction_of_any_kind_of_glyph_holds_in_another_document_under_another_renderer(kind, change_renderer):
    before = specimen_of(KINDS[kind](LINE), "k")
    Corrections().add(before.outline_key, "¶")
    other = KINDS[kind]("Nobody expects the market to be packed before June.")
    change_renderer()
    assert words_of(other) == "Nobody expects the mar¶et to be pac¶ed before June."
    assert specimen_of(other, "¶").shape != before.shape


@pytest.mark.parametrize("kind", ["font", "loose bitmaps", "outlines"])
def test_a_correction_of_a_comma_leaves_the_same_shape_alone_where_it_is_an_apostrophe(kind, monkeypatch):
    glyphs, comma, _ = fonts.outline_of(",")
    apostrophe = fonts.outline_of("’")[1]
    draw = type(glyphs[comma]).draw

    def draw_apostrophe_as_raised_comma(glyph, pen):
        is_apostrophe = glyph.name == apostrophe
        # By a whole number of a bitmap's pixels.
        draw(*((glyphs[comma], TransformPen(pen, (1, 0, 0, 1, 0, 600))) if is_apostrophe else (glyph, pen)))

    monkeypatch.setattr(type(glyphs[comma]), "draw", draw_apostrophe_as_raised_comma)
    Corrections().add(specimen_of(KINDS[kind](LINE), ",").outline_key, ";")
    assert words_of(KINDS[kind](LINE)).replace("'", "’") == LINE.replace(",", ";")


def test_a_released_correction_applies_and_once_met_outlives_the_renderer(change_renderer):
    write_format_1((RELEASED_SHAPE, "¶", b"picture"))
    assert words_of(broken([ODD])) == CORRECTED
    change_renderer()
    assert words_of(broken(["Another ⸎ under other codes."])) == "Another ¶ under other codes."
    assert Corrections().entries() == [(RELEASED_SHAPE, "¶", b"picture")]


def test_a_released_correction_that_was_never_met_has_only_its_raster_to_go_by(change_renderer):
    write_format_1((RELEASED_SHAPE, "¶", b""))
    change_renderer()
    assert len(passage_of(broken([ODD])).doubts) == 2


def test_a_released_correction_applies_where_nothing_can_be_written(monkeypatch):
    def refuse(*_):
        raise CorrectionError("the disk is full")

    write_format_1((RELEASED_SHAPE, "¶", b""))
    monkeypatch.setattr(corrector.Corrections, "link", refuse)
    passage = passage_of(broken([ODD]))
    assert (passage.text, passage.warnings) == (CORRECTED, ())


@pytest.mark.parametrize("by_outline", [False, True])
def test_a_released_correction_stays_removed_in_an_open_document_and_in_new_ones(by_outline):
    outline = passage_of(broken([ODD])).doubts[0].shape
    write_format_1((RELEASED_SHAPE, "¶", b""))
    reader = Reader(broken([ODD]))
    assert reader.text([1]).text == CORRECTED
    assert Corrections().remove(outline if by_outline else RELEASED_SHAPE)
    reader.refresh()
    assert len(reader.text([1]).doubts) == len(passage_of(broken([ODD])).doubts) == 2
    assert listed() == []


def test_no_page_is_read_again_because_a_correction_gained_a_key():
    write_format_1((RELEASED_SHAPE, "¶", b""))
    reader = Reader(broken([ODD]))
    page = reader.page(1)
    reader.refresh()
    assert len(Corrections().texts()) == 2
    assert reader.page(1) is page


def test_a_repaired_pdf_has_the_correction():
    Corrections().add(passage_of(broken([ODD])).doubts[0].shape, "¶")
    assert chromium_text(repaired_pdf(Reader(broken([ODD])))[0]) == CORRECTED


def test_outlines_are_read_only_for_glyphs_that_are_doubted_or_could_be_corrected(monkeypatch):
    read, glyph_key = [], PdfFile.glyph_key
    monkeypatch.setattr(PdfFile, "glyph_key", lambda *arguments: read.append(arguments) or glyph_key(*arguments))
    assert len(passage_of(broken([ODD])).doubts) == 2
    assert len(read) == 1
    Corrections().add("00ff", "x")
    assert {glyph.source for glyph in Reader(healthy(PARAGRAPHS)).page(1).glyphs} == {Source.LAYER}
    assert len(read) == 1


@pytest.mark.parametrize("is_released", [False, True])
def test_the_host_takes_a_shape_from_this_release_or_the_last(is_released):
    pdf = broken([ODD])
    with host() as client:
        document = client.open(pdf)
        doubts = client.ask("fix", document=document, copied=chromium_text(pdf))["doubts"]
        shape = RELEASED_SHAPE if is_released else doubts[0]["shape"]
        client.ask("correct", document=document, shape=shape, text="¶")
        assert client.ask("fix", document=document, copied=chromium_text(pdf))["text"] == CORRECTED
        (stored,) = client.ask("list-corrections")["corrections"]
        assert (stored["shape"], stored["text"], bool(stored["picture"])) == (shape, "¶", True)
        client.ask("remove-correction", shape=shape)
        assert client.ask("fix", document=document, copied=chromium_text(pdf))["doubts"] == doubts


def test_the_command_lists_and_removes_old_and_new_corrections():
    def corrections(*arguments):
        command = [sys.executable, "-m", "clearcopy", "corrections", *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    write_format_1((RELEASED_SHAPE, "¶", b""))
    assert words_of(broken([ODD])) == CORRECTED
    corrections("add", "00ff", "x")
    both = [{"shape": RELEASED_SHAPE, "text": "¶"}, {"shape": "00ff", "text": "x"}]
    assert json.loads(corrections("--json")) == {"corrections": both}
    corrections("remove", RELEASED_SHAPE)
    assert listed() == [("00ff", "x")]
