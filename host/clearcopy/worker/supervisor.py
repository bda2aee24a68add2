"""Runs jobs in a worker process, puts copies before background work, and replaces a worker that is lost."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from clearcopy.errors import EngineError, InstallationError
from clearcopy.messages.translation import say
from clearcopy.model.page import Ocr
from clearcopy.runtime.progress import WHOLE_FILE, Interrupted, Step
from clearcopy.worker.messages import Forget, GiveWay, Opening, Task
from clearcopy.worker.process import WorkerEndedError, WorkerLostError, WorkerProcess
from clearcopy.worker.self_test import self_test

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

P = ParamSpec("P")
R = TypeVar("R")

# Pages that MuPDF may fail on before PDFium takes the whole file: each failure costs seconds.
MUPDF_FAILURES_ALLOWED = 2

_serials = itertools.count(1)


@dataclass(eq=False)
class Pdf:
    """All that a new worker needs to take a document over."""

    source: Path | bytes = field(repr=False)
    password: str | None = field(default=None, repr=False)
    ocr: Ocr = Ocr.AUTO
    key: int = field(default_factory=lambda: next(_serials), init=False)
    failures: set[Step] = field(default_factory=set, init=False)
    lessons: list[Task] = field(default_factory=list, init=False, repr=False)
    is_forgotten: bool = field(default=False, init=False)

    def note_failure(self, step: Step) -> None:
        self.failures.add(step)
        if sum(failure.engine == "mupdf" for failure in self.failures) > MUPDF_FAILURES_ALLOWED:
            self.failures.add(Step("mupdf", WHOLE_FILE))


class Worker:
    """Safe to use from several threads. The process starts with the first job."""

    def __init__(self) -> None:
        self._process: WorkerProcess | None = None
        self._turns = threading.Condition()
        self._busy = False
        self._urgent = 0
        self._background: Task | None = None
        self._closed = False
        self._installation_works = False

    def run(self, job: Callable[Concatenate["Reader", P], R], pdf: Pdf, /, *args: P.args, **kwargs: P.kwargs) -> R:
        with self._urgent_turn():
            return cast(R, self._complete(Task(next(_serials), job, args, kwargs), pdf))

    def call(self, job: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Runs a job that needs no PDF."""
        with self._urgent_turn():
            return cast(R, self._complete(Task(next(_serials), job, args, kwargs), None))

    def teach(self, job: Callable[Concatenate["Reader", P], R], pdf: Pdf, /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Runs a job now, and again in any worker that replaces this one."""
        task = Task(next(_serials), job, args, kwargs)
        with self._urgent_turn():
            result = self._complete(task, pdf)
            pdf.lessons.append(task)
        return cast(R, result)

    def run_in_background(
        self, job: Callable[Concatenate["Reader", P], R], pdf: Pdf, /, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        while True:
            task = Task(next(_serials), job, args, kwargs, is_awaited=False)
            try:
                with self._background_turn(task):
                    if pdf.is_forgotten:
                        raise EngineError("This document has been closed. Open it again.")
                    return cast(R, self._complete(task, pdf))
            except Interrupted:
                continue

    def forget(self, pdf: Pdf) -> None:
        """Also ends the background work on it."""
        pdf.is_forgotten = True
        with self._urgent_turn():
            if self._process and pdf.key in self._process.pdfs:
                self._process.pdfs.remove(pdf.key)
                self._process.send(Forget(pdf.key))

    def start_afresh(self) -> None:
        """Drops all that has been read, as after a language was added."""
        with self._urgent_turn():
            self._end_process()

    def close(self) -> None:
        self._closed = True
        self._end_process()

    @contextmanager
    def _urgent_turn(self) -> Iterator[None]:
        with self._turns:
            self._urgent += 1
            try:
                if self._background and self._process:
                    self._process.send(GiveWay(self._background.serial))
                self._turns.wait_for(lambda: not self._busy)
            finally:
                self._urgent -= 1
            self._busy = True
        try:
            yield
        finally:
            self._end_turn()

    @contextmanager
    def _background_turn(self, task: Task) -> Iterator[None]:
        with self._turns:
            self._turns.wait_for(lambda: not self._busy and not self._urgent)
            self._started()  # so that there is a process to tell to give way
            self._busy, self._background = True, task
        try:
            yield
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        with self._turns:
            self._busy, self._background = False, None
            self._turns.notify_all()

    def _complete(self, task: Task, pdf: Pdf | None) -> Any:
        try:
            return self._despite_losses(task, pdf)
        except InstallationError:
            self._end_process()  # a library that failed to load can't be tried again in it
            raise
        except EngineError:
            self._rule_out_the_installation()
            raise

    def _rule_out_the_installation(self) -> None:
        """Before a failure is blamed on the PDF."""
        if self._installation_works or self._closed:
            return
        try:
            self_test()
        except InstallationError:
            self._end_process()
            raise
        self._installation_works = True

    def _despite_losses(self, task: Task, pdf: Pdf | None) -> Any:
        lost_in: set[Step | None] = set()
        while True:
            try:
                return self._attempt(task, pdf)
            except WorkerLostError as loss:
                self._end_process()
                again = loss.step in lost_in
                lost_in.add(loss.step)
                if isinstance(loss, WorkerEndedError) and not again:
                    continue  # the page may be blameless, and the other engine can't decipher it
                self._rule_out_the_installation()
                if pdf and loss.step and loss.step not in pdf.failures:
                    pdf.note_failure(loss.step)
                elif again:
                    raise EngineError(
                        say(
                            "The PDF engine {what} on this file, also when started again. "
                            "Try fewer pages, or print the file to a new PDF.",
                            what=loss,
                        )
                    ) from None

    def _attempt(self, task: Task, pdf: Pdf | None) -> Any:
        process = self._started()
        tasks = [task]
        if pdf:
            if pdf.key not in process.pdfs:
                process.pdfs.add(pdf.key)
                tasks = [*pdf.lessons, task]
                opening = Opening(pdf.source, pdf.password, frozenset(pdf.failures), pdf.ocr)
                tasks[0] = replace(tasks[0], opening=opening)
            tasks = [replace(each, pdf=pdf.key) for each in tasks]
        for each in tasks:
            try:
                process.send(each)
                done = process.result()
            except KeyboardInterrupt:
                self._end_process()  # or its late answer would be taken for the next job's
                raise
            if done.error:
                raise done.error
        return done.value

    def _started(self) -> WorkerProcess:
        if self._closed:
            raise EngineError("This document has been closed. Open it again.")
        self._process = self._process or WorkerProcess()
        return self._process

    def _end_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
