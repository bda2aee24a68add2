"""Reads a glyph's outline from an embedded font program, with no renderer and so with no hinting."""

import io
import logging
from collections.abc import Callable
from contextlib import suppress

from fontTools.cffLib import CFFFontSet
from fontTools.misc.transform import Transform
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph as TrueTypeGlyph

from clearcopy.pdf.contours import ContourPen, GridSegment, canonical
from clearcopy.pdf.type1 import read_type1

# From a glyph's id and its name.
OutlineReader = Callable[[int, str], list[GridSegment]]

SFNT_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")


class FontProgram:
    def __init__(self, program: bytes) -> None:
        logging.getLogger("fontTools").setLevel(logging.CRITICAL)
        self._read: OutlineReader = lambda *_: []
        with suppress(Exception):  # a subset can be damaged in any way
            self._read = _reader_of(program)

    def outline(self, glyph_id: int, name: str) -> list[GridSegment]:
        """Empty if it can't be read."""
        with suppress(Exception):
            return self._read(glyph_id, name)
        return []


def _reader_of(program: bytes) -> OutlineReader:
    if program.startswith(SFNT_SIGNATURES):
        font = TTFont(io.BytesIO(program), lazy=True, fontNumber=0)
        return _compact(font.reader["CFF "], is_bare=False) if "CFF " in font else _truetype(font)
    return _type1(program) if program.lstrip().startswith(b"%!") else _compact(program, is_bare=True)


def _truetype(font: TTFont) -> OutlineReader:
    # Subsets often lack the tables that names are made from.
    font.setGlyphOrder([str(glyph_id) for glyph_id in range(font["maxp"].numGlyphs)])
    table, unit = font["glyf"], 1 / font["head"].unitsPerEm

    def read(glyph_id: int, _: str) -> list[GridSegment]:
        # A composite is flattened first, since its parts may be placed by matching points.
        flat, pen = TrueTypeGlyph(), ContourPen()
        flat.coordinates, flat.endPtsOfContours, flat.flags = table[str(glyph_id)].getCoordinates(table)
        flat.numberOfContours = len(flat.endPtsOfContours)
        flat.draw(pen, table)
        return canonical(pen.segments, (unit, 0, 0, unit, 0, 0))

    return read


def _compact(program: bytes, is_bare: bool) -> OutlineReader:
    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(program), None)
    font = fonts[0]
    has_cids = hasattr(font, "ROS")

    def read(glyph_id: int, _: str) -> list[GridSegment]:
        # Outside an OpenType file, such a font's glyphs go by their CIDs.
        name = f"cid{glyph_id:05d}" if has_cids and is_bare and glyph_id else font.charset[glyph_id]
        glyph, part = font.CharStrings.getItemAndSelector(name)
        glyph.draw(pen := ContourPen(font.CharStrings))
        matrix = font.FontMatrix
        if has_cids and (inner := font.FDArray[part].rawDict.get("FontMatrix")):
            matrix = Transform(*matrix).transform(inner) if "FontMatrix" in font.rawDict else inner
        return canonical(pen.segments, tuple(matrix))

    return read


def _type1(program: bytes) -> OutlineReader:
    glyphs, matrix = read_type1(program)

    def read(_: int, name: str) -> list[GridSegment]:
        glyphs[name].draw(pen := ContourPen(glyphs))
        return canonical(pen.segments, matrix)

    return read
