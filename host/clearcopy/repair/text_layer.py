"""A page's repaired text as the lines of an invisible layer in a PDF."""

import cmath
import math
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace

from clearcopy.language.characters import RIGHT_TO_LEFT
from clearcopy.layout.lines.chars import Sign
from clearcopy.layout.lines.line import Line
from clearcopy.layout.page import Layout
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph
from clearcopy.model.repair import LayerLine
from clearcopy.selection.view_text import baseline_of

# In ems. Poppler ends a line whose baseline has drifted by half of one.
MOST_DRIFT, MOST_OFF_INK = 0.4, 0.4
# Viewers turn brackets round again as they put right-to-left text in order.
MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def layer_lines(layout: Layout, is_wanted: Callable[[Glyph], bool]) -> tuple[LayerLine, ...]:
    """In reading order."""
    lines = []
    for line in (line for stanza in layout.stanzas for line in stanza.lines):
        signs = [sign for sign in line.signs if sign.text == " " or (sign.text and is_wanted(sign.glyph))]
        if line.size > 0 and any(sign.text != " " for sign in signs):
            lines.append(_layer_line(replace(line, signs=signs)))
    return tuple(lines)


def _layer_line(line: Line) -> LayerLine:
    signs = _trimmed(
        sorted(line.signs, key=lambda sign: sign.centre) if RIGHT_TO_LEFT.search(line.text) else line.signs
    )
    left = min(sign.x0 for sign in signs if sign.text != " ")
    text, edges = "", array("f")
    for sign in signs:
        is_reversed = RIGHT_TO_LEFT.search(sign.text) or (line.right_to_left and len(sign.text) == 1)
        text += sign.text[::-1].translate(MIRRORED) if is_reversed else sign.text
        step = (sign.x1 - sign.x0) / len(sign.text)
        edges.extend(sign.x0 - left + index * step for index in range(len(sign.text)))
    edges.append(signs[-1].x1 - left)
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


def _trimmed(signs: Sequence[Sign]) -> Sequence[Sign]:
    inked = [index for index, sign in enumerate(signs) if sign.text != " "]
    return signs[inked[0] : inked[-1] + 1]
