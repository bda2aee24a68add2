"""The skimmer's network. `python -m training.skimmer` trains it."""

import string
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey
from clearcopy.runtime.model_files import load_model
from clearcopy.vision.inference import new_session

WEIGHTS = Path(__file__).with_name("skimmer.npz")
# Goes up when the input or the alphabet changes, which makes older weights meaningless.
FORMAT_VERSION = 1

ACCENTED = "àáâãäçèéêëìíîïñòóôõöùúûüœ"
ANY_OTHER = "\N{REPLACEMENT CHARACTER}"
SIGNS = ".,;:!?()-–—'\"‘’“”/"
# The first class stands for "nothing new here".
ALPHABET = ("", " ", *string.ascii_letters, *string.digits, *ACCENTED, *ACCENTED.upper(), "ß", *SIGNS, ANY_OTHER)

HEIGHT = 24  # pixels, of a strip without most of its white above and below
TRIMMED = 0.09  # of a strip's height, at each of those edges
STEP = 4  # pixels of the input for each reading that the network gives

Values = NDArray[np.float32]


def input_of(strip: Grey, stretch: float = 1) -> Grey:
    """Ink is high and paper is zero, like the padding."""
    edge = round(TRIMMED * len(strip))
    trimmed = strip[edge : len(strip) - edge]
    steps = max(round(stretch * trimmed.shape[1] * HEIGHT / len(trimmed) / STEP), 2)
    return np.asarray(255 - cv2.resize(trimmed, (steps * STEP, HEIGHT), interpolation=cv2.INTER_AREA), np.uint8)


def probabilities(line: Grey) -> Values:
    """Of each class, for each step along the input."""
    odds: Values = _session().run(None, {"line": line[np.newaxis, np.newaxis] / np.float32(255)})[0][0, 0]
    return odds


@cache
def _session() -> Any:
    return new_session(load_model(WEIGHTS, FORMAT_VERSION)["onnx"].tobytes(), keeps_memory=True)
