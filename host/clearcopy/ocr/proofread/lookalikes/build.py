"""Trains the network of `network.py`: `python -m clearcopy.ocr.twins.build FOLDER...`, with folders of open fonts.

docs/ocr.md names the fonts that the shipped weights were trained on.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from clearcopy.ocr.proofread.lookalikes import specimens
from clearcopy.ocr.proofread.lookalikes.measures import Gauge, LetterIndex, Vector
from clearcopy.ocr.proofread.lookalikes.network import TWINS, WEIGHTS, forward

PAGES = 4000
HIDDEN = 96
STEPS, BATCH = 16000, 128
RATE, DECAY = 0.004, 2e-4
HELD_OUT = 6  # one family in so many is kept from a first training, to measure the network on type it hasn't seen


def families_in(folders: Sequence[Path]) -> list[list[Path]]:
    families = defaultdict(list)
    for file in sorted(file for folder in folders for file in folder.rglob("*.[ot]tf")):
        families[ImageFont.truetype(file).getname()[0]].append(file)
    return list(families.values())


def examples(families: Sequence[Sequence[Path]]) -> tuple[Vector, NDArray[np.int64], NDArray[np.int64]]:
    """Each twin's measures, its truth and its family's number."""
    chance = random.Random(0)
    found = []
    for page in range(PAGES):
        lines = specimens.page(families[page % len(families)], chance)
        gauge = Gauge(lines)
        for row, line in enumerate(lines):
            for column, word in enumerate(line.words):
                for index, letter in enumerate(word if any(each.text == "-" for each in word) else []):
                    if letter.text in TWINS and letter.apart and letter.box.height > 8:
                        found.append(
                            (
                                gauge.measure(LetterIndex(row, column, index)),
                                TWINS.index(letter.text),
                                page % len(families),
                            )
                        )
    measures, truths, numbers = map(np.array, zip(*found, strict=True))
    return measures, truths, numbers


def train(measures: Vector, truths: NDArray[np.int64]) -> dict[str, Vector]:
    """Adam on the cross-entropy."""
    chance = np.random.default_rng(0)
    weights = {
        "inner": chance.normal(0, 0.1, (measures.shape[1], HIDDEN)),
        "inner_bias": np.zeros(HIDDEN),
        "outer": chance.normal(0, 0.1, (HIDDEN, len(TWINS))),
        "outer_bias": np.zeros(len(TWINS)),
    }
    momentum, spread = ({name: np.zeros_like(value) for name, value in weights.items()} for _ in range(2))
    for step in range(STEPS):
        batch = chance.integers(len(truths), size=BATCH)
        hidden, odds = forward(weights, measures[batch])
        error = (odds - np.eye(len(TWINS))[truths[batch]]) / BATCH
        blame = (error @ weights["outer"].T) * (hidden > 0)
        slopes = measures[batch].T @ blame, blame.sum(axis=0), hidden.T @ error, error.sum(axis=0)
        for name, slope in zip(weights, slopes, strict=True):
            pull = slope + DECAY * weights[name]
            momentum[name] += 0.1 * (pull - momentum[name])
            spread[name] += 0.01 * (pull**2 - spread[name])
            weights[name] -= RATE * (1 - step / STEPS) * momentum[name] / (np.sqrt(spread[name]) + 1e-8)
    return weights


def main() -> None:
    measures, truths, families = examples(families_in([Path(folder) for folder in sys.argv[1:]]))
    unseen = families % HELD_OUT == 0
    guesses = forward(train(measures[~unseen], truths[~unseen]), measures[unseen])[1].argmax(axis=1)
    print(f"{len(truths)} examples; right in unseen families: {(guesses == truths[unseen]).mean():.1%}")
    weights = train(measures, truths)
    np.savez_compressed(
        WEIGHTS, allow_pickle=False, **{name: value.astype(np.float16) for name, value in weights.items()}
    )


if __name__ == "__main__":
    main()
