"""The black boxes of a scan, which may be redactions."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey

# Grey levels, of 255: of a redaction.
BLACK = 85
# Dots per inch at which black boxes are looked for.
COARSE_DPI = 100
# Points. The least side of a redaction, and the thickness below which ink is a letter's stroke or a rule.
SMALLEST_COVER, STROKE = 5.5, 2.0
# A blot is this many times as long as it is thick, or so many points long. A headline's letter is neither.
OBLONG, LONGEST_LETTER = 2.2, 110
# The share of a blot that is as thick as that if it is a redaction. White letters or a drawing leave less.
SOLID = 0.8
# The share of it that may be holes, as a worn copy has.
MOST_HOLES = 0.012
# Points that the edge of one box may waver by, or else it is two.
WAVER = 4
# Pixels of blur round a box.
FRINGE = 4


def find_black_boxes(picture: Grey, dpi: float) -> list[Box]:
    """In pixels. Those of neighbouring lines run together, and are parted again. A scanner's black edge is none."""
    step = max(round(dpi / COARSE_DPI), 1)
    scale = dpi / 72 / step
    dark = cv2.medianBlur((picture[::step, ::step] < BLACK).view(np.uint8), 3)
    solid = _opened(dark, SMALLEST_COVER * scale)
    if not solid.any():
        return []
    thick = _opened(dark, STROKE * scale)
    boxes: list[Box] = []
    short: list[Box] = []
    lettered: list[Box] = []
    for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        place = np.s_[y : y + height, x : x + width]
        if not solid[place].any() or min(x, y, dark.shape[1] - x - width, len(dark) - y - height) < 2:
            continue
        blot = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, cv2.FILLED, offset=(-x, -y)) > 0
        if solid[place][blot].mean() > SOLID and thick[place][blot].mean() > 1 - MOST_HOLES:
            is_long = width > min(OBLONG * height, LONGEST_LETTER * scale)
            (boxes if is_long else short).extend(band.moved(x, y) for band in _bands(solid[place] * blot, scale))
        elif blot.mean() > SOLID:
            lettered.append(Box(x, y, x + width, y + height))
    # An empty cell in a dark row of a table stands beside cells with white letters.
    boxes = [box for box in boxes if not any(_follows(box, cell) for cell in lettered)]
    while words := [box for box in short if any(_follows(box, other) for other in boxes)]:
        boxes, short = boxes + words, [box for box in short if box not in words]
    return [Box(*(step * edge for edge in box)) for box in boxes]


def without_boxes(picture: Grey, boxes: Sequence[Box]) -> Grey:
    """They are painted over, or the recogniser would read letters into them."""
    cleaned = picture.copy() if boxes else picture
    for box in boxes:
        x0, y0, x1, y1 = (max(round(edge), 0) for edge in box.grown(FRINGE))
        cleaned[y0:y1, x0:x1] = np.percentile(picture[max(y0 - 12, 0) : y1 + 12 : 2, max(x0 - 12, 0) : x1 + 12 : 2], 97)
    return cleaned


def _bands(blot: Grey, scale: float) -> list[Box]:
    """Cuts it where its edges step aside. What is left between two boxes on a tilted page is too low to count."""
    bands: list[Box] = []
    growing: list[Box] = []
    for y, row in enumerate(blot):
        edges = np.flatnonzero(np.diff(row, prepend=0, append=0)).reshape(-1, 2).tolist()
        grown = []
        for x0, x1 in edges:
            same = next((b for b in growing if max(abs(b.x0 - x0), abs(b.x1 - x1)) < WAVER * scale), None)
            grown.append(Box.around((same or Box(x0, y, x1, y), Box(x0, y, x1, y + 1))))
            growing = [band for band in growing if band is not same]
        bands, growing = bands + growing, grown
    return [band for band in bands + growing if band.height >= SMALLEST_COVER * scale]


def _opened(dark: MatLike, side: float) -> Grey:
    return np.asarray(cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((int(side) | 1,) * 2, np.uint8)), np.uint8)


def _follows(box: Box, other: Box) -> bool:
    """As the box over a short word follows that over the last."""
    is_level = max(abs(box.y0 - other.y0), abs(box.y1 - other.y1)) < box.height / 3
    return is_level and max(box.x0 - other.x1, other.x0 - box.x1) < box.height
