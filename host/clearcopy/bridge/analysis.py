"""Analyses pages ahead of the user, so that a copy rarely waits."""

import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from clearcopy.bridge.shelf import OpenPdf
from clearcopy.errors import ClearcopyError
from clearcopy.model.diagnosis import Verdict
from clearcopy.pipeline.jobs.area import prepare_areas
from clearcopy.pipeline.jobs.check import diagnose
from clearcopy.pipeline.jobs.copy import index_viewer, prepare_page, warm_up
from clearcopy.worker.supervisor import Worker

# Seconds of work after a PDF opens or is copied from: some pages of OCR, or all of most other documents.
BUDGET_SECONDS = 20.0
# Pages around the last copy. More would only push each other out of the worker's memory.
MAX_PAGES = 60


@dataclass(slots=True)
class _Plan:
    document: OpenPdf
    pages: deque[int]
    needs_index: bool
    seconds: float = 0.0


def pages_near(page: int, page_count: int) -> list[int]:
    """Nearest first, and the next page before the previous one, since people read on."""
    window = range(max(1, page - MAX_PAGES), min(page_count, page + MAX_PAGES) + 1)
    return sorted(window, key=lambda number: (abs(number - page), number < page))[:MAX_PAGES]


class Analysis:
    """One thread, which works on the document that was used last."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._plans: list[_Plan] = []
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def start(self, document: OpenPdf, near: int = 1) -> None:
        pages = deque(page for page in pages_near(near, document.page_count) if page not in document.diagnoses)
        with self._changed:
            self.stop(document)
            self._plans.append(_Plan(document, pages, document.viewer != "readable" and not document.diagnoses))
            self._changed.notify()

    def stop(self, document: OpenPdf) -> None:
        with self._changed:
            self._plans = [plan for plan in self._plans if plan.document is not document]

    def _work(self) -> None:
        with suppress(ClearcopyError):  # the first request meets it too
            self._worker.call(warm_up)
        while True:
            # No variable may hold the plan, and with it a closed PDF, while the next one is awaited.
            self._advance(self._next_plan())

    def _advance(self, plan: _Plan) -> None:
        started = time.monotonic()
        # A copy from that page meets the same error, and tells the user.
        with suppress(ClearcopyError):
            self._step(plan)
        plan.seconds += time.monotonic() - started

    def _next_plan(self) -> _Plan:
        with self._changed:
            while True:
                self._plans = [plan for plan in self._plans if plan.pages and plan.seconds < BUDGET_SECONDS]
                if self._plans:
                    return self._plans[-1]
                self._changed.wait()

    def _step(self, plan: _Plan) -> None:
        document = plan.document
        if plan.needs_index:
            plan.needs_index = False
            self._worker.run_in_background(index_viewer, document.pdf)
        else:
            page = plan.pages.popleft()
            document.diagnoses[page] = self._worker.run_in_background(diagnose, document.pdf, page)
            if document.viewer == "readable":  # which asks for its pages itself
                return
            self._worker.run_in_background(prepare_page, document.pdf, page, document.viewer)
            if document.diagnoses[page].verdict is Verdict.SCANNED:
                self._worker.run_in_background(prepare_areas, document.pdf)
