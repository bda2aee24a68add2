"""Asterisks, which the recogniser takes for ideographs such as 米 when they stand alone or fill a receipt's line."""

from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.language.scripts import script_of
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

STARS = "*＊★"
SHORTEST_ROW = 8  # characters
UNSURE = 0.85  # a line's quality, or a letter's confidence
# How alike a row is to itself a character further on. Ideographs that differ reach less than a third of this.
REPEATS = 0.6
GUESSED = 0.6  # a confidence


def with_asterisks_restored(line: OcrLine) -> OcrLine:
    if not any(map(_is_ideograph, line.letters)):
        return line
    starry = sum(_is_ideograph(each) or each.text in STARS for each in line.letters)
    is_row = starry >= max(SHORTEST_ROW, len(line.letters) - 1) and line.quality < UNSURE and is_pattern(line.strip)
    return line.with_words(
        [[each.reading("*", GUESSED) for each in word] if is_row or _is_starred(word) else word for word in line.words]
    )


def _is_ideograph(letter: Letter) -> bool:
    return script_of(letter.text[0]) == "Chinese"


def _is_starred(word: Sequence[Letter]) -> bool:
    ideographs = [each for each in word if each.text not in STARS]
    return bool(ideographs) and all(
        _is_ideograph(each) and each.character.confidence < UNSURE and "*" in dict(each.character.rivals)
        for each in ideographs
    )


def is_pattern(strip: Strip) -> bool:
    """Whether one shape repeats. Only what differs along the line counts, since any line has white around it."""
    height, width = strip.picture.shape
    shades = cv2.blur(strip.picture, (3, 3)).astype(np.float32)
    shades -= shades.mean(axis=1, keepdims=True)
    least = REPEATS * np.square(shades).sum()
    steps = range(height // 3, min(2 * height, width // 4))
    return any((shades[:, step:] * shades[:, :-step]).sum() > least for step in steps)
