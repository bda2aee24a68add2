"""Results remembered by a hash of their input, so that interrupted work resumes where it stopped."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from clearcopy.model.pixels import Grey

Result = TypeVar("Result")


def fingerprint(picture: Grey, *settings: object) -> bytes:
    digest = hashlib.sha256(repr((picture.shape, settings)).encode())
    digest.update(np.ascontiguousarray(picture).data)
    return digest.digest()


class Memory(Generic[Result]):
    """Holds the results that were used last."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._results: OrderedDict[bytes, Result] = OrderedDict()

    def __contains__(self, key: bytes) -> bool:
        return key in self._results

    def __getitem__(self, key: bytes) -> Result:
        self._results.move_to_end(key)
        return self._results[key]

    def __setitem__(self, key: bytes, result: Result) -> None:
        self._results[key] = result
        if len(self._results) > self._capacity:
            self._results.popitem(last=False)

    def recall(self, key: bytes, work_out: Callable[[], Result]) -> Result:
        if key not in self:
            self[key] = work_out()
        return self[key]
