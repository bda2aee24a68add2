"""Shapes on a scan that may be check boxes, and lines that may strike words out. Only the text can tell."""

import cv2
import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.ocr.find.paper import long_runs

# Grey levels, of 255, by which a line is darker than the paper.
CONTRAST = 45
# Points. The side of a check box.
SIDES = (6.0, 24.0)
# The white on either side of a box is a word space of so many points, but within these shares of its height.
WORD_SPACE, APART = 2.6, (0.2, 0.3)
# The share of its height that is blur at its edge.
FRINGE = 0.07
# The share of its square that a shape fills. A disc fills 0.79.
FULL = 0.72
# Points: a strike's least length, which is two or three letters, and its greatest thickness.
SHORTEST_STRIKE, THICKEST_STRIKE = 13.0, 1.7
# The shares of a strike's length over which it runs free between letters, and over which letters cross it.
LEAST_FREE, LEAST_CROSSED = 0.2, 0.12


def ink_on(picture: Grey) -> Grey:
    paper = cv2.dilate(np.ascontiguousarray(picture[::8, ::8]), np.ones((5, 5), np.uint8))
    return np.asarray(cv2.subtract(cv2.resize(paper, picture.shape[::-1]), picture) > CONTRAST).view(np.uint8)


def find_small_frames(ink: Grey, dpi: float) -> list[Box]:
    """In pixels: whatever is about square or round, and of a check box's size. Many are letters."""
    least, most = (side * dpi / 72 for side in SIDES)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(least * 0.7) | 1,) * 2)
    frames = []
    for outline in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        # The sign tells a blot's outer edge from that of a hole.
        if (
            not least <= min(width, height) <= max(width, height) < 2 * most
            or -cv2.contourArea(outline, True) < FULL * least**2
        ):
            continue
        # A tick that sticks out is thinner than the box that it is in.
        shape = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, cv2.FILLED, offset=(-x, -y))
        body = cv2.morphologyEx(shape, cv2.MORPH_OPEN, disc, borderType=cv2.BORDER_CONSTANT, borderValue=0)
        left, top, wide, high = cv2.boundingRect(body)
        if least <= min(wide, high) and max(wide, high) < most and body.sum() > FULL * wide * high:
            frames.append(Box(left, top, left + wide, top + high).moved(x, y))
    return [frame for frame in frames if _stands_apart(ink, frame, WORD_SPACE * dpi / 72)]


def _stands_apart(ink: Grey, frame: Box, word_space: float) -> bool:
    """A round or square letter has its word's next letter close by. A tick may stick out at the top."""
    x0, y0, x1, y1 = map(round, frame)
    least, most = (share * frame.height for share in APART)
    rows, reach = ink[(y0 + y1) // 2 : y1], round(min(max(word_space, least), most))
    skip = round(FRINGE * frame.height)
    sides = rows[:, max(x0 - reach, 0) : max(x0 - skip, 0)], rows[:, x1 + skip : x1 + reach]
    return all(side.any(axis=1).sum() <= FRINGE * len(rows) for side in sides)


def find_crossed_lines(ink: Grey, dpi: float) -> list[Box]:
    """In pixels: thin, nearly level lines that have ink on both sides here and there. An underline has it on one."""
    scale = dpi / 72
    long = long_runs(ink, SHORTEST_STRIKE * scale)
    lines = []
    for outline in cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        own = long[y : y + height, x : x + width]
        thickness = float(own.sum()) / width
        if thickness > THICKEST_STRIKE * scale:
            continue
        middle = y + (own * np.arange(height)[:, None]).sum(axis=0) / np.maximum(own.sum(axis=0), 1)
        reach = thickness / 2 + scale * 0.6
        rows = (np.round(middle + side * reach).astype(int).clip(0, len(ink) - 1) for side in (-1, 1))
        above, below = (ink[each, np.arange(x, x + width)] > 0 for each in rows)
        if (~above & ~below).mean() > LEAST_FREE and (above & below).mean() > LEAST_CROSSED:
            lines.append(Box(x, float(middle.mean()), x + width, float(middle.mean())).grown(scale / 4))
    return lines
