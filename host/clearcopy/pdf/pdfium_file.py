"""A PDF as PDFium, the engine of Chromium's viewer, reads it."""

import ctypes
import io
import math
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from PIL.Image import Image
from pypdfium2 import raw

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Style
from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import Drawing, FontGlyph, Mark

PdfiumError = pypdfium2.PdfiumError
# The font of every sign that PDFium reports: it gives no glyph pictures, so there is nothing to tell apart.
STAND_IN_FONT = -1
# Device units to the point, when PDFium is asked where a point of the page is shown: it answers in integers.
PRECISION = 1000
# Pages. PDFium keeps the streams of each one until the document is closed.
MOST_LOADED = 100


class Matrix(NamedTuple):
    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def apply(self, x: float, y: float) -> Point:
        return Point(x * self.a + y * self.c + self.e, x * self.b + y * self.d + self.f)

    def apply_to_box(self, x0: float, y0: float, x1: float, y1: float) -> Box:
        (left, top), (right, bottom) = self.apply(x0, y0), self.apply(x1, y1)
        return Box(min(left, right), min(top, bottom), max(left, right), max(top, bottom))


class PlacedCharacter(NamedTuple):
    position: int  # in `PdfiumFile.text`
    text: str
    origin: Point
    box: Box
    mapped: bool  # false where PDFium only passes the character code on


class PdfiumFile:
    def __init__(self, source: Path | bytes, password: str | None) -> None:
        # One handle throughout, so that opening afresh never meets another file under the same name.
        self._source = io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
        self._close_source = weakref.finalize(self, self._source.close)
        self._password = password
        self._open()

    def close(self) -> None:
        self._close_document()
        self._close_source()

    @staticmethod
    def wants_password(error: Exception) -> bool:
        return bool(getattr(error, "err_code", None) == raw.FPDF_ERR_PASSWORD)

    @property
    def page_count(self) -> int:
        return len(self._document)

    def size(self, number: int) -> tuple[float, float]:
        width, height = self._document.get_page_size(number - 1)
        return width, height

    def shown_space(self, number: int) -> Matrix:
        """From PDF user space to the page as it is shown."""
        with self._page(number) as page:
            return _shown_space(page)

    def text(self, number: int) -> str:
        """One code point for each of PDFium's characters, the ones that it leaves out of a copy too."""
        with self._text_page(number) as (_, text_page):
            # One call, not one for each character, where PDFium leaves nothing out.
            count = raw.FPDFText_CountChars(text_page)
            units = (ctypes.c_ushort * (2 * count + 1))()
            if raw.FPDFText_GetText(text_page, 0, count, units) != count + 1:
                return _all_characters(text_page)
            return "".join(map(chr, units[:count]))

    def copied_text(self, number: int) -> tuple[str, bool]:
        """Without the characters that a copy lacks, and whether that is all of `text`, which may take twice as long."""
        with self._text_page(number) as (_, text_page):
            count = raw.FPDFText_CountChars(text_page)
            units = (ctypes.c_ushort * (2 * count + 1))()
            written = max(raw.FPDFText_GetText(text_page, 0, count, units) - 1, 0)
            text = bytes(units)[: 2 * written].decode("utf-16-le", "surrogatepass")
            return text, len(text) == count

    def characters(self, number: int) -> list[PlacedCharacter]:
        """The characters that are drawn, without the spaces and line ends that PDFium makes up."""
        with self._text_page(number) as (page, text_page):
            return list(_placed_characters(page, text_page))

    def drawing(self, number: int) -> Drawing:
        with self._text_page(number) as (page, text_page):
            whole, shown = Box(0, 0, *page.get_size()), _shown_space(page)
            marks = [_mark(each, text_page, shown) for each in _placed_characters(page, text_page)]
            images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
            pictures = [shown.apply_to_box(*image.get_bounds()).overlap(whole) for image in images]
        marks = [mark for mark in marks if whole.holds(mark.glyph.origin)]
        return Drawing(number, whole.width, whole.height, marks, pictures=pictures, has_ink=False)

    def picture(self, number: int, dpi: float, clip: Box | None) -> Grey:
        return np.array(self.colour_picture(number, dpi, clip).convert("L"))

    def colour_picture(self, number: int, dpi: float, clip: Box | None) -> Image:
        with self._page(number) as page:
            width, height = page.get_size()
            margins = (clip.x0, height - clip.y1, width - clip.x1, clip.y0) if clip else (0, 0, 0, 0)
            bitmap = page.render(dpi / 72, crop=[max(margin, 0) for margin in margins])
            picture: Image = bitmap.to_pil().convert("RGB")
            return picture

    def _open(self) -> None:
        self._document = pypdfium2.PdfDocument(self._source, password=self._password)
        self._close_document = weakref.finalize(self, self._document.close)
        self._loaded: set[int] = set()

    def _page(self, number: int) -> closing[Any]:
        if len(self._loaded) > MOST_LOADED:
            self._close_document()
            self._open()
        self._loaded.add(number)
        return closing(self._document[number - 1])

    @contextmanager
    def _text_page(self, number: int) -> Iterator[tuple[Any, Any]]:
        with self._page(number) as page, closing(page.get_textpage()) as text_page:
            yield page, text_page.raw


def _all_characters(text_page: Any) -> str:
    codes = (raw.FPDFText_GetUnicode(text_page, index) for index in range(raw.FPDFText_CountChars(text_page)))
    return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)


def _placed_characters(page: Any, text_page: Any) -> Iterator[PlacedCharacter]:
    shown = _shown_space(page)
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    for index, text in enumerate(_all_characters(text_page)):
        if text.isspace() and raw.FPDFText_IsGenerated(text_page, index) == 1:
            continue
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        raw.FPDFText_GetLooseCharBox(text_page, index, box)
        yield PlacedCharacter(
            index,
            "-" if text == "\x02" and raw.FPDFText_IsHyphen(text_page, index) == 1 else text,
            shown.apply(x.value, y.value),
            shown.apply_to_box(box.left, box.bottom, box.right, box.top),
            not raw.FPDFText_HasUnicodeMapError(text_page, index),
        )


def _mark(character: PlacedCharacter, text_page: Any, shown: Matrix) -> Mark:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text_page, character.position, matrix)
    size = raw.FPDFText_GetFontSize(text_page, character.position) * math.hypot(matrix.c, matrix.d)
    dx, dy = shown._replace(e=0, f=0).apply(matrix.a, matrix.b)
    advance = character.box.width if abs(dx) >= abs(dy) else character.box.height
    claim = character.text if character.mapped or character.text.isprintable() else ""
    angle = round(math.degrees(math.atan2(dy, dx)), 2) % 360
    glyph = Glyph(claim, character.origin, advance, Style(size or character.box.height), angle)
    return Mark(FontGlyph(STAND_IN_FONT, ord(character.text), ord(character.text), claim), glyph)


def _shown_space(page: Any) -> Matrix:
    width, height = (round(side * PRECISION) for side in page.get_size())

    def shown(x: float, y: float) -> Point:
        across, down = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, across, down)
        return Point(across.value / PRECISION, down.value / PRECISION)

    zero, right, up = shown(0, 0), shown(PRECISION, 0), shown(0, PRECISION)
    steps = (right.x - zero.x, right.y - zero.y, up.x - zero.x, up.y - zero.y)
    a, b, c, d = (step / PRECISION for step in steps)
    return Matrix(a, b, c, d, *zero)
