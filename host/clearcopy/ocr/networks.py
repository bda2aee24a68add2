"""PP-OCR's two networks, run on ONNX Runtime.

The models are those that the rapidocr package installs. Its code is not imported: it would load OpenCV and keep a
gigabyte of memory.
"""

from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clearcopy.ocr.character import Picture

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"
_ONLY_FATAL_MESSAGES = 4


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


@cache
def _session(model: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL_MESSAGES
    # Every picture has another size, so planned blocks are never used again. The detector's are too large to keep.
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = model == RECOGNISER
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{model}")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
