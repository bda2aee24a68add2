"""Trains the network twice: once to measure it on type that it hasn't seen, and once on everything."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from clearcopy.ocr.proofread.lookalikes.network import FORMAT_VERSION
from clearcopy.runtime.model_files import save_model

from training.lookalikes.examples import examples_in
from training.lookalikes.fitting import fit, share_right

PAGES, STEPS = 4000, 16000
# One family in so many is kept from the first training.
HELD_OUT = 6


def build(faces: Sequence[Path], output: Path, pages: int = PAGES, steps: int = STEPS) -> str:
    measures, truths, families = examples_in(faces, pages)
    unseen = families % HELD_OUT == 0
    score = share_right(fit(measures[~unseen], truths[~unseen], steps), measures[unseen], truths[unseen])
    weights = fit(measures, truths, steps)
    save_model(output, FORMAT_VERSION, {name: values.astype(np.float16) for name, values in weights.items()})
    return f"{len(truths)} examples; right in unseen families: {score:.1%}"
