"""A table as layout is told of it: which glyphs are in which cell."""

from dataclasses import dataclass
from typing import NamedTuple

from clearcopy.model import Box


class GridCell(NamedTuple):
    row: int
    col: int
    rowspan: int
    colspan: int
    glyphs: tuple[int, ...]  # indices into the page's glyphs; none in an empty cell


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    box: Box
    cells: tuple[GridCell, ...]  # row by row
    header_rows: int = 0
    confidence: float = 1.0
