"""The skimmer's layers. `python -m training.skimmer` trains them."""

import string
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey
from clearcopy.runtime.model_files import load_model

WEIGHTS = Path(__file__).with_name("skimmer.npz")
# Goes up when the input, the alphabet or the layers change, which makes older weights meaningless.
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


class Layer(NamedTuple):
    """A convolution. Each pair is down, then along."""

    channels: int
    kernel: tuple[int, int]
    stride: tuple[int, int] = (1, 1)
    padding: tuple[int, int] = (0, 1)
    adds_its_input: bool = False


# Together they see some three letters on each side. That is too few to turn a misprint into the word that was meant.
LAYERS = (
    Layer(16, (4, 4), (2, 2), (1, 1)),
    Layer(48, (3, 4), (2, 2), (1, 1)),
    Layer(64, (3, 3), (2, 1), (1, 1)),
    Layer(128, (3, 3)),
    Layer(128, (1, 3), adds_its_input=True),
    Layer(128, (1, 5), padding=(0, 2), adds_its_input=True),
    Layer(128, (1, 5), padding=(0, 2), adds_its_input=True),
    Layer(len(ALPHABET), (1, 1), padding=(0, 0)),
)


def input_of(strip: Grey, stretch: float = 1) -> Grey:
    """Ink is high and paper is zero, like the padding."""
    edge = round(TRIMMED * len(strip))
    trimmed = strip[edge : len(strip) - edge]
    steps = max(round(stretch * trimmed.shape[1] * HEIGHT / len(trimmed) / STEP), 2)
    return np.asarray(255 - cv2.resize(trimmed, (steps * STEP, HEIGHT), interpolation=cv2.INTER_AREA), np.uint8)


def probabilities(line: Grey) -> Values:
    """Of each class, for each step along the input."""
    values: Values = line[:, :, np.newaxis].astype(np.float32) / 255
    for number, layer in enumerate(LAYERS):
        result = _convolved(values, layer, _weights()[f"kernel{number}"])
        result += _weights()[f"bias{number}"]
        if layer is not LAYERS[-1]:
            np.maximum(result, 0, out=result)
        values = result + values if layer.adds_its_input else result
    odds = np.exp(np.maximum(values[0] - values[0].max(axis=1, keepdims=True), -40))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _convolved(values: Values, layer: Layer, kernel: Values) -> Values:
    (height, width, channels), (above, beside) = values.shape, layer.padding
    padded = np.zeros((height + 2 * above, width + 2 * beside, channels), np.float32)
    padded[above : above + height, beside : beside + width] = values
    windows = sliding_window_view(padded, (*layer.kernel, channels))[:: layer.stride[0], :: layer.stride[1], 0]
    # The copy is quick only along long rows.
    rows = windows.transpose(2, 3, 4, 0, 1).reshape(len(kernel), -1).T if channels == 1 else windows
    return np.asarray(rows.reshape(-1, len(kernel)) @ kernel).reshape(*windows.shape[:2], -1)


@cache
def _weights() -> dict[str, Values]:
    return {name: values.astype(np.float32) for name, values in load_model(WEIGHTS, FORMAT_VERSION).items()}
