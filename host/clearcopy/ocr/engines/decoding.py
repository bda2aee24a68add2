"""Characters from a network's output, which is the probability of each class at each step along a line."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from clearcopy.ocr.engines.character import Character

# A reading less likely than this is not worth weighing against the ink.
LEAST_RIVAL = 0.002
MOST_RIVALS = 4


def decoded(probabilities: NDArray[np.float32], alphabet: Sequence[str], step: float) -> list[Character]:
    """A run of steps with the same likeliest class is one character. The first class is "nothing new here"."""
    likeliest, chances = probabilities.argmax(axis=1).tolist(), probabilities.max(axis=1).tolist()
    line = []
    for index, run in groupby(range(len(likeliest)), likeliest.__getitem__):
        if index:
            steps = list(run)
            peak = max(steps, key=chances.__getitem__)
            rivals = _rivals(probabilities[peak], index, alphabet) if chances[peak] < 1 - LEAST_RIVAL else ()
            line.append(Character(alphabet[index], steps[0] * step, (steps[-1] + 1) * step, chances[peak], rivals))
    return line


def _rivals(odds: NDArray[np.float32], read: int, alphabet: Sequence[str]) -> tuple[tuple[str, float], ...]:
    likely = np.flatnonzero(odds > LEAST_RIVAL).tolist()
    others = [(alphabet[other], float(odds[other])) for other in likely if other not in (0, read)]
    return tuple(sorted(others, key=lambda other: -other[1])[:MOST_RIVALS])


def widened(line: Sequence[Character], least: float, most: float) -> list[Character]:
    """A network marks a character near its middle. Let each reach halfway to its neighbours, within those limits."""
    centres = [-np.inf, *(character.centre for character in line), np.inf]
    wider = []
    for before, centre, after, (text, _, _, confidence, rivals) in zip(
        centres, centres[1:], centres[2:], line, strict=False
    ):
        left, right = (centre - before) / 2, (after - centre) / 2
        reach = min(max(min(left, right) * 1.5, least), most)
        wider.append(Character(text, centre - min(left, reach), centre + min(right, reach), confidence, rivals))
    return wider
