"""A page's rules as its text sees them: whole lines along it and across it, and the frames that they make."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.setting import Setting

# Points: between the ends of rules that meet, and between the heights of the pieces of one line.
MEETS, LEVEL = 1.6, 0.35
# Points between the dots or dashes of a broken line.
DASH_GAP = 3.2
# Points between the two lines of a table's double rule.
DOUBLE_RULE = 3.0


class Stroke(NamedTuple):
    """A line along the text, however many pieces it is drawn in."""

    box: Box  # upright
    pieces: list[Box]  # as the page has them


class Ruling:
    def __init__(self, setting: Setting, rules: Iterable[Box]) -> None:
        turned = [(setting.upright(rule), rule) for rule in dict.fromkeys(rules)]
        self.strokes = _joined([(box, rule) for box, rule in turned if box.width > box.height])
        self._along = np.array([stroke.box for stroke in self.strokes]).reshape(-1, 4)
        self._down = np.array([box for box, _ in turned if box.width < box.height]).reshape(-1, 4)

    def meets_upright(self, line: Box) -> bool:
        """Whether it is part of a frame or a grid."""
        x0, y0, x1, y1 = self._down.T
        near = line.grown(MEETS)
        return bool(((x0 < near.x1) & (near.x0 < x1) & (y0 < near.y1) & (near.y0 < y1)).any())

    def runs_through(self, box: Box) -> bool:
        x0, y0, x1, y1 = self._along.T
        return bool(((x0 < box.x1 + 1) & (box.x0 - 1 < x1) & (y0 < box.y1 - MEETS) & (box.y0 + MEETS < y1)).any())

    def goes_on_beside(self, frame: Box) -> bool:
        """Whether a line carries its top or its bottom on, as in a table."""
        x0, y0, x1, y1 = self._along.T
        is_level = (np.abs(y0 - frame.y0) < 2 * MEETS) | (np.abs(y1 - frame.y1) < 2 * MEETS)
        near = frame.grown(2 * MEETS)
        return bool((is_level & (x0 < near.x1) & (near.x0 < x1) & ((x0 < near.x0) | (near.x1 < x1))).any())

    def is_doubled(self, line: Box) -> bool:
        x0, y0, x1, y1 = self._along.T
        is_near = (y0 < line.y1 + DOUBLE_RULE) & (line.y0 - DOUBLE_RULE < y1)
        return bool((is_near & (np.minimum(x1, line.x1) - np.maximum(x0, line.x0) > line.width / 2)).sum() > 1)

    def parts(self, x0: float, x1: float, y: float) -> bool:
        """Whether an upright rule stands between two places on a line."""
        left, top, right, bottom = self._down.T
        return bool(((x0 < left) & (right < x1) & (top < y) & (y < bottom)).any())

    @cached_property
    def frames(self) -> list[Box]:
        """Rectangles with a line of their own at the top and at the bottom, unlike the cells of a table's row."""
        if not len(self._down) or not self.strokes:
            return []
        x0, y0, x1, y1 = self._along.T
        frames = []
        for top, _ in self.strokes:
            below = y1[(np.abs(x0 - top.x0) < MEETS) & (np.abs(x1 - top.x1) < MEETS) & (y0 > top.y1 + MEETS)]
            if len(below) and self._has_sides(frame := top._replace(y1=float(below.min()))):
                frames.append(frame)
        return frames

    def _has_sides(self, frame: Box) -> bool:
        x0, y0, x1, y1 = self._down.T
        spans = (y0 < frame.y0 + 2 * MEETS) & (y1 > frame.y1 - 2 * MEETS)
        return bool((spans & (np.abs(x0 - frame.x0) < MEETS)).any() and (spans & (np.abs(x1 - frame.x1) < MEETS)).any())


def _joined(rules: Sequence[tuple[Box, Box]]) -> list[Stroke]:
    levels: list[list[tuple[Box, Box]]] = []
    for each in sorted(rules, key=lambda each: each[0].y0 + each[0].y1):
        if levels and each[0].centre.y - levels[-1][0][0].centre.y < LEVEL:
            levels[-1].append(each)
        else:
            levels.append([each])
    strokes: list[Stroke] = []
    for level in levels:
        first, last = len(strokes), level[0][0]
        for box, rule in sorted(level):
            is_dash = max(box.width, last.width) < 2 * DASH_GAP
            if len(strokes) > first and box.x0 - strokes[-1].box.x1 < (DASH_GAP if is_dash else MEETS / 2):
                strokes[-1].pieces.append(rule)
                strokes[-1] = Stroke(Box.around((strokes[-1].box, box)), strokes[-1].pieces)
            else:
                strokes.append(Stroke(box, [rule]))
            last = box
    return strokes
