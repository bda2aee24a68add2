"""A table as its finder sees it: which glyphs are in which cell."""

from dataclasses import dataclass
from typing import NamedTuple

from clearcopy.model.geometry import Box

# The user is asked to check a table whose confidence is lower.
DOUBTFUL_GRID = 0.5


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
    confidence: float = 1.0  # that this is a table, and that all its cells are right
    fillers: tuple[int, ...] = ()  # glyphs that are no text: dot leaders and typed rules
    right_to_left: bool = False  # the first column is on the right
    headings: tuple[str, ...] = ()  # the letters and digits of each header row, by which a repeated header is known

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < DOUBTFUL_GRID
