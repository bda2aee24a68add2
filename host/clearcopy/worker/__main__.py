"""The worker process: runs one task at a time, and ends when its supervisor does."""

import gc
import os
import pickle
import queue
import threading
import time
import traceback
from pathlib import Path
from typing import IO, TYPE_CHECKING

from clearcopy.errors import ClearcopyError, EngineError, LimitError
from clearcopy.messages.translation import say, use_language
from clearcopy.runtime import progress
from clearcopy.runtime.cores import set_awaited
from clearcopy.runtime.installation import failed_import
from clearcopy.runtime.standard_streams import claim_standard_streams
from clearcopy.worker.messages import TRACEBACK_VARIABLE, Alive, Done, Forget, GiveWay, Opening, Task

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

# Seconds between signs of life: far below the supervisor's patience, and too rare to cost anything.
ALIVE_EVERY = 0.25
# Objects. A page makes tens of thousands of tuples with no cycles, and searching them takes a fifth of its time.
COLLECT_EVERY = 600_000


class _Service:
    def __init__(self, replies: IO[bytes]) -> None:
        self._replies = replies
        self._inbox: queue.SimpleQueue[Task | Forget] = queue.SimpleQueue()
        self._openings: dict[int, Opening] = {}
        self._readers: dict[int, Reader] = {}
        self._running = 0
        self._giving_way = -1
        self._step: progress.Step | None = None
        self._last_sent = 0.0

    def alive(self) -> None:
        if time.monotonic() - self._last_sent > ALIVE_EVERY:
            self._send(Alive(self._step))

    def must_give_way(self) -> bool:
        return self._giving_way == self._running

    def enter(self, step: progress.Step | None) -> None:
        self._step = step
        self._send(Alive(step))

    def receive(self, requests: IO[bytes]) -> None:
        try:
            while True:
                message = pickle.load(requests)
                if isinstance(message, GiveWay):
                    self._giving_way = message.serial
                else:
                    self._inbox.put(message)
        finally:
            os._exit(0)

    def serve(self) -> None:
        while True:
            message = self._inbox.get()
            if isinstance(message, Forget):
                self._openings.pop(message.pdf, None)
                self._readers.pop(message.pdf, None)
                gc.collect()
            else:
                self._send(self._attempt(message))

    def _attempt(self, task: Task) -> Done:
        self._running = task.serial
        use_language(task.language)
        set_awaited(task.is_awaited)
        try:
            readers = () if task.pdf is None else (self._reader(task.pdf, task.opening),)
            return Done(task.job(*readers, *task.args, **task.kwargs))
        except (ClearcopyError, progress.Interrupted) as error:
            return Done(error=error)
        except MemoryError:
            return Done(
                error=LimitError(
                    say("There is not enough memory for this file. Close other programs, or try fewer pages.")
                )
            )
        except ImportError as error:
            return Done(error=failed_import(error))
        except Exception as error:
            return Done(error=_unexpected(error))

    def _reader(self, pdf: int, opening: Opening | None) -> "Reader":
        if opening:
            self._openings[pdf] = opening
        if pdf not in self._readers:
            from clearcopy.pipeline.reader import Reader

            opening = self._openings[pdf]
            self._readers[pdf] = Reader(opening.source, opening.password, opening.failures, opening.ocr)
        self._readers[pdf].refresh()
        return self._readers[pdf]

    def _send(self, message: Alive | Done) -> None:
        self._last_sent = time.monotonic()
        self._replies.write(pickle.dumps(message))
        self._replies.flush()


def _unexpected(error: Exception) -> EngineError:
    """Names the fault by its type and place. Its own message could quote the document, so it must be asked for."""
    if os.environ.get(TRACEBACK_VARIABLE):
        return EngineError("".join(traceback.format_exception(error)).rstrip())
    place = traceback.extract_tb(error.__traceback__)[-1]
    return EngineError(
        say(
            "Clearcopy failed on this file ({fault} at {file}:{line}). "
            "Try the other pages, and please report this message.",
            fault=type(error).__name__,
            file=Path(place.filename).name,
            line=place.lineno,
        )
    )


def main() -> None:
    requests, replies = claim_standard_streams()
    gc.set_threshold(COLLECT_EVERY)
    service = _Service(replies)
    progress.listen(service)
    threading.Thread(target=service.receive, args=(requests,), daemon=True).start()
    service.serve()


if __name__ == "__main__":
    main()
