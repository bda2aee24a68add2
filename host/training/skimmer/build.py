"""Makes the examples, and trains on them."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.skimmer.network import ALPHABET, ANY_OTHER, FORMAT_VERSION, STEP, input_of
from clearcopy.runtime.model_files import save_model

from training.skimmer.layers import as_onnx
from training.skimmer.printing import characters_of, strip_of
from training.skimmer.wording import phrase

EXAMPLES, STEPS = 130_000, 30_000
LENGTH = 18  # characters, at the least

Example = tuple[Grey, list[int]]


def build(faces: Sequence[Path], output: Path) -> str:
    from training.skimmer.fitting import fit

    weights, loss = fit(examples_in(faces, EXAMPLES), STEPS)
    save_model(output, FORMAT_VERSION, {"onnx": np.frombuffer(as_onnx(weights), np.uint8)})
    return f"The loss over the last steps is {loss:.3f} a character."


def examples_in(faces: Sequence[Path], count: int, seed: int = 0) -> list[Example]:
    """The network's input, and the class of each character."""
    chance, examples = random.Random(seed), list[Example]()
    classes = {text: index for index, text in enumerate(ALPHABET)}
    while len(examples) < count:
        face = chance.choice(faces)
        drawable = characters_of(face)
        text = " ".join("".join(filter(drawable.__contains__, phrase(chance, LENGTH))).split())
        if (strip := strip_of(text, face, chance)) is not None:
            line = input_of(strip, chance.uniform(0.85, 1.2))
            if line.shape[1] / STEP > 1.3 * len(text):
                examples.append((line, [classes.get(character, classes[ANY_OTHER]) for character in text]))
    return examples
