"""Zeroes a network's vanishing weights. Processors multiply such numbers a hundred times more slowly than others."""

from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

VANISHING = 1e-12


def flushed(path: Path) -> bytes:
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        values = numpy_helper.to_array(tensor)
        if values.dtype == np.float32 and values.ndim > 1:
            tensor.CopyFrom(numpy_helper.from_array(values * (np.abs(values) >= VANISHING), tensor.name))
    return bytes(model.SerializeToString())
