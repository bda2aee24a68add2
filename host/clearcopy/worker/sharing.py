"""Shares work among several workers."""

import queue
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from clearcopy.worker.supervisor import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")


def share_out(items: Sequence[Item], workers: Sequence[Worker], work: Callable[[Worker, Item], Result]) -> list[Result]:
    """Each item goes to the next worker that is free. After an error or Ctrl+C, closing the workers ends the rest."""
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def on_idle_worker(item: Item) -> Result:
        worker = idle.get()
        try:
            return work(worker, item)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(workers))
    try:
        return list(threads.map(on_idle_worker, items))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
