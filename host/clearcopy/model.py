"""The records that the stages pass to each other.

Lengths are points. The origin is the top left corner of the page as a viewer shows it (cropped and turned), and y grows
downwards. Glyphs are named tuples because a page makes thousands of them.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

# A glyph whose confidence is lower than this is shown to the user as one to check.
DOUBTFUL_BELOW = 0.5
# The nominal height of a glyph above and below its baseline, in ems. Fonts' own figures are too often wrong.
ASCENT, DESCENT = 0.8, 0.2


class Point(NamedTuple):
    x: float
    y: float

    @property
    def spot(self) -> tuple[int, int]:
        """To the half point, at which two engines agree on a glyph's origin."""
        return round(self.x * 2), round(self.y * 2)


class Box(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def around(boxes: Iterable["Box"]) -> "Box":
        x0, y0, x1, y1 = zip(*boxes, strict=True)
        return Box(min(x0), min(y0), max(x1), max(y1))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.height, 0)

    @property
    def centre(self) -> Point:
        return Point((self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2)

    def holds(self, point: Point) -> bool:
        return self.x0 <= point.x <= self.x1 and self.y0 <= point.y <= self.y1

    def grown(self, margin: float) -> "Box":
        return Box(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def overlap(self, other: "Box") -> "Box":
        """The part in both boxes, which has no area if they are apart."""
        return Box(max(self.x0, other.x0), max(self.y0, other.y0), min(self.x1, other.x1), min(self.y1, other.y1))


class Source(StrEnum):
    """Where a glyph's text came from."""

    LAYER = "layer"
    EXTRACTOR = "extractor"
    FONT = "font"
    DECIPHERED = "deciphered"
    DRAWN = "drawn"  # an underscore that the page has as a rule
    OCR = "ocr"
    USER = "user"
    UNREAD = "unread"  # every way of reading it failed, so its text is not to be relied on


class Ocr(StrEnum):
    """When a page's picture is read."""

    AUTO = "auto"
    ALWAYS = "always"
    NEVER = "never"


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


class Glyph(NamedTuple):
    """One drawn sign and the text that it stands for.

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
    shape: str = ""  # the same wherever this outline is drawn, in any document; empty if unknown
    tag: tuple[Element, ...] = ()  # from the structure tree's root; empty for untagged text
    mirrored: bool = False  # it hangs from its baseline, as a reflection does
    comment: int = 0  # counts the page's annotations; 0 for its own text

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


class Link(NamedTuple):
    box: Box
    address: str


@dataclass(frozen=True, slots=True)
class Page:
    """What a page shows, after repair."""

    number: int  # from 1
    width: float
    height: float
    glyphs: tuple[Glyph, ...]  # visible ones only, in the order they are painted or recognised
    rules: tuple[Box, ...] = ()  # horizontal and vertical lines
    fills: tuple[Box, ...] = ()  # shaded rectangles
    pictures: tuple[Box, ...] = ()
    links: tuple[Link, ...] = ()
    warnings: tuple[str, ...] = ()  # the OCR data that reading it lacked, and how to get it
    cautions: tuple[str, ...] = ()  # other reasons why some of it is missing
