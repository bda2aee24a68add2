"""The one record that a text layer, a deciphered font and OCR all yield. It is a tuple, since a page has thousands."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from clearcopy.model.geometry import Box, Point

# A glyph whose confidence is lower than this is shown to the user as one to check.
DOUBTFUL_BELOW = 0.5
# The nominal height of a glyph above and below its baseline, in ems. Fonts' own figures are too often wrong.
ASCENT, DESCENT = 0.8, 0.2
# The texts of what a form or a contract draws.
TICKED, UNTICKED, BLANK, REDACTED = "☒", "☐", "____", "█"


class Source(StrEnum):
    """Where a glyph's text came from."""

    LAYER = "layer"
    EXTRACTOR = "extractor"
    FONT = "font"
    DECIPHERED = "deciphered"
    DRAWN = "drawn"  # the page has it as artwork: an underscore, a blank, a check box or a redaction
    OCR = "ocr"
    USER = "user"
    UNREAD = "unread"  # every way of reading it failed, so its text is not to be relied on


class Style(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False
    monospaced: bool = False
    font: int = -1  # tells the fonts of one document apart; -1 where there is none, as on a scan


class Element(NamedTuple):
    """One level of a tagged PDF's structure tree."""

    role: str  # a standard structure type, such as "P", "H1", "LI" or "TD"
    position: int  # among its siblings


TagPath = tuple[Element, ...]


class Glyph(NamedTuple):
    """One drawn character and the text that it stands for.

    The text is in logical order and may be several characters: a ligature, an ActualText span, or a whole word where
    OCR can't tell a shaped script's letters apart. A blank glyph's text is one space.
    """

    text: str
    origin: Point  # the left end of its baseline, as the glyph is read upright
    advance: float
    style: Style
    angle: float = 0.0  # of the baseline, in degrees clockwise: 90 runs down the page
    source: Source = Source.LAYER
    confidence: float = 1.0
    # The same for glyphs that look the same; empty if unknown. It hashes the raster, except in a finished page's
    # doubtful glyphs, which have their outline's key: that is what a correction is stored under.
    shape: str = ""
    tag: TagPath = ()  # from the structure tree's root; empty for untagged text
    mirrored: bool = False  # it hangs from its baseline, as a reflection does
    comment: int = 0  # counts the page's annotations; 0 for its own text
    specimen: int = -1  # tells apart the glyphs of one document's fonts; -1 where there is none
    struck: bool = False  # a line is drawn through it
    field: int = 0  # counts the page's `slots`, for what was filled into one; 0 for printed text
    moved_from: Point | None = None  # where the PDF has a value that was set on its label's line

    @property
    def box(self) -> Box:
        x, y = self.origin
        up, down = ASCENT * self.style.size, DESCENT * self.style.size
        if self.mirrored:
            up, down = down, up
        if not self.angle:
            return Box(x, y - up, x + self.advance, y + down)
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        corners = [(along, across) for along in (0, self.advance) for across in (-up, down)]
        xs = [x + along * cos - across * sin for along, across in corners]
        ys = [y + along * sin + across * cos for along, across in corners]
        return Box(min(xs), min(ys), max(xs), max(ys))


def doubtful_share(glyphs: Iterable[Glyph]) -> float:
    """Unknown glyphs are doubtful too, and blanks don't count."""
    doubts = [glyph.confidence < DOUBTFUL_BELOW for glyph in glyphs if glyph.text != " "]
    return sum(doubts) / max(len(doubts), 1)
