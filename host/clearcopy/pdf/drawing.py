"""What a page paints, before anything is believed or recovered. Both engines give these records."""

import cmath
import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import ASCENT, Glyph, Style
from clearcopy.model.page import Link
from clearcopy.model.pixels import Grey

# Pixels to the em in a glyph's picture: enough to tell a Vietnamese hook from a tilde.
EM_PIXELS = 64
# Ems above the baseline that a text font's tall glyphs reach.
TALL_GLYPH = 0.72


class FontGlyph(NamedTuple):
    """One glyph of one font, wherever it is drawn, with the text that the PDF claims for it."""

    font: int
    glyph_id: int
    code: int  # the character code, or the CID in a composite font
    claim: str  # empty where the PDF makes none


class Mark(NamedTuple):
    """A glyph of a font, drawn somewhere."""

    font_glyph: FontGlyph
    glyph: Glyph
    painted: bool = True  # false in an OCR layer, which is invisible or lies under its scan
    span: int = -1  # into Drawing.actual_texts


class Ink(NamedTuple):
    """A glyph's upright picture at EM_PIXELS, cropped. 255 is full ink."""

    pixels: Grey
    left: int  # pixels right of the origin
    top: int  # pixels above the baseline

    def box_around_origin(self, glyph: Glyph) -> Box:
        """Where this ink lies when it is drawn as that glyph, counted from its origin.

        It takes in some paper, or a solid l would pass for a flat place that hides a letter.
        """
        scale = glyph.style.size / EM_PIXELS
        height, width = self.pixels.shape
        foot = complex(self.left, ASCENT * height - self.top) * cmath.rect(scale, math.radians(glyph.angle))
        inked = Glyph("", Point(foot.real, foot.imag), width * scale, Style(height * scale), glyph.angle)
        return inked.box.grown(max(height, width) * scale / 4)


class Outline(NamedTuple):
    """A filled shape as small as a letter, or a line of letters."""

    box: Box
    number: int  # the same wherever the document draws this shape; negative if unknown
    plain: bool  # a rectangle: an l or a hyphen among letters, but no sign of text by itself


class FontFacts(NamedTuple):
    name: str
    embedded: bool
    type3: bool = False
    # Type 3 glyphs whose stated size means nothing, as bitmaps from dvips and Ghostscript are.
    is_sizeless: bool = False
    is_loose: bool = False  # nor have they a width or a baseline: each is a picture, put in its place


class Cover(NamedTuple):
    """A plain box that hides text, or a black one that may stand where text was taken out."""

    box: Box
    lines: tuple[Glyph, ...] = ()  # a redaction's sign in the place of each line that it hides
    label: str = ""  # what is written on it, such as the exemption that is claimed


class FieldKind(Enum):
    TEXT = auto()
    COMB = auto()  # text with a box for each character
    UNTICKED = auto()
    TICKED = auto()
    BUTTON = auto()


class FormField(NamedTuple):
    box: Box
    kind: FieldKind


@dataclass(frozen=True, slots=True)
class Drawing:
    number: int
    width: float
    height: float
    marks: list[Mark]
    actual_texts: list[str] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    fills: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    outlines: list[Outline] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    bars: list[Box] = field(default_factory=list)  # level strokes as short as an underscore
    has_ink: bool = True  # whether `PdfFile.ink` can draw these glyphs
    hidden_fonts: frozenset[int] = frozenset()  # those in which the page also has text that it hides
    covers: list[Cover] = field(default_factory=list)
    fields: list[FormField] = field(default_factory=list)  # as `Glyph.field` counts them
    small_shapes: list[Box] = field(default_factory=list)  # artwork and annotations of the size of a check box
    strike_outs: list[Box] = field(default_factory=list)  # the stretches of text that annotations strike out
    pen_lines: list[Box] = field(default_factory=list)  # straight lines that were drawn as comments
    dotted_lines: list[Box] = field(default_factory=list)  # level ones that are drawn dot by dot
    stamps: list[Glyph] = field(default_factory=list)  # the words of those that have no text
