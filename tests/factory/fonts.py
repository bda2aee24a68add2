"""TrueType fonts made to order from the outlines that come with MuPDF."""

import io
from dataclasses import dataclass
from functools import cache
from itertools import chain

import pymupdf
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

EM = 1000
SCRIPTS = {"latin": pymupdf.UCDN_SCRIPT_LATIN, "hebrew": pymupdf.UCDN_SCRIPT_HEBREW, "han": pymupdf.UCDN_SCRIPT_HAN}
# Faces to try before MuPDF's own.
PREFERRED = []


@dataclass(frozen=True)
class Subset:
    program: bytes
    glyph_ids: dict
    widths: dict


@cache
def source(script):
    return TTFont(io.BytesIO(pymupdf.Font(script=SCRIPTS[script]).buffer), lazy=True)


def outline_of(character):
    """The character's glyph, and the scale that brings it to EM."""
    font = next(font for font in chain(PREFERRED, map(source, SCRIPTS)) if ord(character) in font.getBestCmap())
    glyphs = font.getGlyphSet()
    return glyphs, font.getBestCmap()[ord(character)], EM / font["head"].unitsPerEm


def subset(characters, *, own_cmap, first_glyph_id=1):
    """The glyphs are numbered in the order given, and have no names."""
    names = [".notdef"] + [f"g{number}" for number in range(1, first_glyph_id + len(characters))]
    glyph_ids = {character: number for number, character in enumerate(characters, first_glyph_id)}
    outlines = {name: TTGlyphPen(None).glyph() for name in names}
    widths = {}
    for character, number in glyph_ids.items():
        glyphs, name, scale = outline_of(character)
        pen = TTGlyphPen(None)
        draw(glyphs, name, TransformPen(Cu2QuPen(pen, 1), (scale, 0, 0, scale, 0, 0)))
        outlines[names[number]] = pen.glyph()
        widths[character] = round(glyphs[name].width * scale)
    builder = FontBuilder(EM)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(c): names[number] for c, number in glyph_ids.items()} if own_cmap else {})
    builder.setupGlyf(outlines)
    advances = {names[number]: widths[character] for character, number in glyph_ids.items()}
    builder.setupHorizontalMetrics(
        {name: (advances.get(name, 0), getattr(outlines[name], "xMin", 0)) for name in names}
    )
    builder.setupHorizontalHeader(ascent=900, descent=-250)
    builder.setupPost(keepGlyphNames=False)
    program = io.BytesIO()
    builder.save(program)
    return Subset(program.getvalue(), glyph_ids, widths)


def draw(glyphs, name, pen):
    recording = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(recording)
    recording.replay(pen)
