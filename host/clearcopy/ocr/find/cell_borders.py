"""Keeps each line within its table cell: a rule or a neighbour's shading beside it would be read as a letter."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from clearcopy.model.pixels import Grey
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped

NEAR = 0.5  # line heights beyond a line, within which a border would show on its strip
INSIDE = 0.36  # line heights from its middle, within which a level stroke is an underline and no border
CLEARANCE = 2.5  # pixels of blur beside a border


def confined(line: RotatedBox, borders: Sequence[RotatedBox]) -> list[RotatedBox]:
    """The line cut into its cells, each knowing the borders round it."""
    reach = line.box.grown(NEAR * line.height)
    near = tuple(border for border in borders if _is_long_enough(border, line) and border.box.overlap(reach).area)
    cuts = sorted(line.offset_of(border.centre).x for border in near if _crosses(border, line))
    ends = [-line.length / 2, *(cut for cut in cuts if abs(cut) < line.length / 2), line.length / 2]
    return [
        line._replace(centre=line.at((start + end) / 2, 0), length=end - start, borders=near)
        for start, end in pairwise(ends)
        if end - start > line.height / 3 or len(ends) == 2
    ]


def lies_in_text(edge: RotatedBox, lines: Sequence[RotatedBox]) -> bool:
    """Light letters on a dark ground run together into what looks like a shaded box."""
    for line in lines:
        along, across = line.offset_of(edge.centre)
        longest = line.length if _is_level(edge, line) else line.height
        if abs(along) < line.length / 2 and abs(across) < 0.42 * line.height and edge.length < longest:
            return True
    return False


def blank_beyond_borders(sampled: Grey, line: RotatedBox, scale: float) -> None:
    """`sampled` is level, with the line's centre in its middle."""
    ys, xs = ((np.arange(side) - side / 2) / scale for side in sampled.shape)
    beyond = np.zeros(sampled.shape, bool)
    for border in line.borders:
        along, across = line.offset_of(border.centre)
        margin = border.height / 2 + CLEARANCE
        if _crosses(border, line):
            beyond[:, xs * np.sign(along) > abs(along) - margin] = True
        elif _is_level(border, line) and abs(across) > INSIDE * line.height:
            spanned = np.abs(xs - along) < border.length / 2 + margin
            beyond[np.ix_(ys * np.sign(across) > abs(across) - margin, spanned)] = True
    if beyond.any() and not beyond.all():
        sampled[beyond] = np.median(sampled[~beyond])


def _is_level(border: RotatedBox, line: RotatedBox) -> bool:
    return abs(wrapped(border.angle - line.angle, 180)) < 3


def _is_long_enough(border: RotatedBox, line: RotatedBox) -> bool:
    return border.length > 1.05 * line.height


def _crosses(border: RotatedBox, line: RotatedBox) -> bool:
    is_upright = abs(wrapped(border.angle - line.angle - 90, 180)) < 3
    return is_upright and abs(line.offset_of(border.centre).y) < border.length / 2 - line.height / 4
