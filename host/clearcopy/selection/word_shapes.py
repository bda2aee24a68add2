"""Tells how likely a scan is to show a text, by the widths of its words. That is far quicker than OCR."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey

# Pixels along a page's longer side, at which the letters of small print still stand closer than its words.
SIDE = 1600
# Letter heights: the widest gap within a word, in tight and in loose print.
LETTER_GAPS = (0.33, 0.6)
# Letter heights: the widest gap between two words, and the usual space.
WORD_GAP, SPACE = 3.5, 0.55
# More are the specks of a photograph.
MOST_WORDS = 2500
# Words of the copy that are compared.
ENOUGH_WORDS = 80
# How much the logarithm of the ratio of two words' widths differs between typefaces.
SPREAD = 0.1
# What a pair of words adds to the likeness if it fits exactly, and what it takes away at the most.
FIT, MISFIT = 1.0, -1.5
# Ems, in a usual proportional face. Other small letters and digits take half an em, and other capitals 0.68.
WIDTHS = dict.fromkeys("ijl.,:;'’!|", 0.26) | dict.fromkeys("ftrI()[]-/", 0.33) | dict.fromkeys("mwMW%", 0.8)


class Words(NamedTuple):
    """Each word on a page."""

    steps: NDArray[np.float32]  # the logarithm of its width over that of the word before it; infinite if there is none
    before: NDArray[np.int16]


def words_on(picture: Grey) -> list[Words]:
    """For each way of telling words apart."""
    import cv2

    ink = cv2.adaptiveThreshold(picture, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 31, 30)

    def blots(reach: int) -> NDArray[np.int32]:
        smeared = cv2.dilate(ink, np.ones((1, reach), np.uint8))
        return np.asarray(cv2.connectedComponentsWithStats(smeared)[2][1:], np.int32)

    heights = blots(1)[:, 3]
    heights = heights[(heights > 4) & (heights < SIDE / 30)]
    height = float(np.percentile(heights, 40)) if heights.size else 1.0
    return [_words(blots(reach), height, reach) for reach in (round(gap * height) + 1 for gap in LETTER_GAPS)]


def _words(blots: NDArray[np.int32], height: float, reach: int) -> Words:
    """`blots` have left, top, width and height, and were smeared sideways over `reach` pixels."""
    x, y, wide, high = blots[(blots[:, 3] > 0.7 * height) & (blots[:, 3] < 4 * height)][:MOST_WORDS, :4].T
    if not x.size:
        return Words(np.empty(0, np.float32), np.empty(0, np.int16))
    gaps = (x[:, None] - (x + wide)).astype(np.float32)
    is_level = np.minimum.outer(y + high, y + high) - np.maximum.outer(y, y) > 0.6 * height
    gaps[~is_level | (gaps < -height) | (gaps > WORD_GAP * height) | (x[:, None] <= x)] = np.inf
    before, widths = gaps.argmin(axis=1), np.log(wide - reach + 1 + SPACE * height)
    steps = np.where(np.isfinite(gaps.min(axis=1)), widths - widths[before], np.inf)
    return Words(steps.astype(np.float32), before.astype(np.int16))


class Pattern:
    """The widths that a copy's words would have in print, and from a typewriter."""

    def __init__(self, copied: str) -> None:
        lines: list[list[str]] = []
        for line in copied.splitlines():
            if len(words := line.split()[: ENOUGH_WORDS - sum(map(len, lines))]) > 2:
                lines.append(words)
        self.pairs = sum(len(words) - 1 for words in lines)
        self._faces = [
            [[np.log(width(b) / width(a)) for a, b in pairwise(words)] for words in lines]
            for width in (_printed_width, lambda word: len(word) + 0.25)
        ]

    def likeness(self, page: list[Words]) -> float:
        """From 0 to 1."""
        fits = (sum(_best_run(steps, words) for steps in lines) for lines in self._faces for words in page)
        return max(fits, default=0) / (FIT * max(self.pairs, 1))


def _best_run(steps: list[float], words: Words) -> float:
    """How well the best-fitting row of words on the page fits a line, or a part of it."""
    best, runs = 0.0, np.zeros_like(words.steps)
    for step in steps:
        fits = np.maximum(FIT - np.square((words.steps - step) / SPREAD) / 2, MISFIT)
        runs = np.maximum(runs[words.before] * np.isfinite(words.steps) + fits, 0)
        best = max(best, float(runs.max(initial=0)))
    return best


def _printed_width(word: str) -> float:
    return 0.2 + sum(WIDTHS.get(character, 0.68 if character.isupper() else 0.5) for character in word)
