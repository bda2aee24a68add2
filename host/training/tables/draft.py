"""A table as its author wrote it, before any typesetter."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Literal, TypeVar

T = TypeVar("T")
Align = Literal["left", "center", "right", "justify"]
Level = Literal["top", "middle", "bottom"]


class Dice(Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]


class Ruling(Enum):
    NONE = auto()
    HEADER = auto()  # under the header, and over totals
    BOOK = auto()  # also around the table and between its groups of rows
    ROWS = auto()
    COLUMNS = auto()  # as BOOK, with a rule between all columns
    GROUPS = auto()  # as BOOK, with a rule between groups of columns
    GRID = auto()


@dataclass(eq=False)
class DraftCell:
    row: int
    col: int
    text: str  # a line break is forced, and ^{...} is raised
    rowspan: int = 1
    colspan: int = 1
    align: Align | None = None  # the column's, unless given
    level: Level | None = None
    bold: bool = False
    italic: bool = False
    indent: int = 0
    turned: bool = False
    scale: float = 1  # of its type, outside TeX
    number: int = 0  # tells it from all others of its document, and becomes its colour

    @property
    def rows(self) -> range:
        return range(self.row, self.row + self.rowspan)

    @property
    def cols(self) -> range:
        return range(self.col, self.col + self.colspan)

    @property
    def colour(self) -> tuple[int, int, int]:
        return self.number >> 12, self.number >> 6 & 63, self.number & 63


@dataclass
class DraftColumn:
    align: Align
    width: float | None = None  # ems, if its text wraps
    starts_group: bool = False


@dataclass
class Draft:
    is_tex: bool  # whose authors have other habits than those of word processors
    ruling: Ruling
    columns: list[DraftColumn] = field(default_factory=list)
    cells: list[DraftCell] = field(default_factory=list)  # without the empty ones
    header_rows: int = 0
    group_starts: set[int] = field(default_factory=set)  # rows that a rule or some space may come before
    totals: set[int] = field(default_factory=set)
    shaded: set[int] = field(default_factory=set)
    typed_rows: bool = False  # the lines of a cell are typed as rows of their own

    @property
    def height(self) -> int:
        return max((cell.rows.stop for cell in self.cells), default=0)

    def places(self) -> list[list[DraftCell]]:
        """The cell at each place. Places that have none get an empty one."""
        grid = [[DraftCell(row, col, "") for col in range(len(self.columns))] for row in range(self.height)]
        for cell in self.cells:
            for row in cell.rows:
                grid[row][cell.col : cell.cols.stop] = [cell] * cell.colspan
        return grid

    def is_ruled_before_col(self, col: int) -> bool:
        if self.ruling is Ruling.GROUPS:
            return 0 < col < len(self.columns) and self.columns[col].starts_group
        return self.ruling in (Ruling.COLUMNS, Ruling.GRID)

    def is_ruled_before_row(self, row: int) -> bool:
        if self.ruling in (Ruling.NONE, Ruling.ROWS, Ruling.GRID):
            return self.ruling is not Ruling.NONE
        main = {self.header_rows, *self.totals}
        return row in (main if self.ruling is Ruling.HEADER else main | self.group_starts | {0, self.height})
