"""The only place that knows ONNX Runtime."""

import os
from functools import cache
from importlib.metadata import distribution
from typing import Any

_ONLY_FATAL_MESSAGES = 4


@cache
def session(package: str, model: str, keeps_memory: bool = False) -> Any:
    """A network that an installed package ships, ready to run on one thread."""
    # Otherwise the import alone stores a device id, and starts to report to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL_MESSAGES
    options.enable_mem_pattern = False  # pictures differ in size, so planned blocks are seldom used again
    options.enable_cpu_mem_arena = keeps_memory
    path = distribution(package).locate_file(model)
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
