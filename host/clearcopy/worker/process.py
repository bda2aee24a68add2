"""One worker process, watched for hangs, crashes and runaway memory."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading

import psutil

from clearcopy.messages.translation import say
from clearcopy.runtime import limits
from clearcopy.runtime.progress import WHOLE_FILE, Step
from clearcopy.worker.messages import TRACEBACK_VARIABLE, Alive, Done, Forget, GiveWay, Task

# Seconds with no sign of life: above the time-out of one OCR call, on a busy machine.
PATIENCE = 150.0
# Seconds with no sign of life and no use of the processor either: a deadlock.
STALLED = 30.0
# Seconds between looks at a silent worker.
WATCH_EVERY = 0.2
# Numerical libraries' thread pools spin between our small products, and take the browser's cores.
ONE_THREAD = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
}


class WorkerLostError(Exception):
    def __init__(self, cause: str, step: Step | None) -> None:
        super().__init__(cause)
        self.step = step


class WorkerEndedError(WorkerLostError):
    """It crashed, or was killed from outside: the two look the same."""


def _cpu_allowed(step: Step) -> float:
    """Opening a file may mean rebuilding its cross-reference table from end to end."""
    return limits.MUPDF_SECONDS if step.engine == "mupdf" and step.page != WHOLE_FILE else limits.PDFIUM_SECONDS


class WorkerProcess:
    def __init__(self) -> None:
        # -P keeps the current folder, which may hold anybody's files, off the import path.
        self._process = psutil.Popen(
            [sys.executable, "-P", "-m", "clearcopy.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if os.environ.get(TRACEBACK_VARIABLE) else subprocess.DEVNULL,
            env=os.environ | ONE_THREAD,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._sending = threading.Lock()
        self._replies: queue.SimpleQueue[Alive | Done | None] = queue.SimpleQueue()
        self.pdfs: set[int] = set()
        threading.Thread(target=self._receive, daemon=True).start()

    def send(self, message: Task | GiveWay | Forget) -> None:
        # A closed pipe shows in `result`, as a crash.
        with self._sending, contextlib.suppress(OSError, ValueError):
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def result(self) -> Done:
        step: Step | None = None
        while True:
            reply = self._next_reply(step)
            if isinstance(reply, Done):
                return reply
            step = reply.step

    def kill(self) -> None:
        with contextlib.suppress(psutil.Error):
            for process in (*self._process.children(recursive=True), self._process):
                process.kill()
        self._process.wait()
        with self._sending, contextlib.suppress(OSError):
            self._process.stdin.close()

    def _next_reply(self, step: Step | None) -> Alive | Done:
        cpu_since, cpu_before = None, None
        # Added up, not read off a clock, which runs on while the computer sleeps.
        silent = stalled = 0.0
        while True:
            try:
                reply = self._replies.get(timeout=WATCH_EVERY)
            except queue.Empty:
                cpu, memory = self._usage()
                cpu_since = cpu if cpu_since is None else cpu_since
                silent += WATCH_EVERY
                stalled, cpu_before = stalled + WATCH_EVERY if 0 < cpu == cpu_before else 0.0, cpu
                if memory > limits.MAX_WORKER_MEMORY:
                    raise WorkerLostError(say("ran out of memory"), step) from None
                if silent > PATIENCE or stalled > STALLED or (step and cpu - cpu_since > _cpu_allowed(step)):
                    raise WorkerLostError(say("stopped answering"), step) from None
                continue
            if reply is None:
                raise WorkerEndedError(say("crashed"), step)
            return reply

    def _usage(self) -> tuple[float, int]:
        """CPU seconds and bytes. Children count: on Windows a virtual environment's python only starts another."""
        try:
            family = [self._process, *self._process.children()]
            return sum(sum(p.cpu_times()[:2]) for p in family), sum(p.memory_info().rss for p in family)
        except psutil.Error:
            return 0.0, 0

    def _receive(self) -> None:
        try:
            with self._process.stdout as replies, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    self._replies.put(pickle.load(replies))
        finally:
            self._replies.put(None)
