"""Fits the network's weights to examples."""

import numpy as np
from clearcopy.ocr.proofread.lookalikes.measures import Vector
from clearcopy.ocr.proofread.lookalikes.network import TWINS, forward
from numpy.typing import NDArray

HIDDEN = 96
BATCH = 128
RATE, DECAY = 0.004, 2e-4


def fit(measures: Vector, truths: NDArray[np.int64], steps: int) -> dict[str, Vector]:
    """Adam on the cross-entropy."""
    chance = np.random.default_rng(0)
    weights = {
        "inner": chance.normal(0, 0.1, (measures.shape[1], HIDDEN)),
        "inner_bias": np.zeros(HIDDEN),
        "outer": chance.normal(0, 0.1, (HIDDEN, len(TWINS))),
        "outer_bias": np.zeros(len(TWINS)),
    }
    momentum, spread = ({name: np.zeros_like(value) for name, value in weights.items()} for _ in range(2))
    for step in range(steps):
        batch = chance.integers(len(truths), size=BATCH)
        hidden, odds = forward(weights, measures[batch])
        error = (odds - np.eye(len(TWINS))[truths[batch]]) / BATCH
        blame = (error @ weights["outer"].T) * (hidden > 0)
        slopes = measures[batch].T @ blame, blame.sum(axis=0), hidden.T @ error, error.sum(axis=0)
        for name, slope in zip(weights, slopes, strict=True):
            pull = slope + DECAY * weights[name]
            momentum[name] += 0.1 * (pull - momentum[name])
            spread[name] += 0.01 * (pull**2 - spread[name])
            weights[name] -= RATE * (1 - step / steps) * momentum[name] / (np.sqrt(spread[name]) + 1e-8)
    return weights


def share_right(weights: dict[str, Vector], measures: Vector, truths: NDArray[np.int64]) -> float:
    return float((forward(weights, measures)[1].argmax(axis=1) == truths).mean())
