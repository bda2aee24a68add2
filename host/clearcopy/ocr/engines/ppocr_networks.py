"""PP-OCR's two networks, run on ONNX Runtime.

The models are those that the rapidocr package installs. Its code is not imported: it would load OpenCV and keep a
gigabyte of memory.
"""

from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey
from clearcopy.vision.inference import shipped_with
from clearcopy.vision.rewritten import rewritten_session

PACKAGE = "rapidocr"
DETECTOR = "rapidocr/models/PP-OCRv6_det_small.onnx"
RECOGNISER = "rapidocr/models/PP-OCRv6_rec_small.onnx"
# Of what quantising.py and flushing.py make. They are in the cached files' names.
QUANTISED_VERSION, FLUSHED_VERSION = 1, 1


def detect(picture: Grey) -> NDArray[np.float32]:
    """For each pixel, how likely it is to lie in a line's core."""
    return _run(_detector(), picture).reshape(picture.shape)


def recognise(line: Grey) -> NDArray[np.float32]:
    """For each step along the line, the probability of each class."""
    return _run(_recogniser(), line)


@cache
def alphabet() -> tuple[str, ...]:
    """The text of each of the recogniser's classes. The first stands for "nothing new here"."""
    listed = _recogniser().get_modelmeta().custom_metadata_map["character"]
    return ("", *listed.split("\n"), " ")


def _run(network: Any, picture: Grey) -> NDArray[np.float32]:
    centred = picture.astype(np.float32) / 127.5 - 1
    output: NDArray[np.float32] = network.run(None, {"x": np.stack([centred] * 3)[np.newaxis]})[0][0]
    return output


@cache
def _detector() -> Any:
    name = f"detector-{version(PACKAGE)}-{FLUSHED_VERSION}"
    return rewritten_session(name, shipped_with(PACKAGE, DETECTOR), _flushed)


def _flushed(original: Path) -> bytes:
    from clearcopy.vision.flushing import flushed

    return flushed(original)


@cache
def _recogniser() -> Any:
    name = f"recogniser-{version(PACKAGE)}-{QUANTISED_VERSION}"
    return rewritten_session(name, shipped_with(PACKAGE, RECOGNISER), _quantised, keeps_memory=True)


def _quantised(original: Path) -> bytes:
    from clearcopy.vision.quantising import quantised

    return quantised(original)
