"""Work that lets go of Python's lock is spread over the cores, but only while somebody waits for it."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from clearcopy.runtime.progress import checkpoint

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each thread that runs the recogniser takes some 40 MB, and the worker is to stay under 500.
MOST_THREADS = 4

_is_awaited = False


def set_awaited(is_awaited: bool) -> None:
    global _is_awaited
    _is_awaited = is_awaited


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """The results in order. `work` must not call `checkpoint`, which is done for it."""
    threads = min(os.cpu_count() or 1, MOST_THREADS, len(items)) if _is_awaited else 1
    if threads < 2:
        for item in items:
            checkpoint()
            yield work(item)
        return
    with ThreadPoolExecutor(threads) as pool:
        for result in pool.map(work, items):
            checkpoint()
            yield result
