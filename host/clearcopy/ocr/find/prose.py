"""Finds the long lines of a clean, upright page from its blots alone, which spares the detector most of its work."""

from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.find import paper
from clearcopy.ocr.find.rotated_box import RotatedBox

# In letter sizes: the heights of a letter, the width of a few that touch, and the white within a line.
LOWEST, TALLEST, WIDEST, WIDEST_GAP = 0.6, 2.6, 8, 2.8
FEWEST_LETTERS = 10
# A letter stands on the baseline if its foot is this near, in letter sizes. So many of a line's letters must.
ON_BASELINE, STANDING = 0.15, 0.6
# On a page of prose, lines of so many letters hold such a share of all. On a receipt or a form they don't.
FULL_LINE, MOSTLY = 24, 0.6
# Letters outside the lines. With more there is a table or a figure, which the detector must see in its surroundings.
MOST_LEFT_OVER = 40
# The box that the detector draws round a line, in heights of the tall letters: its height, and its middle's.
BOX_HEIGHT, BOX_MIDDLE = 1.55, 0.38
END_MARGIN = 0.2  # of its height
WIDEST_GAP_TO_SIGN = 1.2  # letter sizes; a dot that is further off is a speck
NEXT_LINE = 2.2  # line heights, at the most, from one line to the next
STEEPEST = 0.09  # five degrees
ROOM = 4  # letter sizes of white round a part, without which the detector misjudges its height
LEAST_RULE = 5  # letter sizes


def find_prose(blots: NDArray[np.int32], letter_size: float) -> list[RotatedBox]:
    """Nothing, unless most of the page is such lines."""
    wide, tall = blots[:, 2] / letter_size, blots[:, 3] / letter_size
    letters = blots[(tall > LOWEST) & (tall < TALLEST) & (wide < WIDEST)]
    if len(letters) < 2 * FEWEST_LETTERS:
        return []
    chains = _chains(letters, letter_size)
    found = [
        (line, len(each)) for each in chains if len(each) >= FEWEST_LETTERS and (line := _line_of(each, letter_size))
    ]
    if sum(count for _, count in found if count >= FULL_LINE) < MOSTLY * len(letters):
        return []
    long = [line for line, _ in found]
    short = [line for each in chains if len(each) < FEWEST_LETTERS and (line := _short_line(each, long, letter_size))]
    free, lines = blots[(tall < TALLEST) & (wide < WIDEST)], []
    for line in long + short:
        free = free[~_lie_in(free, line)]
    for line in long + short:
        lines.append(_grown(line, free, long + short, letter_size))
        free = free[~_lie_in(free, lines[-1])]
    left_over = int((free[:, 3] > LOWEST * letter_size).sum())
    return lines if left_over <= MOST_LEFT_OVER and len(short) <= len(long) / 2 else []


class Remainder(NamedTuple):
    """What else on the page has any contrast."""

    parts: list[Box]  # headings, short lines and pictures
    straight_edges: list[Box]  # of rules, frames or shading


def remainder_of(picture: Grey, lines: list[RotatedBox], letter_size: float) -> Remainder:
    edges, step = paper.edges_of(picture, letter_size)
    for line in lines:
        corners = np.array(_with_blur(line).corners) / step
        cv2.fillConvexPoly(edges, corners.round().astype(np.int32), 0)
    reach, length = max(round(letter_size / step), 1), round(LEAST_RULE * letter_size / step)
    across, down = (
        cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones(side, np.uint8)) for side in ((1, length), (length, 1))
    )
    straight = cv2.dilate(cv2.max(across, down), np.ones((3, 3), np.uint8))
    # A word's letters may run together like a rule, so what lies close to the rest is taken back.
    near_rest = cv2.dilate(cv2.subtract(edges, straight), np.ones((reach | 1, reach | 1), np.uint8))
    pieces = paper.blots(edges & np.asarray(near_rest, np.uint8))
    near, room = np.zeros_like(edges), ROOM * reach
    for x, y, width, height, _ in pieces[pieces[:, 4] > paper.LEAST_EDGE_AREA].tolist():
        near[max(y - room, 0) : y + height + room, max(x - room, 0) : x + width + room] = 1
    whole = Box(0, 0, *picture.shape[::-1])
    parts = [
        Box(x, y, x + wide, y + tall).overlap(whole) for x, y, wide, tall, _ in (paper.blots(near) * step).tolist()
    ]
    x, y, wide, tall = (step * each for each in cv2.boundingRect(straight))
    return Remainder(_merged(parts), [Box(x, y, x + wide, y + tall)] if wide else [])


def without_lines(picture: Grey, lines: list[RotatedBox]) -> Grey:
    cleaned, shade = picture.copy(), float(np.median(picture[::8, ::8]))
    for line in lines:
        cv2.fillConvexPoly(cleaned, np.array(_with_blur(line).corners).round().astype(np.int32), shade)
    return cleaned


def _with_blur(line: RotatedBox) -> RotatedBox:
    return line._replace(height=1.15 * line.height)


def _lie_in(blots: NDArray[np.int32], line: RotatedBox) -> NDArray[np.bool_]:
    along, across = np.abs(line.offset_of(Point(*(blots[:, :2] + blots[:, 2:4] / 2).T)))
    return np.asarray((along < line.length / 2) & (across < line.height / 2))


def _grown(line: RotatedBox, free: NDArray[np.int32], lines: list[RotatedBox], letter_size: float) -> RotatedBox:
    """With the punctuation at its ends, and the few words beyond a wide space."""
    along, across = line.offset_of(Point(*(free[:, :2] + free[:, 2:4] / 2).T))
    wide, tall, margin = free[:, 2], free[:, 3], END_MARGIN * line.height
    is_near, fits = np.abs(across) < line.height / 2, np.abs(across) + tall / 2 < 0.6 * line.height
    reach = np.where(tall > LOWEST * letter_size, WIDEST_GAP, WIDEST_GAP_TO_SIGN) * letter_size
    beside = [(at.x, other.length) for other in lines if abs((at := line.offset_of(other.centre)).y) < line.height / 4]
    ends = []
    for direction in (-1, 1):
        end, starts = line.length / 2 - margin, direction * along - wide / 2
        # Whatever stands between two pieces of one line is no speck.
        goes_on = any(0 < direction * x - length / 2 - end < 2 * WIDEST_GAP * letter_size for x, length in beside)
        for index in sorted(np.flatnonzero(is_near & (direction * along > end)), key=starts.__getitem__):
            if not fits[index] and tall[index] > LOWEST * letter_size:
                break
            if fits[index] and starts[index] < end + (WIDEST_GAP * letter_size if goes_on else reach[index]):
                end = max(end, float(starts[index] + wide[index]))
        ends.append(end + margin)
    return line._replace(centre=line.at((ends[1] - ends[0]) / 2, 0), length=sum(ends))


def _merged(boxes: list[Box]) -> list[Box]:
    """So that no line is found twice."""
    merged: list[Box] = []
    for box in boxes:
        while met := [other for other in merged if other.overlap(box).area]:
            merged, box = [other for other in merged if other not in met], Box.around([box, *met])
        merged.append(box)
    return merged


def _chains(letters: NDArray[np.int32], letter_size: float) -> list[NDArray[np.int32]]:
    """Letters whose middle parts touch, once each is drawn out sideways."""
    step = max(letter_size / 8, 1)
    x, y, wide, tall = letters[:, :4].T / step
    reach = WIDEST_GAP * letter_size / step
    bands = np.column_stack([x, y + 0.3 * tall, x + wide + reach, y + 0.7 * tall + 1]).astype(int)
    canvas = np.zeros((bands[:, 3].max(), bands[:, 2].max()), np.uint8)
    for x0, y0, x1, y1 in bands.tolist():
        canvas[y0:y1, x0:x1] = 1
    labels = np.asarray(cv2.connectedComponents(canvas, connectivity=4)[1])[bands[:, 1], bands[:, 0]]
    order = labels.argsort(kind="stable")
    return np.split(letters[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _line_of(chain: NDArray[np.int32], letter_size: float) -> RotatedBox | None:
    x, top, wide, tall = chain[:, :4].T.astype(float)
    middles, feet = x + wide / 2, top + tall
    standing = np.ones(len(chain), bool)
    for _ in range(3):  # descenders pull the first fit down
        slope, start = _fit(middles[standing], feet[standing])
        below = feet - slope * middles - start
        off = np.abs(below - median(below.tolist()))
        standing = off <= max(ON_BASELINE * letter_size, median(off.tolist()))
    heights = tall - below
    high = float(np.percentile(heights, 90))
    is_one_line = heights.max() < 1.6 * high and below.max() < 0.8 * high
    if (np.abs(below) < ON_BASELINE * letter_size).mean() < STANDING or abs(slope) > STEEPEST or not is_one_line:
        return None
    return _box(chain, slope, start, high)


def _fit(x: NDArray[np.float64], y: NDArray[np.float64]) -> tuple[float, float]:
    off = x - x.mean()
    slope = float(off @ y / (off @ off or 1))
    return slope, float(y.mean() - slope * x.mean())


def _short_line(chain: NDArray[np.int32], long: list[RotatedBox], letter_size: float) -> RotatedBox | None:
    """A word or two in the type of a long line next to it, such as a list's label or a paragraph's end."""
    x, top, wide, tall = chain[:, :4].T.astype(float)
    middle = Point(float(np.mean(x + wide / 2)), float(np.mean(top + tall / 2)))
    beside = [line for line in long if abs(line.offset_of(middle).x) < line.length / 2]
    neighbour = min(beside, key=lambda line: abs(line.offset_of(middle).y), default=None)
    if not neighbour or not 0.6 < abs(neighbour.offset_of(middle).y) / neighbour.height < NEXT_LINE:
        return None
    slope, high = float(np.tan(np.radians(neighbour.angle))), neighbour.height / BOX_HEIGHT
    feet = top + tall - slope * (x + wide / 2)
    start = float(np.percentile(feet, 40, method="lower"))
    is_standing = (np.abs(feet - start) < ON_BASELINE * letter_size).mean() >= STANDING
    return _box(chain, slope, start, high) if is_standing and 0.55 < (tall - feet + start).max() / high < 1.15 else None


def _box(chain: NDArray[np.int32], slope: float, start: float, high: float) -> RotatedBox:
    """Round letters that are so high, on a baseline of that slope which starts so far down the page's left edge."""
    left, right, height = chain[:, 0].min(), (chain[:, 0] + chain[:, 2]).max(), BOX_HEIGHT * high
    centre = Point(float(left + right) / 2, float(slope * (left + right) / 2 + start - BOX_MIDDLE * high))
    return RotatedBox(
        centre, float(right - left + 2 * END_MARGIN * height), height, float(np.degrees(np.arctan(slope)))
    )
