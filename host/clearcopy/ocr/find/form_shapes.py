"""The black boxes of redactions, and the small squares and rings that may be check boxes."""

from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey

# Grey levels, of 255: of a redaction, and by how much a box's outline is darker than the paper.
BLACK, OUTLINE_CONTRAST = 85, 45
# Dots per inch at which black boxes are looked for.
COARSE_DPI = 100
# Points. The least width and height of a redaction, and the thickness below which ink is a letter's stroke or a rule.
SMALLEST_COVER, STROKE = (14, 6), 2.0
# The share of a blot that is as thick as that if it is a redaction. White letters or a drawing leave less.
SOLID = 0.8
# The share of it that may be holes, as a worn copy has.
MOST_HOLES = 0.012
# Points that the edge of one box may waver by, or else it is two.
WAVER = 4
# Points. The side of a check box.
SIDES = (6.0, 24.0)


def find_black_boxes(picture: Grey, dpi: float) -> list[Box]:
    """In pixels. Those of neighbouring lines run together, and are parted again. A scanner's black edge is none."""
    step = max(round(dpi / COARSE_DPI), 1)
    scale = dpi / 72 / step
    dark = (picture[::step, ::step] < BLACK).view(np.uint8)
    kernel = np.ones([_odd(side * scale) for side in SMALLEST_COVER[::-1]], np.uint8)
    solid = cv2.morphologyEx(cv2.medianBlur(dark, 3), cv2.MORPH_OPEN, kernel)
    if not solid.any():
        return []
    thick = cv2.morphologyEx(cv2.medianBlur(dark, 3), cv2.MORPH_OPEN, np.ones((_odd(STROKE * scale),) * 2, np.uint8))
    boxes = []
    for outline in cv2.findContours(thick, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        place = np.s_[y : y + height, x : x + width]
        if not solid[place].any() or min(x, y, dark.shape[1] - x - width, len(dark) - y - height) < 2:
            continue
        blot = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, cv2.FILLED, offset=(-x, -y)) > 0
        if solid[place][blot].mean() > SOLID and thick[place][blot].mean() > 1 - MOST_HOLES:
            bands = _bands(np.asarray(solid[place] * blot, np.uint8), scale)
            boxes += [Box(*(step * edge for edge in band.moved(x, y))) for band in bands]
    return boxes


def without_boxes(picture: Grey, boxes: Sequence[Box]) -> Grey:
    """They are painted over, or the recogniser would read letters into them."""
    cleaned = picture.copy() if boxes else picture
    for box in boxes:
        x0, y0, x1, y1 = (max(round(edge), 0) for edge in box.grown(3))
        cleaned[y0:y1, x0:x1] = np.percentile(picture[max(y0 - 12, 0) : y1 + 12 : 2, max(x0 - 12, 0) : x1 + 12 : 2], 97)
    return cleaned


def find_small_frames(picture: Grey, dpi: float) -> list[Box]:
    """In pixels: whatever is about square, hollow, and of a check box's size. Many are letters."""
    least, most = (side * dpi / 72 for side in SIDES)
    coarse = cv2.dilate(np.ascontiguousarray(picture[::8, ::8]), np.ones((5, 5), np.uint8))
    ink = np.asarray(cv2.subtract(cv2.resize(coarse, picture.shape[::-1]), picture) > OUTLINE_CONTRAST).view(np.uint8)
    frames = []
    for outline in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if not least <= min(width, height) <= max(width, height) < 2 * most or cv2.contourArea(outline, True) > 0:
            continue
        # A tick that sticks out is thinner than the box that it is in.
        shape = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, cv2.FILLED, offset=(-x, -y))
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_odd(least * 0.7),) * 2)
        body = cv2.morphologyEx(shape, cv2.MORPH_OPEN, disc, borderType=cv2.BORDER_CONSTANT, borderValue=0)
        left, top, wide, high = cv2.boundingRect(body)
        if least <= min(wide, high) and max(wide, high) < most and body.sum() > 0.72 * wide * high:
            frames.append(Box(left, top, left + wide, top + high).moved(x, y))
    return frames


def _bands(blot: Grey, scale: float) -> list[Box]:
    """Cuts it where its edges step aside. What is left between two boxes on a tilted page is too low to count."""
    bands: list[Box] = []
    growing: list[Box] = []
    for y, row in enumerate(blot):
        edges = np.flatnonzero(np.diff(row, prepend=0, append=0)).reshape(-1, 2).tolist()
        grown = []
        for x0, x1 in edges:
            same = next((b for b in growing if max(abs(b.x0 - x0), abs(b.x1 - x1)) < WAVER * scale), None)
            grown.append(Box(x0, same.y0 if same else y, x1, y + 1))
            growing = [band for band in growing if band is not same]
        bands, growing = bands + growing, grown
    return [band for band in bands + growing if band.height >= SMALLEST_COVER[1] * scale * 0.8]


def _odd(pixels: float) -> int:
    return int(pixels) | 1
