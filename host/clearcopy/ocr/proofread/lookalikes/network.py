"""A small network from a twin's measures to what it is. `python -m clearcopy.ocr.twins.build` trains it."""

from functools import cache
from pathlib import Path

import numpy as np

from clearcopy.ocr.proofread.lookalikes.measures import ROUNDS, STEMS, Vector

TWINS = ROUNDS + STEMS
WEIGHTS = Path(__file__).with_name("weights.npz")


def odds_by_ink(measures: Vector) -> dict[str, float]:
    return dict(zip(TWINS, forward(_weights(), measures)[1].tolist(), strict=True))


def forward(weights: dict[str, Vector], measures: Vector) -> tuple[Vector, Vector]:
    """The hidden layer, and the probability of each twin."""
    hidden = np.maximum(measures @ weights["inner"] + weights["inner_bias"], 0)
    scores = hidden @ weights["outer"] + weights["outer_bias"]
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return hidden, odds / odds.sum(axis=-1, keepdims=True)


@cache
def _weights() -> dict[str, Vector]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float64) for name in stored}
