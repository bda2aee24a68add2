"""Invisible text, in a font whose every character is as wide as the ink that it stands for."""

import io
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pymupdf import mupdf

from clearcopy.model.glyphs import ASCENT, DESCENT
from clearcopy.model.repair import LayerLine
from clearcopy.pdf.mupdf.objects import get, new_stream, number_of, parsed
from clearcopy.pdf.writing import cmaps

FONT_NAME = "ClearcopyLayer"
EM = 1000  # font units
WIDTH_STEP = 50  # font units; each character gets a code for each width that it has
WIDEST = 1200  # font units; more white than this is a gap after the character
MOST_CODES = 0xFFFF


class LayerFont:
    def __init__(self, pdf: Any) -> None:
        self._pdf = pdf
        self._codes: dict[tuple[str, int], int] = {}
        self._any_width: dict[str, int] = {}
        self._reference: Any = None

    def lay(self, page: Any, lines: Sequence[LayerLine]) -> None:
        """The layer goes first, where nothing that the page does to the graphics state can reach it."""
        if self._reference is None:
            self._reference = mupdf.pdf_add_new_dict(self._pdf, 6)
        fonts = get(page, "Resources", "Font")
        name = f"{FONT_NAME}{number_of(self._reference)}"
        mupdf.pdf_dict_puts(fonts, name, self._reference)
        to_view = mupdf.FzMatrix()
        mupdf.pdf_page_obj_transform(page, mupdf.FzRect(), to_view)
        back = mupdf.fz_invert_matrix(to_view)
        start = f"q {_numbers(back.a, back.b, back.c, back.d, back.e, back.f)} cm BT 3 Tr"
        content = "\n".join([start, *(self._line(name, line) for line in lines), "ET Q\n"])
        mupdf.pdf_array_insert(get(page, "Contents"), new_stream(self._pdf, content.encode()), 0)

    def finish(self) -> None:
        if self._reference is None:
            return
        texts = {code: character for (character, _), code in self._codes.items()}
        program, glyph_ids, to_unicode = (
            number_of(new_stream(self._pdf, data))
            for data in (_program(), b"\0\0" + b"\0\1" * len(texts), cmaps.of_codes(texts, 2))
        )
        up, down = round(ASCENT * EM), round(-DESCENT * EM)
        descriptor = self._add(
            f"<</Type/FontDescriptor/FontName/{FONT_NAME}/Flags 4/FontBBox[0 {down} {WIDEST} {up}]/ItalicAngle 0"
            f"/Ascent {up}/Descent {down}/CapHeight {up}/StemV 80/FontFile2 {program} 0 R>>"
        )
        descendant = self._add(
            f"<</Type/Font/Subtype/CIDFontType2/BaseFont/{FONT_NAME}/FontDescriptor {descriptor} 0 R"
            "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/CIDToGIDMap {glyph_ids} 0 R/W[1[{' '.join(str(width) for _, width in self._codes)}]]>>"
        )
        font = (
            f"<</Type/Font/Subtype/Type0/BaseFont/{FONT_NAME}/Encoding/Identity-H"
            f"/DescendantFonts[{descendant} 0 R]/ToUnicode {to_unicode} 0 R>>"
        )
        mupdf.pdf_update_object(self._pdf, number_of(self._reference), parsed(self._pdf, font))

    def _add(self, source: str) -> int:
        return number_of(mupdf.pdf_add_object(self._pdf, parsed(self._pdf, source)))

    def _line(self, font: str, line: LayerLine) -> str:
        cos, sin = math.cos(math.radians(line.angle)), math.sin(math.radians(line.angle))
        edges = [edge / line.size * EM for edge in line.edges]
        shown, pen = [], 0.0
        for character, (start, end) in zip(line.text, pairwise(edges), strict=True):
            if abs(start - pen) > 2 * WIDTH_STEP:
                shown.append(f">{pen - start:.0f}<")
                pen = start
            code, width = self._code(character, min(max(round((end - pen) / WIDTH_STEP), 1) * WIDTH_STEP, WIDEST))
            shown.append(f"{code:04x}")
            pen += width
        matrix = _numbers(cos, sin, sin, -cos, *line.origin)
        return f"/{font} {line.size:.2f} Tf {matrix} Tm [<{''.join(shown)}>] TJ"

    def _code(self, character: str, width: int) -> tuple[int, int]:
        if (character, width) not in self._codes:
            # Half of the codes are kept for characters that have none yet.
            if character in self._any_width and len(self._codes) > MOST_CODES // 2:
                width = self._any_width[character]
            else:
                self._codes[character, width] = min(len(self._codes) + 1, MOST_CODES)
                self._any_width[character] = width
        return self._codes[character, width], width


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.4f}".rstrip("0").rstrip(".") for value in values)


def _program() -> bytes:
    """Its one glyph is a box, since some viewers skip or can't highlight a glyph without an outline."""
    up, down = round(ASCENT * EM), round(-DESCENT * EM)
    pen = TTGlyphPen(None)
    pen.moveTo((0, down))
    for corner in ((0, up), (EM // 2, up), (EM // 2, down)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "box": pen.glyph()}
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (EM // 2, 0)))
    builder.setupHorizontalHeader(ascent=up, descent=down)
    builder.setupNameTable({"familyName": FONT_NAME, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    program = io.BytesIO()
    builder.save(program)
    return program.getvalue()
