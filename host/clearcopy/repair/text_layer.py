"""A page's recovered text as the lines of an invisible layer in a PDF."""

import cmath
import math
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace

from clearcopy.language.characters import MIRRORED, RIGHT_TO_LEFT
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.line import Line
from clearcopy.layout.page import Layout
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph
from clearcopy.model.repair import LayerLine
from clearcopy.selection.view_text import baseline_of

# In ems. Poppler ends a line whose baseline has drifted by half of one.
MOST_DRIFT, MOST_OFF_INK = 0.4, 0.4


def layer_lines(layout: Layout, is_wanted: Callable[[Glyph], bool]) -> tuple[LayerLine, ...]:
    """In reading order."""
    lines = []
    for line in (line for stanza in layout.stanzas for line in stanza.lines):
        chars = [char for char in line.chars if char.text == " " or (char.text and is_wanted(char.glyph))]
        if line.size > 0 and any(char.text != " " for char in chars):
            lines.append(_layer_line(replace(line, chars=chars)))
    return tuple(lines)


def _layer_line(line: Line) -> LayerLine:
    chars = _trimmed(
        sorted(line.chars, key=lambda char: char.centre) if RIGHT_TO_LEFT.search(line.text) else line.chars
    )
    left = min(char.x0 for char in chars if char.text != " ")
    text, edges = "", array("f")
    for char in chars:
        # Viewers turn brackets round again as they put right-to-left text in order.
        is_reversed = RIGHT_TO_LEFT.search(char.text) or (line.right_to_left and len(char.text) == 1)
        text += char.text[::-1].translate(MIRRORED) if is_reversed else char.text
        step = (char.x1 - char.x0) / len(char.text)
        edges.extend(char.x0 - left + index * step for index in range(len(char.text)))
    edges.append(chars[-1].x1 - left)
    return _levelled(LayerLine(*baseline_of(line), line.size, text, edges))


def _levelled(line: LayerLine) -> LayerLine:
    """A line of a tilted scan, turned about its middle until Poppler takes it for one line, if it stays on its ink."""
    tilt, length = math.radians((line.angle + 45) % 90 - 45), max(line.edges[-1], line.size)
    excess = abs(tilt) - MOST_DRIFT * line.size / length
    if not 0 < excess * length / 2 < MOST_OFF_INK * line.size:
        return line
    before = math.radians(line.angle)
    after = before - math.copysign(excess, tilt)
    origin = complex(*line.origin) + cmath.rect(length / 2, before) - cmath.rect(length / 2, after)
    return line._replace(origin=Point(origin.real, origin.imag), angle=math.degrees(after))


def _trimmed(chars: Sequence[Char]) -> Sequence[Char]:
    inked = [index for index, char in enumerate(chars) if char.text != " "]
    return chars[inked[0] : inked[-1] + 1]
