"""Finds the lines of text in a picture, with PP-OCR's detector."""

from collections.abc import Iterator

import cv2
import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines import ppocr_networks
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped
from clearcopy.ocr.fingerprint import fingerprint
from clearcopy.runtime.progress import checkpoint

# The picture is scaled until a typical letter has this size, in pixels. Time goes with its square.
LETTER_SIZE = 9
# The network's memory grows with its input: a tile of this side, in pixels, takes about 150 MB.
TILE = 832
OVERLAP = 64  # pixels that neighbouring tiles share, so that each sees a line's whole height
GRID = 32  # pixels; the network's sides must be multiples of it
MOST_PIXELS = 6e6  # about five seconds' work
# The network marks a line's core. These three are the values that it was published with.
CORE_ABOVE, LINE_ABOVE, GROWTH = 0.3, 0.5, 1.6


def find_lines(picture: Grey, within: Box, letter_size: float) -> list[RotatedBox]:
    """Each line's length lies within 90 degrees of the horizontal. Which way up it is, is not known yet."""
    scale = min(LETTER_SIZE / letter_size, (MOST_PIXELS / within.area) ** 0.5, 2)
    x0, y0, x1, y1 = map(int, within)
    size = max(round((x1 - x0) * scale), 1), max(round((y1 - y0) * scale), 1)
    small = cv2.resize(picture[y0:y1, x0:x1], size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    stretch = np.array([(x1 - x0) / size[0], (y1 - y0) / size[1]])
    cores = _cores(_likelihood(np.asarray(small, np.uint8)))
    return [_grown(((core + 0.5) * stretch + (x0, y0)).astype(np.float32), 1 / scale) for core in cores]


def _likelihood(picture: Grey) -> Grey:
    """For each pixel, how likely it is to lie in a line's core, from 0 to 255."""
    height, width = picture.shape
    margin = GRID // 4
    padding = [(margin, margin + -(side + 2 * margin) % GRID) for side in picture.shape]
    padded = np.pad(picture, padding, constant_values=int(np.median(picture)))
    likelihood = np.zeros_like(padded)
    for top, bottom in _spans(padded.shape[0]):
        for left, right in _spans(padded.shape[1]):
            down, across = (OVERLAP // 2 if start else 0 for start in (top, left))
            likelihood[top + down : bottom, left + across : right] = _tile(padded[top:bottom, left:right])[
                down:, across:
            ]
    return likelihood[margin : margin + height, margin : margin + width]


def _spans(side: int) -> list[tuple[int, int]]:
    count = max(-(-(side - OVERLAP) // (TILE - OVERLAP)), 1)
    stride = -(-(side - OVERLAP) // (count * GRID)) * GRID
    return [(index * stride, min((index + 1) * stride + OVERLAP, side)) for index in range(count)]


@cached(LRUCache(maxsize=16), key=fingerprint)
def _tile(tile: Grey) -> Grey:
    checkpoint()
    return (ppocr_networks.detect(tile) * 255).astype(np.uint8)


def _cores(likelihood: Grey) -> Iterator[NDArray[np.int64]]:
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (likelihood > CORE_ABOVE * 255).view(np.uint8), None, None, None, 4
    )
    for label in range(1, count):
        x, y, width, height, area = stats[label]
        inside = labels[y : y + height, x : x + width] == label
        if area >= 6 and likelihood[y : y + height, x : x + width][inside].mean() > LINE_ABOVE * 255:
            yield np.argwhere(inside)[:, ::-1] + (x, y)


def _grown(core: NDArray[np.float32], pixel: float) -> RotatedBox:
    """The line round a core, whose points are `pixel` apart."""
    (x, y), sides, angle = cv2.minAreaRect(core)
    length, height = max(sides) + pixel, min(sides) + pixel
    if sides[0] < sides[1]:
        angle += 90
    if length > 6 * height:  # a fit through all points is steadier than the rectangle's edge
        across, down, x_mean, y_mean = cv2.fitLine(core, cv2.DIST_L2, 0, 0.01, 0.01).ravel()
        angle = float(np.degrees(np.arctan2(down, across)))
        axis = RotatedBox(Point(float(x_mean), float(y_mean)), length, height, angle)
        x, y = axis.at(axis.offset_of(Point(x, y)).x, 0)
        height = (height + len(core) * pixel**2 / length) / 2
    growth = GROWTH * length * height / (length + height)
    return RotatedBox(Point(x, y), length + growth, height + growth, wrapped(angle, 180))
