"""Describes a glyph's ink by the directions of its edges, whatever its size."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import Ink

Vectors = NDArray[np.float32]

DIRECTIONS = 8
# The side in pixels, and in cells, of the picture of a whole glyph, of its body, and of its accent.
WHOLE, BODY, ACCENT = (32, 7), (24, 5), (16, 3)
# Pixels of paper round the ink, so that its outer edges count.
MARGIN = 2


def shape_of(ink: Ink) -> str:
    """Names a raster. Corrections from release 0.2 are stored under this name, so it must not change."""
    place = f"{ink.left},{ink.top},{ink.pixels.shape}".encode()
    return hashlib.blake2b(place + (ink.pixels > 127).tobytes(), digest_size=8).hexdigest()


def describe(inks: Sequence[Ink]) -> Vectors:
    """The accent is described on its own too: it is a small part of the ink, and all of the difference."""
    bodies, accents = zip(*(_body_and_accent(ink.pixels) for ink in inks), strict=True)
    proportions = [
        (np.log((ink.pixels.shape[1] + 1) / (ink.pixels.shape[0] + 1)), ink.pixels.mean() / 255) for ink in inks
    ]
    parts = [
        _edges([ink.pixels for ink in inks], *WHOLE),
        0.5 * _edges(bodies, *BODY),
        0.5 * _edges(accents, *ACCENT),
        0.2 * np.array(proportions),
    ]
    return np.hstack(parts, dtype=np.float32)


def _body_and_accent(pixels: Grey) -> tuple[Grey, Grey]:
    inked = np.concatenate(([False], pixels.max(axis=1) > 127, [False]))
    bands = np.flatnonzero(inked[1:] != inked[:-1]).reshape(-1, 2)
    if len(bands) < 2:
        return pixels, pixels[:0]
    heights = bands[:, 1] - bands[:, 0]
    top, bottom = bands[np.flatnonzero(heights >= 0.6 * heights.max())[-1]]
    return _cropped(pixels[top:bottom]), _cropped(pixels[:top])


def _cropped(pixels: Grey) -> Grey:
    rows, columns = np.nonzero(pixels > 127)
    return pixels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] if len(rows) else pixels[:0]


def _edges(pictures: Sequence[Grey], side: int, cells: int) -> Vectors:
    squares = np.zeros((len(pictures), side, side), np.float32)
    for square, pixels in zip(squares, pictures, strict=True):
        if pixels.size:
            _fit(pixels, square)
    down, right = np.gradient(squares, axis=1), np.gradient(squares, axis=2)
    strength = np.hypot(down, right)
    turn = (np.arctan2(down, right) * np.float32(DIRECTIONS / (2 * np.pi)) + DIRECTIONS) % DIRECTIONS
    centres = (np.arange(cells) + 0.5) * side / cells - 0.5
    pooling = np.exp(-0.5 * ((np.arange(side) - centres[:, None]) / (0.45 * side / cells)) ** 2).astype(np.float32)
    histograms = []
    for direction in range(DIRECTIONS):
        apart = np.abs(turn - direction)
        share = np.maximum(1 - np.minimum(apart, DIRECTIONS - apart), 0)
        histograms.append((pooling @ (strength * share) @ pooling.T).reshape(len(pictures), -1))
    joined = np.hstack(histograms)
    return np.asarray(np.sqrt(joined / np.maximum(joined.sum(axis=1, keepdims=True), 1e-6)), np.float32)


def _fit(pixels: Grey, square: NDArray[np.float32]) -> None:
    """Stretches the ink only part of the way to a square, so that a dash stays flat and a condensed O is round."""
    side, longest = len(square), max(pixels.shape)
    height, width = (max(round((side - 2 * MARGIN) * (length / longest) ** 0.5), 2) for length in pixels.shape)
    top, left = (side - height) // 2, (side - width) // 2
    resized = Image.fromarray(pixels).resize((width, height), Image.Resampling.BILINEAR)
    square[top : top + height, left : left + width] = np.asarray(resized)
