"""Finds a page's formulas around the search for its tables, since each could be taken for the other."""

from collections.abc import Callable
from functools import cached_property

from clearcopy.layout.maths.quick_look import is_typeset, may_have_fractions
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page
from clearcopy.pdf.drawing import Drawing
from clearcopy.recover.glyph_forms import GlyphForms, short_bars


class FormulaSearch:
    def __init__(self, page: Page, drawing: Drawing, forms: GlyphForms) -> None:
        self.page = page
        self._found = None
        has_maths_fonts = is_typeset(page, forms.in_maths_font)
        if has_maths_fonts or may_have_fractions(page, short_bars(page, drawing)):
            from clearcopy.layout.maths.finder import PageFormulas

            self._found = PageFormulas(page, forms.typography(page, drawing), has_maths_fonts)

    @cached_property
    def for_tables(self) -> Page:
        return self._found.page_for_tables() if self._found else self.page

    def hints(self, find_tables: Callable[[Page], Hints] | None = None) -> Hints:
        tables = find_tables(self.for_tables) if find_tables else Hints()
        return self._found.added_to(tables) if self._found else tables
