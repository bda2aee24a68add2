"""Measures the look-alikes in the codes of simulated scans."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from clearcopy.ocr.proofread.lookalikes.measures import Gauge, LetterIndex, Vector
from clearcopy.ocr.proofread.lookalikes.network import TWINS
from clearcopy.ocr.proofread.lookalikes.settle import LEAST_HEIGHT
from clearcopy.ocr.read.line import OcrLine
from numpy.typing import NDArray
from PIL import ImageFont

from training.lookalikes import simulated_scans


class Examples(NamedTuple):
    measures: Vector
    truths: NDArray[np.int64]  # into TWINS
    families: NDArray[np.int64]  # the number of the family that each is set in


def examples_in(faces: Sequence[Path], pages: int) -> Examples:
    """The families take turns, so that one with many faces weighs no more than the others."""
    families, chance = _families(faces), random.Random(0)
    found = []
    for page in range(pages):
        family = page % len(families)
        lines = simulated_scans.page(families[family], chance)
        gauge = Gauge(lines)
        found += [(gauge.measure(place), TWINS.index(twin), family) for place, twin in _twins_in_codes(lines)]
    return Examples(*map(np.array, zip(*found, strict=True)))


def _families(faces: Sequence[Path]) -> list[list[Path]]:
    by_name = defaultdict(list)
    for face in faces:
        by_name[ImageFont.truetype(face).getname()[0]].append(face)
    return list(by_name.values())


def _twins_in_codes(lines: Sequence[OcrLine]) -> Iterator[tuple[LetterIndex, str]]:
    for row, line in enumerate(lines):
        for column, word in enumerate(line.words):
            is_code = any(letter.text == "-" for letter in word)
            for index, letter in enumerate(word if is_code else ()):
                if letter.text in TWINS and letter.apart and letter.box.height >= LEAST_HEIGHT:
                    yield LetterIndex(row, column, index), letter.text
