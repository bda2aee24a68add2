"""Draws characters on demand, to compare a PDF's glyphs with."""

from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.drawing import EM_PIXELS, Ink
from clearcopy.pdf.mupdf.ink import draw_glyph


class Typeface:
    def __init__(self, program: bytes) -> None:
        self._font = mupdf.fz_new_font_from_buffer("", mupdf.fz_new_buffer_from_copied_data(program), 0, 1)

    def draw(self, glyph_id: int) -> Ink | None:
        return _drawn(self._font, glyph_id)


def draw_in_any_font(character: str) -> Ink | None:
    """Uses the fonts that come with MuPDF, which cover nearly every script."""
    glyph_id, font = mupdf.fz_encode_character_with_fallback(
        mupdf.fz_new_base14_font("Times-Roman"), ord(character), 0, 0
    )
    return _drawn(font, glyph_id) if glyph_id > 0 else None


def _drawn(font: Any, glyph_id: int) -> Ink | None:
    return draw_glyph(font, glyph_id, mupdf.FzMatrix(EM_PIXELS, 0, 0, -EM_PIXELS, 0, 0))
