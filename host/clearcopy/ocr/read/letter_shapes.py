"""A line's ink as shapes that can be compared: each piece by itself, and each few that may be one broken letter."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.read.alignment import columns_of

SIDE = 12  # samples across and down a shape
BLUR = 2  # pixels of the strip
# What a difference in width, in height and in the height above the baseline counts, against one in outline.
BY_WIDTH, BY_HEIGHT, BY_PLACE = 0.8, 1.6, 1.2
FEATURES = SIDE * SIDE + 3
# In strip heights: the widest crack in a letter, the widest letter, and the least white between words.
CRACK, WIDEST_LETTER, WORD_GAP = 0.09, 0.9, 0.17
MOST_PIECES = 3
# Shares of a line's usual space: from the first a gap is a space, and below the second it is none.
A_SPACE, NO_SPACE = 0.6, 0.5

InkRun = tuple[int, int]  # the first column of ink, and the one after the last


class LetterShapes(NamedTuple):
    runs: dict[InkRun, int]  # each with its place among the boxes and rows
    boxes: list[Box]
    rows: NDArray[np.float32]  # the blurred ink at a standard size, then its true size and its place
    words: list[InkRun]  # without those that hold a gap which may be a space


def shapes_on(strip: Strip) -> LetterShapes:
    columns, height = columns_of(strip), len(strip.picture)
    runs = {}
    for start, box in enumerate(columns):
        runs[start, start + 1] = box
        for end, column in enumerate(columns[start + 1 : start + MOST_PIECES], start + 2):
            if column.x0 - box.x1 > CRACK * height or column.x1 - box.x0 > WIDEST_LETTER * height:
                break
            runs[start, end] = box = Box.around([box, column])
    # A page curls, so the baseline is taken from each shape's neighbours.
    feet = np.pad([column.y1 for column in columns], 7, "symmetric")
    baseline = np.median(np.lib.stride_tricks.sliding_window_view(feet, 15), axis=1)
    boxes = list(runs.values())
    rows = _rows(strip, boxes, baseline[[start for start, _ in runs]])
    return LetterShapes({run: index for index, run in enumerate(runs)}, boxes, rows, list(_words(columns, height)))


def _rows(strip: Strip, boxes: list[Box], baseline: NDArray[np.float64]) -> NDArray[np.float32]:
    x0, y0, x1, y1 = np.array(boxes, np.float32).T[:, :, np.newaxis]
    height = len(strip.picture)
    tall = np.maximum(y1 - y0, height / 4) + 4
    wide = np.maximum(x1 - x0 + 4, 0.6 * tall)
    steps = np.linspace(-0.5, 0.5, SIDE, dtype=np.float32)
    xs = np.tile((x0 + x1 - 1) / 2 + wide * steps, SIDE)
    ys = np.repeat((y0 + y1 - 1) / 2 + tall * steps, SIDE, axis=1)
    blurred = cv2.GaussianBlur(255 - strip.picture, (0, 0), BLUR)
    ink = cv2.remap(blurred, xs, ys, cv2.INTER_LINEAR).astype(np.float32) * ((xs > x0 - 2.5) & (xs < x1 + 1.5))
    ink /= np.maximum(np.linalg.norm(ink, axis=1, keepdims=True), 1)
    place = (y1 - baseline[:, np.newaxis]) / height
    sizes = [np.log((side + height / 4) / strip.scale) for side in (x1 - x0, y1 - y0)]
    return np.hstack([ink, BY_WIDTH * sizes[0], BY_HEIGHT * sizes[1], BY_PLACE * place]).astype(np.float32)


def _words(columns: list[Box], height: float) -> Iterator[InkRun]:
    gaps = np.array([right.x0 - left.x1 for left, right in pairwise(columns)]) / height
    spaces = gaps[gaps > WORD_GAP]
    if not 0 < len(spaces) < len(gaps) / 2:
        return
    usual = float(np.median(spaces))
    starts = np.flatnonzero(gaps > max(WORD_GAP, A_SPACE * usual)) + 1
    for start, end in pairwise([0, *starts.tolist(), len(columns)]):
        if gaps[start : end - 1].max(initial=0) < NO_SPACE * usual:
            yield start, end
