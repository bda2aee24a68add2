"""Keeps formulas from being taken for tables, and the stacked parts of a cell's formula from making rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from clearcopy.layout.maths.atoms import Atom, Role, extent
from clearcopy.layout.maths.displays import Display
from clearcopy.layout.maths.linear import linear
from clearcopy.layout.maths.terms import APART
from clearcopy.model.geometry import Box, Point
from clearcopy.model.grids import Grid
from clearcopy.model.hints import Hints, InlineHint
from clearcopy.model.maths import glyphs_in
from clearcopy.model.page import Page

# Ems from a display to a rule that may be a table's, and to each of two that may be its top and its foot.
TABLE_RULE, TABLE_HEIGHT = 1.5, 40


def page_for_tables(
    page: Page, atoms: Iterable[Atom], displays: Sequence[Display], used: Set[Box], size: float
) -> Page:
    """Without what is surely a display, and with each stacked part as one glyph. `used` are the formulas' own rules."""
    glyphs, rules = list(page.glyphs), tuple(rule for rule in page.rules if rule not in used)
    for atom in atoms:
        if atom.role is Role.STRUCTURE and (own := glyphs_in((atom.node,))):
            head, text = glyphs[own[0]], linear((atom.node,)).replace(" ", "")
            for index in own:
                glyphs[index] = glyphs[index]._replace(text="")
            style = head.style._replace(size=min(atom.size, size))
            glyphs[own[0]] = head._replace(
                text=text, origin=Point(atom.x0, atom.y), advance=atom.x1 - atom.x0, style=style
            )
    for display in displays:
        for index in display.glyphs if _is_no_table(display, rules, size) else ():
            glyphs[index] = glyphs[index]._replace(text="")
    return replace(page, glyphs=tuple(glyphs), rules=rules)


def _is_no_table(display: Display, rules: Sequence[Box], size: float) -> bool:
    box = extent(display.atoms)
    near = box.grown(TABLE_RULE * size)
    is_ruled = any(rule.overlap(near).area and (rule.width > box.width or rule.height > size) for rule in rules)
    across = [rule for rule in rules if rule.x0 < box.x0 + 1 and box.x1 - 1 < rule.x1]
    tops = {(round(rule.x0), round(rule.x1)) for rule in across if 0 < box.y0 - rule.y0 < TABLE_HEIGHT * size}
    is_framed = any((round(r.x0), round(r.x1)) in tops for r in across if 0 < r.y0 - box.y1 < TABLE_HEIGHT * size)
    has_gaps = any(term.gap > APART for row in display.rows for term in row.terms[1:])
    if any(row.has_cells for row in display.rows):
        return False
    return bool(display.number) or not (is_ruled or (is_framed and has_gaps))


def free_and_by_cell(atoms: Iterable[Atom], hints: Hints) -> tuple[list[Atom], list[list[Atom]]]:
    """The atoms that no hint has taken, and those of each cell."""
    cell_of = {index: id(cell) for grid in hints.tables for cell in grid.cells for index in cell.glyphs}
    free, by_cell, taken = [], defaultdict(list), hints.taken
    for atom in atoms:
        own = glyphs_in((atom.node,))
        if cell := next((cell_of[index] for index in own if index in cell_of), None):
            by_cell[cell].append(atom)
        elif taken.isdisjoint(own):
            free.append(atom)
    return free, list(by_cell.values())


def with_whole_formulas(grid: Grid, inline: Sequence[InlineHint]) -> Grid:
    """The search for tables saw only the first glyph of a stacked part."""
    formula_with = {index: hint.glyphs for hint in inline for index in hint.glyphs}
    cells = []
    for cell in grid.cells:
        lacking = {each for index in cell.glyphs for each in formula_with.get(index, ())}.difference(cell.glyphs)
        cells.append(cell._replace(glyphs=tuple(sorted(lacking.union(cell.glyphs)))) if lacking else cell)
    return replace(grid, cells=tuple(cells))
