"""A page's forms, which are looked for before its tables."""

from collections.abc import Callable
from dataclasses import replace

from clearcopy.layout.forms.boxed import boxed_form
from clearcopy.layout.forms.captioned import SlotRows
from clearcopy.layout.forms.compartments import SAME_PLACE
from clearcopy.layout.forms.numbered_lines import numbered_forms
from clearcopy.layout.tables.sheet import sheets_of
from clearcopy.model.forms import Form
from clearcopy.model.grids import Grid
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page

# Rules that three boxes need.
FEWEST_RULES = 6
# Slots. No form has more on a page.
MOST_SLOTS = 600


def find_forms(page: Page, find_tables: Callable[[Page], Hints] | None = None) -> Hints:
    """With the tables of the rest of the page, if it looks as if it had any. Otherwise only slots can make a form."""
    if not find_tables:
        return find_forms(page, lambda _: Hints()) if page.slots else Hints()
    forms, banks = _forms_and_banks(page)
    if not (forms or banks):
        return find_tables(page)
    taken = {index for form in forms for index in form.glyphs} | Hints(tuple(banks)).taken
    areas = [box.grown(SAME_PLACE) for box in (*(form.box for form in forms), *(bank.box for bank in banks))]
    rest = replace(
        page,
        glyphs=tuple(glyph._replace(text="") if index in taken else glyph for index, glyph in enumerate(page.glyphs)),
        rules=tuple(rule for rule in page.rules if not any(area.holds(rule.centre) for area in areas)),
    )
    hints = find_tables(rest)
    tables = [grid for grid in hints.tables if not any(area.overlap(grid.box).area > area.area / 4 for area in areas)]
    return replace(hints, tables=(*tables, *banks), forms=tuple(forms))


def _forms_and_banks(page: Page) -> tuple[list[Form], list[Grid]]:
    is_ruled = len(page.rules) >= FEWEST_RULES and any(rule.height > rule.width for rule in page.rules)
    if not (is_ruled or page.slots):
        return [], []
    if any(glyph.comment for glyph in page.glyphs):
        page = replace(page, glyphs=tuple(glyph._replace(text="") if glyph.comment else glyph for glyph in page.glyphs))
    if not (sheets := sheets_of(page)):
        return [], []
    found = [form for lattice in sheets[0].lattices if (form := boxed_form(sheets[0], lattice))]
    rows = SlotRows(sheets[0]) if 0 < len(page.slots) <= MOST_SLOTS else None
    taken: set[int] = set()

    def claim(glyphs: list[int]) -> bool:
        inked = {index for index in glyphs if page.glyphs[index].text != " "}
        is_free = taken.isdisjoint(inked)
        taken.update(inked if is_free else ())
        return is_free

    forms = [form for form in found if claim(form.glyphs)]
    banks = [grid for grid in (rows.banks() if rows else ()) if claim([i for cell in grid.cells for i in cell.glyphs])]
    forms += [form for form in (*numbered_forms(sheets[0]), *(rows.captioned() if rows else ())) if claim(form.glyphs)]
    return forms, banks
