"""What a round or a stem-like character's ink measures, by itself and against the others on its page."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import linear_regression, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

ROUNDS, STEMS = "0Oo", "1lI/"
# Characters of known height: capitals with flat ends, round capitals, digits, ascenders and small letters.
YARDSTICKS = ("BDEFHKLMNPRTXYZ", "CGS", "2457", "3689", "bdhk", "aceonsu")
BANDS = 12  # rows that a character is cut into
# Where a twin is certain, and so shows how this page draws it.
CERTAIN = {
    "0": re.compile(r"^\W?[\d.,:/]{3,}\W{0,2}$"),
    "1": re.compile(r"^\W?[\d.,:/]{3,}\W{0,2}$"),
    "l": re.compile(r"^\W?[^\W\d_l][a-zà-ÿ]{3,}\W?$"),
    "I": re.compile(r"^(?:I[nstfmr][a-z]*|[A-Z]{5,})\W?$"),
    "O": re.compile(r"^(?:O[a-z]+|[A-Z]{5,})\W?$"),
}
MOST_EXAMPLES = 16

Vector = NDArray[np.float64]


class LetterIndex(NamedTuple):
    line: int
    word: int
    letter: int


class Gauge:
    """Measures the twins of one page."""

    def __init__(self, lines: Sequence[OcrLine]) -> None:
        self._lines = lines
        self._yardsticks: dict[int, list[tuple[float, float]]] = {}

    def measure(self, place: LetterIndex) -> Vector:
        line, word = self._lines[place.line], self._lines[place.line].words[place.word]
        letter = word[place.letter]
        height = _height(line, letter)
        shape = _shape(line, letter)
        gaps = [
            word[index + 1].box.x0 - word[index].box.x1 if 0 <= index < len(word) - 1 else None
            for index in (place.letter - 1, place.letter)
        ]
        known = [None if gap is None else 4 * min(gap / height, 0.6) for gap in gaps]
        for usual_height, usual_width in self._line_yardsticks(place.line):
            known.append(float(np.clip(15 * np.log(height / usual_height), -6, 6)) if usual_height else None)
            known.append(4 * float(np.log(letter.box.width / usual_width)) if usual_width else None)
        for examples in self._examples.values():
            known += _likeness(shape, height / line.strip.scale, [e for e in examples if e[0][:2] != place[:2]])
        return np.array([*shape, *(part for value in known for part in ((0, 0) if value is None else (1, value)))])

    def certain_places(self, twin: str) -> list[LetterIndex]:
        return [place for place, _, _ in self._examples.get(twin, [])]

    def _line_yardsticks(self, number: int) -> list[tuple[float, float]]:
        if number not in self._yardsticks:
            line = self._lines[number]
            kinds = [[each for each in line.letters if each.text in kind and each.apart][:9] for kind in YARDSTICKS]
            self._yardsticks[number] = [
                (median(_height(line, each) for each in kind), median(each.box.width for each in kind))
                if kind
                else (0, 0)
                for kind in kinds
            ]
        return self._yardsticks[number]

    @cached_property
    def _examples(self) -> dict[str, list[tuple[LetterIndex, Vector, float]]]:
        examples = {}
        for twin in CERTAIN:
            found = list(self._certain(twin))
            examples[twin] = [
                (place, _shape(line, letter), _height(line, letter) / line.strip.scale)
                for place, line, letter in found[:: len(found) // MOST_EXAMPLES + 1]
            ]
        return examples

    def _certain(self, twin: str) -> Iterator[tuple[LetterIndex, OcrLine, Letter]]:
        for line_number, line in enumerate(self._lines):
            for word_number, word in enumerate(line.words):
                if twin in (text := "".join(letter.text for letter in word)) and CERTAIN[twin].match(text):
                    for index, letter in enumerate(word):
                        if letter.text == twin and letter.apart:
                            yield LetterIndex(line_number, word_number, index), line, letter


def _darkness(line: OcrLine, letter: Letter) -> Vector:
    x0, y0, x1, y1 = map(int, letter.box)
    return 1 - line.strip.picture[max(y0 - 2, 0) : y1 + 2, max(x0 - 1, 0) : x1 + 1] / 255


def _height(line: OcrLine, letter: Letter) -> float:
    """To a fraction of a pixel: an l is often only 4% taller than an I."""
    rows: list[float] = _darkness(line, letter).max(axis=1).tolist()
    ends, solid = rows[:4] + rows[-4:], max(sorted(rows)[round(0.7 * (len(rows) - 1))], 0.1)
    return max(len(rows) - len(ends) + sum(min(end / solid, 1) for end in ends), 1)


def _shape(line: OcrLine, letter: Letter) -> Vector:
    """For each band, how much ink lies either side of the character's axis and how far it reaches."""
    dark = _darkness(line, letter)
    height, width = dark.shape
    ys, xs = np.arange(height), np.arange(width)
    middles = (dark @ xs) / np.maximum(dark.sum(axis=1), 1e-6)
    trunk = slice(int(height * 0.35), int(height * 0.8) + 1)
    slant, start = linear_regression(ys[trunk].tolist(), middles[trunk].tolist())
    offsets = xs - (start + slant * ys)[:, np.newaxis]
    inked = dark > 0.45
    rows = np.column_stack(
        [
            (dark * np.clip(0.5 - offsets, 0, 1)).sum(axis=1),
            (dark * np.clip(0.5 + offsets, 0, 1)).sum(axis=1),
            (inked * -offsets).max(axis=1),
            (inked * offsets).max(axis=1),
        ]
    )[2:-2]
    fine = rows[np.arange(BANDS * 8) * len(rows) // (BANDS * 8)]
    bands = fine.reshape(BANDS, 8, -1).mean(axis=1) / len(rows)
    heart = dark[trunk][np.abs(offsets[trunk]) < 2].sum() / (4 * len(ys[trunk]))
    return np.array([*(8 * bands.ravel()), 4 * slant, 4 * width / height, heart])


def _likeness(
    shape: Vector, height: float, examples: Sequence[tuple[LetterIndex, Vector, float]]
) -> list[float | None]:
    """How far the nearest examples are in shape, and how their height compares."""
    if not examples:
        return [None, None]
    nearest = sorted((float(np.abs(shape - other).mean()), tall) for _, other, tall in examples)[:3]
    ratio = float(np.log(height / median(tall for _, tall in nearest)))
    return [float(np.log(nearest[0][0] + 0.01)) + 2, 15 * ratio if abs(ratio) < 0.12 else None]
