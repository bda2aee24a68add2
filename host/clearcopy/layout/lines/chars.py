"""Glyphs turned so that their line runs from left to right, which lets one set of rules serve every direction."""

from dataclasses import dataclass

from clearcopy.model.blocks import Formula, Shift
from clearcopy.model.glyphs import Glyph


@dataclass(slots=True, eq=False)
class Char:
    text: str
    x0: float
    x1: float
    y: float  # the baseline
    size: float
    index: int  # in the page's glyphs; -1 for a space that only a gap shows
    glyph: Glyph
    absorbed: tuple[int, ...] = ()  # accents and second impressions that became part of it
    blank_left: "Char | None" = None
    blank_right: "Char | None" = None
    shift: Shift = Shift.NONE
    is_initial: bool = False  # a dropped one
    formula: Formula | None = None  # whose glyphs it has all absorbed

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def indices(self) -> tuple[int, ...]:
        return (self.index, *self.absorbed) if self.index >= 0 else ()
