"""Text as the user gets it."""

from dataclasses import dataclass, field
from typing import Literal

from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import CopiedGrid

AsideKind = Literal["footnote", "running-head", "figure", "table"]


@dataclass(frozen=True, slots=True)
class Doubt:
    """`text[start:end]` may be wrong. It is drawn in `box`, in points from the top left corner of `page`."""

    start: int
    end: int
    page: int
    box: Box
    source: str
    confidence: float
    shape: str = ""  # names its glyph's outline, in any document; empty if it has none
    note: str = ""  # the warning that points at it, if a table's sum does
    latex: str = ""  # if it is about a formula
    mathml: str = ""


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Something that a selection of running text passed over on its way to the next page or column."""

    kind: AsideKind
    text: str


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a document. `html` and `markdown` hold the same words as `text`, with their styles."""

    text: str
    doubts: tuple[Doubt, ...] = ()
    html: str = ""
    markdown: str = ""
    warnings: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    grids: tuple[CopiedGrid, ...] = field(default=(), repr=False)  # for the browser, which lets the user mend them
    latex: str = ""  # the plain text, with its formulas in LaTeX

    def __str__(self) -> str:
        return self.text
