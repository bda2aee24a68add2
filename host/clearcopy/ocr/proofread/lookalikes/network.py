"""A small network from a twin's measures to what it is. `python -m training.lookalikes` trains it."""

from functools import cache
from pathlib import Path

import numpy as np

from clearcopy.ocr.proofread.lookalikes.measures import ROUNDS, STEMS, Vector
from clearcopy.runtime.model_files import load_model

TWINS = ROUNDS + STEMS
WEIGHTS = Path(__file__).with_name("weights.npz")
# Goes up when the measures, the twins or the layers change, which makes older weights meaningless.
FORMAT_VERSION = 1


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
    return {name: values.astype(np.float64) for name, values in load_model(WEIGHTS, FORMAT_VERSION).items()}
