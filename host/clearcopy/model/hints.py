"""What layout is told about a page before it starts: which glyphs are no ordinary text, and what they are."""

from dataclasses import dataclass
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.reasons import Decided


class GridCell(NamedTuple):
    row: int
    col: int
    rowspan: int
    colspan: int
    glyphs: tuple[int, ...]  # indices into the page's glyphs; none in an empty cell
    box: Box = Box(0, 0, 0, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    box: Box
    cells: tuple[GridCell, ...]  # row by row
    header_rows: int = 0
    confidence: float = 1.0
    fillers: tuple[int, ...] = ()  # glyphs that are no text: dot leaders and typed rules
    right_to_left: bool = False  # the first column is on the right
    headings: tuple[str, ...] = ()  # the letters and digits of each header row, by which a repeated header is known


@dataclass(frozen=True, slots=True)
class Hints:
    """With none, a table is read as lines of text."""

    tables: tuple[Grid, ...] = ()
    candidates: tuple[Decided, ...] = ()  # all that was considered for a table, for `inspect`
