"""Networks that are rewritten to run faster. That takes a second, so the result is cached where that can be done."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from clearcopy.errors import OutputError
from clearcopy.storage.folders import cache_folder
from clearcopy.storage.saving import saving
from clearcopy.vision.inference import new_session


def rewritten_session(name: str, original: Path, rewrite: Callable[[Path], bytes], keeps_memory: bool = False) -> Any:
    """`name` must change whenever the original or the rewriting does."""
    cached = cache_folder() / f"{name}.onnx"
    with suppress(Exception):  # ONNX Runtime's errors, for a missing or a damaged file, have no base of their own
        return new_session(cached, keeps_memory)
    try:
        model = rewrite(original)
    except OSError:  # it may need room for temporary files
        return new_session(original, keeps_memory)
    with suppress(OSError, OutputError):
        cached.parent.mkdir(parents=True, exist_ok=True)
        with saving(cached, replace=True) as draft:
            draft.write_bytes(model)
    return new_session(model, keeps_memory)
