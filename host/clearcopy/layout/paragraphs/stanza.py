"""A paragraph, or as much of one as stands in one region."""

from dataclasses import dataclass, field
from enum import Enum, auto

from clearcopy.layout.code.lines import Indenting
from clearcopy.layout.lines.line import Line
from clearcopy.layout.order.tags import block_of
from clearcopy.model.blocks import Block, Kind
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import TagPath
from clearcopy.model.grids import Grid, GridCell


class Place(Enum):
    BODY = auto()
    HEADER = auto()
    FOOTER = auto()
    LINE_NUMBERS = auto()
    TABLE = auto()
    SIDE = auto()  # a margin note or a sidebar
    ASIDE = auto()  # text in another direction than the page's, or a comment


@dataclass(slots=True, eq=False)
class Stanza:
    """The lines of one paragraph within one region."""

    lines: list[Line]
    start: float  # the edges that its lines could reach
    end: float
    is_set_off: bool = True  # by white space from what is above it
    is_in_prose: bool = False  # whether its region has wrapped lines, which show where the margin is
    keeps_lines: bool = False
    is_as_viewed: bool = False  # layout tore its words up, so it has the viewer's order and spaces
    place: Place = Place.BODY
    kind: Kind = Kind.PARAGRAPH
    level: int = 0  # of a heading that is tagged with one, or of a list item
    label_length: int = 0  # in chars
    cell: tuple[Grid, GridCell] | None = None
    block: Block | None = None  # a hinted one, whose place it holds
    indenting: Indenting | None = None  # of a listing
    column: tuple[float, float] | None = None  # the edges of the prose above and below a listing
    tag: TagPath = field(init=False)

    def __post_init__(self) -> None:
        self.tag = tag_of(self.lines[0])

    @property
    def size(self) -> float:
        return max(self.lines, key=lambda line: len(line.chars)).size

    @property
    def box(self) -> Box:
        if self.block:
            return self.block.start.box
        chars = (char for line in self.lines for char in line.chars)
        return Box.around((char.formula and char.formula.box) or char.glyph.box for char in chars)

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


def tag_of(line: Line) -> TagPath:
    return block_of(line.chars[-1].glyph.tag)
