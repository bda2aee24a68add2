"""What is to be changed on a page so that it copies rightly, and what a repair reports."""

from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

from clearcopy.model.geometry import Point


class LayerLine(NamedTuple):
    """One line of invisible text."""

    origin: Point  # the left end of its baseline
    angle: float
    size: float
    text: str  # from left to right, as viewers expect even of Arabic and Hebrew
    edges: "array[float]"  # where each character starts, and the last one ends, in points from the origin


@dataclass(frozen=True, slots=True)
class PageRepair:
    """Fonts are named by their object numbers."""

    page: int
    maps: dict[int, dict[int, str]] = field(default_factory=dict)  # for each font, the text of each code
    layer: tuple[LayerLine, ...] = ()
    silences: bool = False  # the page's own text no longer copies, since the layer holds all of it
    spared: frozenset[int] = frozenset()  # fonts that go on copying even so
    doubtful_characters: int = 0
    warnings: tuple[str, ...] = ()

    @property
    def changes_page(self) -> bool:
        return bool(self.maps or self.layer or self.silences)


@dataclass(frozen=True, slots=True)
class Repair:
    """What `Document.repair` did."""

    pages: tuple[int, ...]  # those that were changed
    doubtful_characters: int  # on those pages; a PDF has no way to mark them
    warnings: tuple[str, ...]
