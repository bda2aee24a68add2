"""Finds a page's formulas around the search for its tables, since each could be taken for the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from io import BytesIO

from clearcopy.layout.maths.quick_look import is_typeset, may_have_fractions
from clearcopy.layout.maths.scanned import ScannedDisplay, scanned_displays
from clearcopy.messages.translation import say
from clearcopy.model.blocks import FORMULA_SOURCE, Formula, FormulaBlock, PageBox, Picture
from clearcopy.model.hints import BlockHint, Hints
from clearcopy.model.page import Page
from clearcopy.model.passage import Doubt
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.examination import Examined
from clearcopy.recover.glyph_forms import GlyphForms, short_bars

# Enough to read a script's script, and small in a clipboard.
PICTURE_DPI = 200


class FormulaSearch:
    def __init__(self, page: Page, examined: Examined, forms: GlyphForms, file: PdfFile) -> None:
        self.page, self._file = page, file
        self._scanned = scanned_displays(page) if examined.is_scan else []
        self._found = None
        drawing, has_maths_fonts = examined.drawing, is_typeset(page, forms.in_maths_font)
        if not examined.is_scan and (has_maths_fonts or may_have_fractions(page, short_bars(page, drawing))):
            from clearcopy.layout.maths.finder import PageFormulas

            self._found = PageFormulas(page, forms.typography(page, drawing), has_maths_fonts)

    @cached_property
    def for_tables(self) -> Page:
        if self._scanned:
            taken = {index for display in self._scanned for index in display.glyphs}
            glyphs = (glyph._replace(text="") if at in taken else glyph for at, glyph in enumerate(self.page.glyphs))
            return replace(self.page, glyphs=tuple(glyphs))
        return self._found.page_for_tables() if self._found else self.page

    def hints(self, find_others: Callable[[Page], Hints]) -> Hints:
        """`find_others` looks for tables and forms."""
        hints = find_others(self.for_tables)
        if self._scanned:
            return replace(hints, blocks=(*hints.blocks, *map(self._as_picture, self._scanned)))
        return self._found.added_to(hints) if self._found else hints

    def _as_picture(self, display: ScannedDisplay) -> BlockHint:
        start, content = PageBox(self.page.number, display.box), BytesIO()
        self._file.colour_picture(start.page, PICTURE_DPI, start.box).convert("L").save(content, "png")
        text = say("[unread formula: {text}]", text=display.text)
        formula = Formula(text, (), doubt=Doubt(0, 0, *start, FORMULA_SOURCE, 0.0), box=display.box)
        return BlockHint(
            FormulaBlock(formula, start, Picture(content.getvalue(), "image/png", text, start)), display.glyphs
        )
