"""Tables as the user gets them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from clearcopy.errors import MissingExtraError
from clearcopy.model.geometry import Box
from clearcopy.model.grids import DOUBTFUL_GRID
from clearcopy.model.passage import Doubt

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, slots=True)
class Cell:
    """Rows and columns count from 0. `text` is as the page shows it, and the doubts' offsets are into it."""

    row: int
    col: int
    rowspan: int
    colspan: int
    text: str
    page: int
    box: Box
    doubts: tuple[Doubt, ...] = ()
    indent: int = 0  # the level of a row's label


@dataclass(frozen=True, slots=True)
class Table:
    """`page` and `box` say where it starts. In `csv` and `html`, no cell can run as a formula."""

    page: int
    box: Box
    confidence: float  # that this is a table and its grid is right, from 0 to 1
    cells: tuple[Cell, ...] = field(repr=False)  # row by row, with the empty ones
    header_rows: int
    csv: str = field(repr=False)
    html: str = field(repr=False)
    markdown: str = field(repr=False)
    columns: tuple[float, ...] = field(default=(), repr=False)  # the lines between them, as `tables` takes them

    @property
    def doubtful(self) -> bool:
        """Whether its rows and columns should be compared with the page."""
        return self.confidence < DOUBTFUL_GRID

    @property
    def rows(self) -> list[list[str]]:
        """A spanning cell's text is in its first place, and its other places are empty."""
        return rows_of(self.cells)

    def to_pandas(self) -> "pandas.DataFrame":
        """The body as text, with the header as the columns' names: a MultiIndex if it has several rows."""
        try:
            import pandas
        except ImportError:
            raise MissingExtraError("to_pandas() needs pandas: pip install pandas") from None
        rows = self.rows
        header = rows[: self.header_rows]
        for cell in self.cells:
            if cell.row < self.header_rows:
                header[cell.row][cell.col : cell.col + cell.colspan] = [cell.text] * cell.colspan
        names = pandas.MultiIndex.from_arrays(header) if len(header) > 1 else header[0] if header else None
        return pandas.DataFrame(rows[self.header_rows :], columns=names)


class Tables(list[Table]):
    """A list of tables. `warnings` names what could not be read on their pages."""

    def __init__(self, tables: Iterable[Table] = (), warnings: Iterable[str] = ()) -> None:
        super().__init__(tables)
        self.warnings = tuple(warnings)


def rows_of(cells: Sequence[Cell]) -> list[list[str]]:
    width, height = max(cell.col + cell.colspan for cell in cells), max(cell.row + cell.rowspan for cell in cells)
    rows = [[""] * width for _ in range(height)]
    for cell in cells:
        rows[cell.row][cell.col] = cell.text
    return rows
