"""A page's formulas, as hints."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property

from clearcopy.layout.code.finder import listed_glyphs
from clearcopy.layout.lines.directions import directions
from clearcopy.layout.lines.fragments import find_fragments
from clearcopy.layout.maths import among_tables
from clearcopy.layout.maths.atoms import Pool, Role, extent
from clearcopy.layout.maths.audit import doubt_about
from clearcopy.layout.maths.columns import Gutters
from clearcopy.layout.maths.displays import Display, find_displays
from clearcopy.layout.maths.fractions import PageSetting
from clearcopy.layout.maths.glyph_atoms import atoms_of
from clearcopy.layout.maths.inline import Evidence, evidence_of
from clearcopy.layout.maths.linear import formula_of
from clearcopy.layout.maths.lines import MathsLine, lines_of
from clearcopy.layout.maths.nodes import nodes_of
from clearcopy.layout.maths.quick_look import free_bars
from clearcopy.layout.maths.structures import build_structures
from clearcopy.layout.maths.terms import RowTerm
from clearcopy.model.blocks import FormulaBlock, PageBox
from clearcopy.model.geometry import Box
from clearcopy.model.hints import BlockHint, Hints, InlineHint
from clearcopy.model.maths import Typography, glyphs_in, symbols_in
from clearcopy.model.page import Page

# A page that has none of these has no algorithm.
STEP_WORDS = frozenset(("Algorithm", "Algorithme", "Algorithmus", "end", "return", "repeat", "Input", "Require"))
# A line that is all maths has the text's size if its own is within these shares of it, as KaTeX's larger type is.
TEXT_SIZES = (0.95, 1.4)
# Ems. What is added after an italic letter or a script, beyond its ink, is no space.
LEAN = 0.06


class PageFormulas:
    """Structures are built once. Which lines are displays, and where a formula ends, depends on the page's tables."""

    def __init__(self, page: Page, typography: Typography, is_typeset: bool) -> None:
        """`is_typeset` says that the page has maths fonts. Without any, only stacked fractions are looked for."""
        self._page = page
        atoms, bars = atoms_of(page, typography.forms), free_bars(page.rules, typography.bars)
        sizes: Counter[float] = Counter()
        for atom in atoms:
            sizes[atom.size] += len(atom.text)
        self._size = max(sizes, key=sizes.__getitem__, default=10.0)
        self._gutters, self._pool = Gutters(atoms, self._size), Pool(atoms, bars)
        build_structures(self._pool, typography.shapes, self._gutters, PageSetting(self._size, is_typeset, page.rules))
        self._used_bars = set(bars) - self._pool.bars.keys()
        built = tuple(atom.node for atom in self._pool.atoms if atom.role is Role.STRUCTURE)
        self._is_typeset = is_typeset or any(symbol.text.isalpha() for symbol in symbols_in(built))
        self._lines = lines_of(self._pool.atoms, self._gutters, self._is_typeset) if is_typeset or built else []
        self._displays = self._find_displays(self._lines)

    def page_for_tables(self) -> Page:
        if not self._lines:
            return self._page
        return among_tables.page_for_tables(self._page, self._pool.atoms, self._displays, self._used_bars, self._size)

    def added_to(self, hints: Hints) -> Hints:
        """`hints` has the tables of `page_for_tables`, and any other blocks."""
        if not self._lines:
            return hints
        lines, displays, in_cells = self._lines, self._displays, list[MathsLine]()
        if hints.taken:
            free, cells = among_tables.free_and_by_cell(self._pool.atoms, hints)
            lines = lines_of(free, self._gutters, self._is_typeset)
            displays = self._find_displays(lines)
            in_cells = [line for cell in cells for line in lines_of(cell, self._gutters, self._is_typeset)]
        displayed = {line for display in displays for line in display.lines}
        found = _formulas([line for line in lines + in_cells if line not in displayed], set(in_cells), displays)
        inline = [hint for line, terms in found if (hint := self._inline_hint(line, terms)).glyphs]
        tables = tuple(among_tables.with_whole_formulas(grid, inline) for grid in hints.tables)
        blocks = (*hints.blocks, *(hint for hint in map(self._block_hint, displays) if hint.glyphs))
        return replace(hints, tables=tables, blocks=blocks, inline=(*hints.inline, *inline))

    def _find_displays(self, lines: Sequence[MathsLine]) -> list[Display]:
        found = find_displays(lines, self._size) if self._is_typeset else []
        return [display for display in found if not self._listed or self._listed.isdisjoint(display.glyphs)]

    @cached_property
    def _listed(self) -> set[int]:
        """The glyphs of listings. The lines of an algorithm are no displays."""
        if STEP_WORDS.isdisjoint(atom.text for atom in self._pool.atoms):
            return set()
        main = directions(self._page.glyphs, range(len(self._page.glyphs)))[0]
        return listed_glyphs(find_fragments(main.chars), self._page.rules)

    def _inline_hint(self, line: MathsLine, terms: Sequence[RowTerm]) -> InlineHint:
        """It takes the baseline and the size of the words beside it."""
        atoms, body = [atom for term in terms for atom in term.atoms], nodes_of(terms)
        words = (atom for atom in line.atoms if atom.role is Role.WORD and len(atom.text) > 1 and atom not in atoms)
        y, size = line.main
        if word := next((atom for atom in words if line.main.holds(atom)), None):
            y, size = word.y, word.size
        elif TEXT_SIZES[0] < size / self._size < TEXT_SIZES[1]:
            size = self._size
        last = terms[-1]
        lean = LEAN * size * bool(last.scripts or (last.role is Role.VARIABLE and last.is_bare))
        room = Box(min(term.x0 for term in terms), y - size, max(term.x1 for term in terms) + lean, y)
        formula = formula_of(body, (), doubt_about(body, atoms, self._pool, self._page), extent(atoms))
        return InlineHint(formula, glyphs_in(body), room)

    def _block_hint(self, display: Display) -> BlockHint:
        body, number = display.nodes, nodes_of(display.number)
        box = extent(display.atoms)
        doubt = doubt_about(body, display.atoms, self._pool, self._page, display.has_strays)
        formula = formula_of(body, number, doubt, box)
        return BlockHint(FormulaBlock(formula, PageBox(self._page.number, box)), glyphs_in(body + number))


def _formulas(
    lines: Sequence[MathsLine], in_cells: Set[MathsLine], displays: Sequence[Display]
) -> Iterator[tuple[MathsLine, Sequence[RowTerm]]]:
    """The stretches that have enough evidence. In a cell, numbers stay numbers."""
    found = [(line, line.terms[stretch.start : stretch.stop]) for line in lines for stretch in line.stretches]
    judged = [(line, terms, evidence_of(terms)) for line, terms in found]
    sure = [atom for _, terms, evidence in judged if evidence is Evidence.SURE for term in terms for atom in term.atoms]
    sure += [atom for display in displays for atom in display.atoms]
    # Lone italic letters are variables only if this page's formulas take theirs from that font.
    fonts = {atom.font for atom in sure if atom.role is Role.EMPHASIS}
    for line, terms, evidence in judged:
        is_first_half = line.ends_open and terms[-1] is line.terms[-1] and len(terms) > 1
        is_half = is_first_half or (line.goes_on and terms[0] is line.terms[0])
        if evidence is Evidence.LETTERS:
            is_formula = is_half or any(term.font in fonts for term in terms if term.role is Role.EMPHASIS)
        else:
            is_formula = evidence is Evidence.SURE or (
                line not in in_cells and (is_half or evidence is Evidence.NUMBERS)
            )
        if is_formula:
            yield line, terms
