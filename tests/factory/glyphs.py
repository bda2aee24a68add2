"""Pages of glyphs with no PDF behind them. Every letter is half an em wide and every ideograph a whole one."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable

from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Element, Glyph, Style
from clearcopy.model.page import Link, Page
from clearcopy.model.passage import Passage

PITCH = 1.2
PLAIN = Style(10)
PROSE = (
    "the ferry left the northern quay at dawn and carried mail, sheep and seven passengers over the sound, "
    "where a keeper who had watched it for thirty years wrote the hour of each crossing into a green book."
)


def line(
    text: Iterable[str], x: float = 72, y: float = 200, style: Style = PLAIN, space: float = 0.3, tracking: float = 0
) -> list[Glyph]:
    """One glyph for each item of `text`, from left to right. A space is only a gap, of `space` ems."""
    glyphs = []
    for sign in text:
        is_wide = unicodedata.east_asian_width(sign[0]) in "WF"
        advance = style.size * (space if sign == " " else 1 if is_wide else 0.5)
        if sign != " ":
            glyphs.append(Glyph(sign, Point(x, y), advance, style))
        x += advance + tracking * style.size
    return glyphs


def lines(texts: Iterable[str], x: float = 72, y: float = 200, style: Style = PLAIN) -> list[Glyph]:
    space = 0.5 if style.monospaced else 0.3
    return [g for row, text in enumerate(texts) for g in line(text, x, y + row * PITCH * style.size, style, space)]


def wrapped(text: str, letters: int = 40, x: float = 72, y: float = 200, style: Style = PLAIN) -> list[Glyph]:
    return lines(textwrap.wrap(text, letters), x, y, style)


def end_of(glyphs: list[Glyph]) -> float:
    return glyphs[-1].origin.x + glyphs[-1].advance


def tagged(glyphs: list[Glyph], position: int, role: str = "P") -> list[Glyph]:
    return [glyph._replace(tag=(Element("Document", 0), Element(role, position))) for glyph in glyphs]


def turned(glyphs: list[Glyph], angle: float) -> list[Glyph]:
    """Clockwise, around the middle of the page."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    offsets = [(glyph.origin.x - 300, glyph.origin.y - 400) for glyph in glyphs]
    return [
        glyph._replace(origin=Point(300 + x * cos - y * sin, 400 + x * sin + y * cos), angle=angle)
        for glyph, (x, y) in zip(glyphs, offsets, strict=True)
    ]


def row_by_row(glyphs: list[Glyph]) -> list[Glyph]:
    """Painted straight across the columns, as a scan is read."""
    return sorted(glyphs, key=lambda glyph: (glyph.origin.y, glyph.origin.x))


def page(glyphs: Iterable[Glyph], number: int = 1, links: Iterable[Link] = ()) -> Page:
    return Page(number, 600, 800, tuple(glyphs), links=tuple(links))


def pasted(*pages: list[Glyph], line_breaks: bool = False) -> Passage:
    layouts = [lay_out(page(glyphs, number)) for number, glyphs in enumerate(pages, 1)]
    return to_passage(flow([(layout, None) for layout in layouts]), line_breaks)
