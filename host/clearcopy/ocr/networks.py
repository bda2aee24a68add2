"""PP-OCR's two networks, run on ONNX Runtime.

The models are those that the rapidocr package installs. Its code is not imported: it would load OpenCV and keep a
gigabyte of memory.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clearcopy.inference import session
from clearcopy.ocr.character import Picture

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"


def run(model: str, picture: Picture) -> NDArray[np.float32]:
    """The network's probabilities for one picture."""
    centred = picture.astype(np.float32) / 127.5 - 1
    output: NDArray[np.float32] = _session(model).run(None, {"x": np.stack([centred] * 3)[np.newaxis]})[0][0]
    return output


@cache
def alphabet() -> tuple[str, ...]:
    """The text of each of the recogniser's classes. The first stands for "nothing new here"."""
    listed = _session(RECOGNISER).get_modelmeta().custom_metadata_map["character"]
    return ("", *listed.split("\n"), " ")


def _session(model: str) -> Any:
    # The detector's blocks of memory are too large to keep.
    return session("rapidocr", f"rapidocr/models/{model}", keeps_memory=model == RECOGNISER)
