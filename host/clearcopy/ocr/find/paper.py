"""Ink told from paper, and measured."""

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey

# Pixels darker than this, on whitened paper, are ink. Above the middle grey, so that blurred hairlines count.
INK_BELOW = 165
DARK_GROUND = 140  # grey level
# A blot of fewer pixels is noise.
LEAST_BLOT_AREA = 6
# Neighbouring shades that differ by more grey levels than this are an edge, not the grain of the paper.
LEAST_EDGE = 24
LEAST_EDGE_AREA = 30  # squares of a sixth of a letter: more than a speck has


def ink_of(picture: Grey, reach: int) -> Grey:
    """1 where there is ink, dark or light. Whatever is wider than `reach` pixels is paper: a shadow or a shaded box."""
    step = max(reach // 8, 1)
    height, width = picture.shape
    coarse = cv2.resize(picture, (max(width // step, 1), max(height // step, 1)), interpolation=cv2.INTER_AREA)
    lightest = cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    ink = cv2.divide(picture, np.maximum(cv2.resize(lightest, (width, height)), 1), scale=255) < INK_BELOW
    # Dark ground shows as dark that is too broad for a stroke. Closing it takes in the letters on it.
    dark = cv2.morphologyEx((coarse < DARK_GROUND).view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 12), np.uint8))
    dark = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    dark = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((6, 12), np.uint8))
    if dark.any():
        on_dark = cv2.resize(dark, (width, height), interpolation=cv2.INTER_NEAREST) > 0
        is_light_on_dark = (picture > DARK_GROUND + 50) & on_dark
        if is_light_on_dark.sum() > 0.01 * on_dark.sum():  # or the paper is merely dim
            ink = np.where(on_dark, is_light_on_dark, ink)
    return np.asarray(ink).view(np.uint8)


def blots(ink: Grey) -> NDArray[np.int32]:
    """Left, top, width, height and area of each connected piece of ink."""
    stats = labelled(ink)[1][1:]
    return stats[stats[:, 4] >= LEAST_BLOT_AREA]


def labelled(ink: Grey) -> tuple[NDArray[np.integer], NDArray[np.int32]]:
    """Each pixel's blot, and each blot's measures. The first is the paper."""
    # Short labels are twice as fast. A new one is only ever given at the rim, or to ink with none above or to its left.
    fits = np.count_nonzero(ink[1:, 1:] > (ink[:-1, 1:] | ink[1:, :-1])) + sum(ink.shape) < 2**16 - 2
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink, ltype=cv2.CV_16U if fits else cv2.CV_32S)
    return np.asarray(labels), np.asarray(stats, np.int32)


def long_runs(ink: Grey, least_length: float) -> Grey:
    """The ink that runs level for so many pixels. Few rows have any, and every eighth column shows which."""
    length, runs = int(least_length) | 1, np.zeros_like(ink)
    coarse = cv2.erode(np.ascontiguousarray(ink[:, ::8]), np.ones((1, max(length // 8, 1)), np.uint8))
    if (rows := coarse.any(axis=1)).any():
        runs[rows] = cv2.morphologyEx(ink[rows], cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    return runs


def letter_size(pieces: NDArray[np.int32], usual: float) -> float:
    """The size of a typical letter, in pixels. `usual` is what to expect at the picture's resolution."""
    # Where letters join, a blot is a word, and only its shorter side says anything.
    sides = np.minimum(pieces[:, 2:4].max(axis=1), 1.25 * pieces[:, 2:4].min(axis=1))
    sides = np.sort(sides[(sides >= max(usual / 5, 4)) & (sides < usual * 8)])
    if not len(sides):
        return usual
    # Weighted by size, or dots and specks would outvote the letters.
    typical = float(sides[np.searchsorted(sides.cumsum(), sides.sum() * 0.4)])
    # A page of large type may well have a few lines of the usual size.
    return min(typical, float(np.sqrt(typical * usual)))


def edges_of(picture: Grey, letter_size: float) -> tuple[Grey, int]:
    """1 where the shade changes, in squares of so many pixels."""
    step = max(min(int(letter_size / 6), *picture.shape), 1)
    coarse = cv2.resize(picture, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
    edges = cv2.morphologyEx(coarse, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > LEAST_EDGE
    return np.asarray(edges).view(np.uint8), step


def inked_part(picture: Grey, letter_size: float) -> Box | None:
    """The part with any contrast in it, dark on light or light on dark. Margins needn't be searched."""
    edges, step = edges_of(picture, letter_size)
    pieces = blots(edges)
    pieces = pieces[pieces[:, 4] > LEAST_EDGE_AREA]
    if not len(pieces):
        return None
    corners = [*pieces[:, :2].min(axis=0), *(pieces[:, :2] + pieces[:, 2:4]).max(axis=0)]
    whole = Box(0, 0, *picture.shape[::-1])
    return Box(*(float(corner * step) for corner in corners)).grown(letter_size).overlap(whole)
