"""Compares a screenshot with our own drawings, which come from another engine and never match it exactly."""

from collections.abc import Iterator
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey

T = TypeVar("T")
Levels = NDArray[np.float32]

# Pixels of blur that hide how engines smooth and hint letters, and still leave a 6 unlike an 8.
GRAIN = 1.2
# Two drawings are compared with the screen only where they differ by this share of their greatest difference.
TELLING = 0.5
# Pixels of a thumbnail's sides, where the screen shows a shadow.
SHEET_EDGE = 5
# Steps of aligning a drawing, which starts within a pixel of its place.
ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-5)


def detail(picture: Grey) -> Levels:
    """The picture without its finest grain, and without broad tints such as a selection's."""
    levels = picture.astype(np.float32)
    return np.asarray(cv2.GaussianBlur(levels, (0, 0), GRAIN) - cv2.GaussianBlur(levels, (0, 0), 4 * GRAIN), np.float32)


def word_pattern(thumbnail: Grey) -> Levels:
    """What changes along a thumbnail's lines. The stripes of the lines themselves are alike on every page."""
    levels = thumbnail.astype(np.float32)
    fine, broad = (cv2.GaussianBlur(levels, (0, 0), sigmaX=across, sigmaY=1) for across in (0.8, 2.5))
    pattern = np.asarray(fine - broad, np.float32)
    pattern[:, :SHEET_EDGE] = pattern[:, -SHEET_EDGE:] = 0
    return pattern


def correlation(one: Levels, other: Levels) -> float:
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other) + 1))


def nearest(seen: Levels, drawings: Iterator[tuple[T, Levels]]) -> T:
    """Which of several like drawings the screen shows. Over a whole picture, one digit is lost in the noise."""
    best, best_drawing = next(drawings)
    for number, (rival, drawing) in enumerate(drawings):
        best_drawing = best_drawing if number else _aligned(best_drawing, seen)
        drawing = _aligned(drawing, seen)
        difference = cv2.GaussianBlur(np.square(best_drawing - drawing), (0, 0), 2 * GRAIN)
        telling = difference >= TELLING * difference.max()
        if np.linalg.norm((seen - drawing)[telling]) < np.linalg.norm((seen - best_drawing)[telling]):
            best, best_drawing = rival, drawing
    return best


def _aligned(drawing: Levels, seen: Levels) -> Levels:
    try:
        _, matrix = cv2.findTransformECC(seen, drawing, np.eye(2, 3, dtype=np.float32), cv2.MOTION_AFFINE, ALIGNING)
    except cv2.error:  # they have too little in common
        return drawing
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    moved = cv2.warpAffine(drawing, matrix, drawing.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(moved, np.float32)
