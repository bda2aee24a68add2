"""Runs networks with ONNX Runtime."""

import os
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

_ONLY_FATAL_MESSAGES = 4


def shipped_with(package: str, model: str) -> Path:
    return Path(str(distribution(package).locate_file(model)))


def runtime() -> Any:
    """The library, which must be imported only through this."""
    # Otherwise the import alone stores a device id, and starts to report to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def new_session(model: Path | bytes, keeps_memory: bool = False) -> Any:
    """A network, ready to run on one thread."""
    onnxruntime = runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL_MESSAGES
    options.enable_mem_pattern = False  # pictures differ in size, so planned blocks are seldom used again
    options.enable_cpu_mem_arena = keeps_memory
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
