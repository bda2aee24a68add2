"""Tells the parser of formulas where each glyph's ink lies, and what its font says about it."""

from functools import partial

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Source
from clearcopy.model.maths import DrawnShape, GlyphForm, Typography
from clearcopy.model.page import Page
from clearcopy.pdf.drawing import EM_PIXELS, Drawing, FontFacts, Outline
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf.paths import SHORTEST_RULE
from clearcopy.recover.decipher.outlines import OUTLINE_FONT
from clearcopy.recover.fonts.maths.families import sets_maths, variant_of
from clearcopy.recover.shapes.stretched import stretched_sign
from clearcopy.recover.specimens import Specimen, Specimens

NO_FONT = FontFacts("", embedded=True, type3=True)
# More filled shapes than this are a drawing, or text in outlines.
MOST_SHAPES = 300
# Pixels along the shorter side at which a shape is read, and the most along the longer one that can be drawn.
SHAPE_PIXELS, LONGEST_SHAPE = 40, 380


def short_bars(page: Page, drawing: Drawing) -> tuple[Box, ...]:
    """The level strokes that are too short to be among the page's rules, and that became no underscore."""
    short = [bar for bar in drawing.bars if bar.width < SHORTEST_RULE][:MOST_SHAPES]
    drawn = [glyph.box.grown(1) for glyph in page.glyphs if glyph.source is Source.DRAWN] if short else []
    return tuple(bar for bar in short if not any(box.holds(bar.centre) for box in drawn))


class GlyphForms:
    """Of one document."""

    def __init__(self, file: PdfFile, specimens: Specimens) -> None:
        self._file, self._specimens = file, specimens
        self._forms: dict[int, GlyphForm] = {}

    def typography(self, page: Page, drawing: Drawing) -> Typography:
        forms = {}
        for number, glyph in {glyph.specimen: glyph for glyph in page.glyphs}.items():
            if number >= 0 and (specimen := self._specimens.of(glyph)).ink:
                forms[number] = self._forms.get(number) or self._forms.setdefault(number, self._form(specimen))
        outlines = [outline for outline in drawing.outlines if not outline.plain and outline.number >= 0]
        shapes = [DrawnShape(each.box, partial(self._read, each)) for each in outlines]
        return Typography(forms, tuple(shapes) if len(shapes) <= MOST_SHAPES else (), short_bars(page, drawing))

    def in_maths_font(self, glyph: Glyph) -> bool:
        return sets_maths(self._facts(self._specimens.of(glyph).font_glyph.font).name, glyph.text)

    def middle_of(self, glyph: Glyph) -> Point:
        """The large signs of TeX hang from their origins, far below where a letter would stand."""
        ink = (
            self._specimens.of(glyph).ink
            if glyph.specimen >= 0 and not glyph.angle and not glyph.text.isalnum()
            else None
        )
        if not ink or len(ink.pixels) < EM_PIXELS * 0.9:
            return glyph.box.centre
        return Point(
            glyph.box.centre.x, glyph.origin.y + (len(ink.pixels) / 2 - ink.top) * glyph.style.size / EM_PIXELS
        )

    def _facts(self, font: int) -> FontFacts:
        return NO_FONT if font == OUTLINE_FONT else self._specimens.facts(font)

    def _form(self, specimen: Specimen) -> GlyphForm:
        ink, font = specimen.ink, specimen.font_glyph.font
        assert ink
        height, width = ink.pixels.shape
        box = Box(*(edge / EM_PIXELS for edge in (ink.left, -ink.top, ink.left + width, height - ink.top)))
        facts, mupdf = self._facts(font), self._file.mupdf
        is_own = mupdf and not (facts.type3 or self._specimens.is_made(font))
        advance = mupdf.shelf.fonts[font].advance(specimen.font_glyph.glyph_id) if mupdf and is_own else 0.0
        return GlyphForm(box, advance, variant_of(facts.name), sets_maths(facts.name, specimen.text))

    def _read(self, outline: Outline) -> str:
        """Only the part in its box shows: KaTeX draws a long shape and clips it."""
        box = outline.box
        scale = min(SHAPE_PIXELS / min(box.width, box.height), LONGEST_SHAPE / max(box.width, box.height))
        if not (ink := self._file.outline_ink(outline.number, scale)):
            return ""
        left, top = max(-ink.left, 0), max(ink.top - round(box.height * scale), 0)
        return stretched_sign(ink.pixels[top : ink.top, left : round(box.width * scale) - ink.left])
