"""The file of a model that Clearcopy ships: named arrays, and the version of their format."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clearcopy.messages.translation import say
from clearcopy.runtime.installation import damaged

VERSION_ARRAY = "format_version"


def save_model(path: Path, version: int, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Not compressed, since every start of a worker would pay for that."""
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays, **{VERSION_ARRAY: np.array(version, np.int32)})


def load_model(path: Path, version: int) -> dict[str, NDArray[Any]]:
    with np.load(path) as stored:
        found = int(stored.get(VERSION_ARRAY, 0))
        if found != version:
            cause = say(
                "the model {name} has format {found}, not {wanted}", name=path.name, found=found, wanted=version
            )
            raise damaged(cause)
        return {name: stored[name] for name in stored if name != VERSION_ARRAY}
