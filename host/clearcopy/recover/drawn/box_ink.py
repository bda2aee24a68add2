"""Looks at a small shape in the page's picture, and tells whether it is a check box, and a ticked one."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.pixels import Grey

Inked = NDArray[np.bool_]

# Grey levels, of 255, by which an outline differs from the paper, and a mark from what is around it.
# The third is for a clean picture, where the tick of a greyed box is faint.
OUTLINE_CONTRAST, MARK_CONTRAST, PALE_MARK = 30, 70, 18
# Shares of the box's side: the band that its outline lies in, and the margin that is no part of its inside.
BAND, MARGIN = 0.14, 0.22
# The share of its side that a corner may have cut off. A circle loses 0.29.
CORNER = 0.2
# The share of an outline that must be there.
CLOSED = 0.93
# Shares of the inside: less ink than the first is dirt, and less than the second may be.
SPECK, FAINT = 0.025, 0.07
# More changes than this between ink and paper, on an average line through the inside, are hatching.
HATCHED = 4.2
LEAST_PIXELS = 10


class Filling(Enum):
    EMPTY = auto()
    TICK = auto()  # a tick, a cross or a dot
    OTHER = auto()  # a scribble, or an icon
    SOLID = auto()  # one shade or a pattern, as in a chart's key


class SeenBox(NamedTuple):
    box: Box
    filling: Filling
    is_round: bool = False
    is_sure: bool = True
    is_scanned: bool = False
    shade: float = 255  # of its inside


def look_at(picture: Grey, corner: Point, scale: float, box: Box) -> SeenBox | None:
    """`corner` is the picture's on the page, and `scale` its pixels to the point. None unless it is a closed shape."""
    x0, y0, x1, y1 = (round((edge - start) * scale) for edge, start in zip(box, corner * 2, strict=True))
    pixels = picture[max(y0 - 1, 0) : max(y1 + 1, 0), max(x0 - 1, 0) : max(x1 + 1, 0)].astype(np.int16)
    if min(pixels.shape) < LEAST_PIXELS:
        return None
    paper = np.percentile(picture[max(y0 - 4, 0) : y1 + 4, max(x0 - 4, 0) : x1 + 4], 90)
    ink = pixels < paper - max(OUTLINE_CONTRAST, (paper - pixels.min()) / 4 if _is_grainy(pixels) else 0)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if min(len(rows), len(columns)) < (1 - MARGIN) * min(ink.shape):
        return None
    inked = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    pixels, ink = pixels[inked], ink[inked]
    is_round = not _has_corners(ink)
    if not (_is_ring(ink) if is_round else _is_square(ink)):
        return None
    filling, is_sure = _filling(pixels, float(paper), is_round)
    return SeenBox(box, filling, is_round, is_sure, shade=float(np.median(pixels)))


def _is_grainy(pixels: NDArray[np.int16]) -> bool:
    return bool((np.diff(pixels) != 0).mean() > 0.7)


def _has_corners(ink: Inked) -> bool:
    """Rounded ones count. A circle's ink stays further from them."""
    reach = round(CORNER * min(ink.shape))
    corner = np.add.outer(np.arange(reach), np.arange(reach)) < reach
    return sum(bool((np.rot90(ink, turn)[:reach, :reach] & corner).any()) for turn in range(4)) >= 3


def _is_square(ink: Inked) -> bool:
    band = max(round(BAND * min(ink.shape)), 2)
    return all(np.rot90(ink, turn)[:band, band:-band].any(axis=0).mean() >= CLOSED for turn in range(4))


def _is_ring(ink: Inked) -> bool:
    height, width = ink.shape
    places = np.outer(np.exp(2j * np.pi * np.arange(48) / 48), np.linspace(1 - 2 * BAND, 1, 8))
    rows, columns = ((height - 1) / 2 * (1 + places.imag)).round(), ((width - 1) / 2 * (1 + places.real)).round()
    closed = ink[rows.astype(int), columns.astype(int)].any(axis=1).mean()
    return bool(abs(width - height) < BAND * height and closed > CLOSED)


def _filling(pixels: NDArray[np.int16], paper: float, is_round: bool) -> tuple[Filling, bool]:
    margin = round(MARGIN * min(pixels.shape) * (1.1 if is_round else 1))
    inside = pixels[margin:-margin, margin:-margin]
    middle = pixels[len(pixels) // 2] < paper - MARK_CONTRAST
    half = len(middle) // 2
    # A dot or a small square has paper between it and the outline, on both sides.
    if middle[half] and all(_changes(side) >= 2 for side in (middle[half:], middle[half::-1])):
        core = inside[len(inside) // 4 : -(len(inside) // 4), len(inside) // 4 : -(len(inside) // 4)]
        if (core < paper - MARK_CONTRAST).mean() > CLOSED:
            return Filling.TICK, True
    lightest = np.percentile(inside, 95)
    mark = inside < lightest - (MARK_CONTRAST if _is_grainy(pixels) else max(np.ptp(inside) / 3, PALE_MARK))
    if mark.mean() < SPECK:
        is_tinted = lightest > paper - MARK_CONTRAST and lightest > pixels.min() + OUTLINE_CONTRAST / 2
        return Filling.EMPTY if is_tinted else Filling.SOLID, True
    if max(_changes(mark) / len(mark), _changes(mark.T) / len(mark.T)) > HATCHED:
        return Filling.SOLID, True
    # Browsers draw a white tick on a coloured box.
    is_tick = any(_is_cross(each) or _is_tick(each) for each in (mark, ~mark) if SPECK < each.mean() < 0.65)
    return Filling.TICK if is_tick else Filling.OTHER, is_tick or bool(mark.mean() > FAINT)


def _changes(ink: Inked) -> int:
    return int((ink[..., 1:] != ink[..., :-1]).sum())


def _is_cross(mark: Inked) -> bool:
    rows, columns = np.nonzero(mark)
    y, x = ((each - each.min()) / max(np.ptp(each), 1) - 0.5 for each in (rows, columns))
    corners = {(bool(a > 0), bool(b > 0)) for a, b in zip(x, y, strict=True) if min(abs(a), abs(b)) > 0.3}
    return len(corners) == 4 and (np.abs(np.abs(x) - np.abs(y)) < 0.3).mean() > CLOSED and np.hypot(x, y).min() < 0.1


def _is_tick(mark: Inked) -> bool:
    """One stroke that dips on the left and rises to the right."""
    columns = mark[:, mark.any(axis=0)]
    heights = (columns * np.arange(len(mark))[:, None]).sum(axis=0) / columns.sum(axis=0)
    is_one_stroke = _changes(np.pad(columns.T, ((0, 0), (1, 1)))) < 2.3 * len(heights)
    lowest = int(heights.argmax())
    return is_one_stroke and lowest < 0.6 * len(heights) and heights[lowest] - heights[-1] > 0.4 * len(mark)
