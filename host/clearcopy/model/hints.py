"""What layout is told about a page before it starts: which glyphs are no ordinary text, and what they are."""

from dataclasses import dataclass
from typing import NamedTuple

from clearcopy.model.blocks import Formula, FormulaBlock, Picture
from clearcopy.model.forms import Form
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid
from clearcopy.model.reasons import Decided


class BlockHint(NamedTuple):
    """A block that is finished already. Layout only gives it its place, by its box, in the reading order."""

    block: Picture | FormulaBlock
    glyphs: tuple[int, ...] = ()  # indices of those that it stands for; selecting any selects the block


class InlineHint(NamedTuple):
    """Glyphs that are one formula within a level line."""

    formula: Formula
    glyphs: tuple[int, ...]
    room: Box  # that it takes up: an em of its line high, and standing on the baseline


@dataclass(frozen=True, slots=True)
class Hints:
    """With none, everything is read as lines of text. No glyph is in two hints, but a cell may hold inline ones."""

    tables: tuple[Grid, ...] = ()
    blocks: tuple[BlockHint, ...] = ()
    inline: tuple[InlineHint, ...] = ()
    candidates: tuple[Decided, ...] = ()  # all that was considered for a table, for `inspect`
    forms: tuple[Form, ...] = ()

    @property
    def taken(self) -> set[int]:
        """The glyphs that are no part of the running text."""
        in_cells = {index for grid in self.tables for cell in grid.cells for index in cell.glyphs}
        in_cells.update(*(form.glyphs for form in self.forms))
        return in_cells.union(*(grid.fillers for grid in self.tables), *(hint.glyphs for hint in self.blocks))
