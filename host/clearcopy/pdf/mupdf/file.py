"""A PDF as MuPDF reads it."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pymupdf
from pymupdf import mupdf

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph
from clearcopy.model.page import Link
from clearcopy.model.pixels import Grey
from clearcopy.pdf.covers import find_covers
from clearcopy.pdf.drawing import Drawing, FormField, Mark
from clearcopy.pdf.mupdf.annotations import annotations_of, marked_for_redaction, run_redactions, run_without_comments
from clearcopy.pdf.mupdf.budget import Budget
from clearcopy.pdf.mupdf.device import Recorder
from clearcopy.pdf.mupdf.fields import field_of, widgets_of
from clearcopy.pdf.mupdf.fonts import FontShelf
from clearcopy.pdf.mupdf.forms import forms_drawn
from clearcopy.pdf.mupdf.ink import drawn_in_grey
from clearcopy.pdf.mupdf.markup import PENS, pen_lines, stamp_words, strike_outs
from clearcopy.pdf.mupdf.outlines import OutlineShelf
from clearcopy.pdf.mupdf.paths import LONGEST_BAR, box_of
from clearcopy.pdf.refusals import too_heavy_refusal
from clearcopy.pdf.visibility import FloatRows, sight_of, visible_marks

if TYPE_CHECKING:
    from PIL.Image import Image

# Pixels in the picture that hidden text is looked for in; a poster is drawn coarser to fit.
MOST_PIXELS = 30e6

MUPDF_ERRORS = (RuntimeError, ValueError, mupdf.FzErrorBase)

pymupdf.TOOLS.mupdf_display_errors(False)


def _forecast(page: Any) -> int:
    """0 if the page is too damaged to tell."""
    try:
        return forms_drawn(page)
    except MUPDF_ERRORS:
        return 0


def _record(page: Any, recorder: Recorder) -> tuple[list[FormField], list[Any], list[Glyph]]:
    """Returns the page's fields, its comments, and the words of the stamps among them that paint no text."""
    painting = recorder, mupdf.FzMatrix(), recorder.budget.cookie
    mupdf.fz_run_page_contents(page.this, *painting)
    fields, stamps = [], []
    for recorder.field, widget in enumerate(widgets_of(page), 1):
        mupdf.pdf_run_annot(widget, *painting)
        fields.append(field_of(widget))
    recorder.field = 0
    comments = run_redactions(page, *painting)
    for recorder.comment, comment in enumerate(comments, 1):
        before = len(recorder.marks)
        mupdf.pdf_run_annot(comment, *painting)
        if len(recorder.marks) == before and (words := stamp_words(comment, recorder.comment)):
            stamps.append(words)
        if mupdf.pdf_annot_type(comment) in (*PENS, mupdf.PDF_ANNOT_STAMP):  # it may be a tick
            recorder.artwork.note_small_shape(box_of(mupdf.pdf_bound_annot(comment)))
    mupdf.fz_close_device(recorder)
    pymupdf.TOOLS.reset_mupdf_warnings()
    return fields, comments, stamps


def _table(rows: Sequence[Sequence[float]]) -> FloatRows:
    """Several times quicker than `np.array`, which looks into each named tuple."""
    return np.fromiter(chain.from_iterable(rows), np.float64).reshape(len(rows), len(rows[0]) if rows else 0)


class MupdfFile:
    def __init__(self, source: Path | bytes, password: str | None) -> None:
        self.document: Any = (
            pymupdf.open(stream=source, filetype="pdf")
            if isinstance(source, bytes)
            else pymupdf.open(source, filetype="pdf")
        )
        self.locked = bool(self.document.needs_pass) and not self.document.authenticate(password or "")
        self.shelf = FontShelf()
        self.outlines = OutlineShelf()

    @property
    def page_count(self) -> int:
        return int(self.document.page_count) if self.document.is_pdf else 0

    def size(self, number: int) -> tuple[float, float]:
        rect = self.document[number - 1].rect
        return rect.width, rect.height

    def font_objects(self, number: int) -> set[int]:
        return {font[0] for font in self.document.get_page_fonts(number - 1)}

    def drawing(self, number: int) -> Drawing:
        page = self.document[number - 1]
        whole = Box(*page.rect)
        recorder = Recorder(whole, self.shelf, self.outlines, Budget(lambda: _forecast(page)))
        fields, comments, stamps = _record(page, recorder)
        if recorder.budget.excess:
            raise too_heavy_refusal(number, recorder.budget.excess)

        @cache
        def render(dpi: float) -> tuple[Grey, float]:
            scale = min(dpi / 72, math.sqrt(MOST_PIXELS / whole.area))
            return self.bare_picture(number, scale * 72, None), scale

        art = recorder.artwork
        sight = sight_of(recorder.marks, self._places(recorder.marks), recorder.runs, recorder.paints, render)
        covers, redacted = find_covers(recorder.marks, sight, recorder.paints + recorder.black_parts, render)
        marks = visible_marks(recorder.marks, sight, redacted)
        return Drawing(
            number,
            whole.width,
            whole.height,
            marks,
            recorder.actual_texts,
            art.rules,
            art.fills,
            art.pictures,
            art.outlines,
            [Link(Box(*link["from"]), link["uri"]) for link in page.get_links() if link.get("uri")],
            art.bars,
            hidden_fonts=self._hidden_fonts(recorder.marks, marks),
            covers=covers,
            fields=fields,
            small_shapes=art.small_shapes,
            strike_outs=strike_outs(list(annotations_of(page))),
            pen_lines=pen_lines(comments),
            dotted_lines=[line for line in art.dotted if line.width > LONGEST_BAR],
            stamps=stamps,
        )

    def _places(self, marks: list[Mark]) -> FloatRows:
        """Where a font's measures mean nothing, only its ink tells where a glyph is."""
        fonts = self.shelf.fonts
        if not any(fonts[font].facts.is_sizeless for font in {mark.font_glyph.font for mark in marks}):
            return _table([mark.glyph.box for mark in marks])
        around: dict[object, Box] = {}
        places = []
        for font_glyph, glyph, *_ in marks:
            if (key := (font_glyph, glyph.style.size, glyph.angle)) not in around:
                ink = (
                    fonts[font_glyph.font].ink(font_glyph.glyph_id)
                    if fonts[font_glyph.font].facts.is_sizeless
                    else None
                )
                around[key] = ink.box_around_origin(glyph) if ink else glyph._replace(origin=Point(0, 0)).box
            places.append(around[key])
        return np.asarray(_table(places) + np.tile(_table([mark.glyph.origin for mark in marks]), 2), np.float64)

    def _hidden_fonts(self, drawn: list[Mark], visible: list[Mark]) -> frozenset[int]:
        if len(drawn) == len(visible):
            return frozenset()
        hidden = Counter(mark.font_glyph for mark in drawn) - Counter(mark.font_glyph for mark in visible)
        return frozenset(
            font_glyph.font for font_glyph in hidden if self.shelf.fonts[font_glyph.font].ink(font_glyph.glyph_id)
        )

    def colour_picture(self, number: int, dpi: float, clip: Box | None) -> "Image":
        page, matrix = self.document[number - 1], pymupdf.Matrix(dpi / 72, dpi / 72)
        pixmap = page.get_pixmap(matrix=matrix, clip=clip)
        for box in marked_for_redaction(page):
            pixmap.set_rect((pymupdf.Rect(box) * matrix).round(), (0, 0, 0))
        picture: Image = pixmap.pil_image()
        return picture

    def picture(self, number: int, dpi: float, clip: Box | None) -> Grey:
        matrix = pymupdf.Matrix(dpi / 72, dpi / 72)
        pixmap = self.document[number - 1].get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY, clip=clip)
        return np.frombuffer(pixmap.samples_mv, np.uint8).reshape(pixmap.height, pixmap.width).copy()

    def bare_picture(self, number: int, dpi: float, clip: Box | None) -> Grey:
        """Without the comments that lie on the page."""
        page, matrix = self.document[number - 1], mupdf.fz_scale(dpi / 72, dpi / 72)
        if not page.first_annot:
            return self.picture(number, dpi, clip)
        area = Box(*page.rect).overlap(clip) if clip else Box(*page.rect)
        bounds = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.FzRect(*area), matrix))
        return drawn_in_grey(bounds, lambda device: run_without_comments(page, device, matrix, mupdf.FzCookie()))
