"""What layout hands to export: text in reading order, with its structure."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import CopiedGrid
from clearcopy.model.grids import Grid
from clearcopy.model.maths import Nodes
from clearcopy.model.passage import Doubt

# The source of a doubt about a whole formula.
FORMULA_SOURCE = "formula"


class Shift(Enum):
    NONE = auto()
    SUPER = auto()
    SUB = auto()


class Look(NamedTuple):
    bold: bool = False
    italic: bool = False
    monospaced: bool = False
    shift: Shift = Shift.NONE
    link: str = ""  # as the PDF gives it, so not to be trusted
    note: int = 0  # counts the footnotes of a whole file; set on a note's own mark and on the one in the text
    struck: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Formula:
    """In a line of text, or displayed. Two that read alike are still two."""

    text: str  # on one line, for the formats that have no maths
    body: Nodes
    number: Nodes = ()  # of a display, with its brackets
    doubt: Doubt | None = None  # about all of it
    box: Box | None = None  # around its ink


class Run(NamedTuple):
    """Characters that look alike. The end of a wrapped line is a run of its own, which has `printed`."""

    text: str
    look: Look = Look()
    doubt: Doubt | None = None  # covers the whole run; export fills in the offsets
    printed: str = ""  # stands in for `text` where line breaks are kept: "\n", or a hyphen and "\n"
    formula: Formula | None = None  # which the whole run stands for


class PageBox(NamedTuple):
    """Where a block begins."""

    page: int = 0
    box: Box = Box(0, 0, 0, 0)


class Kind(Enum):
    PARAGRAPH = auto()
    HEADING = auto()
    LIST_ITEM = auto()
    CODE = auto()
    CAPTION = auto()
    FOOTNOTE = auto()


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Verse, addresses and code keep their lines as "\\n" in the runs."""

    runs: tuple[Run, ...]
    kind: Kind = Kind.PARAGRAPH
    level: int = 1  # of a heading, or the depth of a list item
    marker: tuple[Run, ...] = ()  # a list item's bullet or number, or a footnote's mark
    right_to_left: bool = False
    start: PageBox = field(default_factory=PageBox)

    @property
    def note(self) -> int:
        return self.marker[0].look.note if self.marker else 0

    @property
    def marked_runs(self) -> tuple[Run, ...]:
        return (*self.marker, Run(" "), *self.runs) if self.marker else self.runs


class CellBlock(NamedTuple):
    row: int
    col: int
    rowspan: int
    colspan: int
    runs: tuple[Run, ...]  # its paragraphs are parted by "\n"
    spot: PageBox = PageBox()
    indent: int = 0  # the level of a row's label under the labels above it


@dataclass(frozen=True, slots=True)
class TableBlock:
    """Rows and columns count from 0, also where only a part of the table was selected."""

    cells: tuple[CellBlock, ...]  # row by row
    header_rows: int = 0
    start: PageBox = field(default_factory=PageBox)
    grid: Grid = field(default_factory=lambda: Grid(PageBox().box, ()))  # the whole table
    first_row: int = 0  # in the grid
    first_col: int = 0
    parts: tuple[CopiedGrid, ...] = ()  # one for each page, once it has been checked


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    media_type: str
    description: str  # the words that stand in it
    start: PageBox


@dataclass(frozen=True, slots=True)
class FormulaBlock:
    """A displayed formula."""

    formula: Formula
    start: PageBox
    picture: Picture | None = None  # stands for one on a scan, which has no body

    @property
    def as_paragraph(self) -> Paragraph:
        formula = self.formula
        return Paragraph(
            (Run(formula.text, doubt=formula.doubt, formula=formula if formula.body else None),), start=self.start
        )


Block = Paragraph | TableBlock | Picture | FormulaBlock
