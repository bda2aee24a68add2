"""The PDFs that are open, within bounds: the least recently used one makes room, and the extension opens it again."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field

from clearcopy.bridge.errors import DocumentClosedError
from clearcopy.bridge.protocol import Viewer
from clearcopy.messages.translation import say
from clearcopy.model.diagnosis import PageDiagnosis
from clearcopy.worker.supervisor import Pdf

# More tabs than someone copies from in turn.
MAX_DOCUMENTS = 8
# The files held in memory together. One file may be larger, and is then the only one.
MAX_BYTES = 256 * 2**20


@dataclass(eq=False, slots=True)
class OpenPdf:
    pdf: Pdf
    viewer: Viewer
    page_count: int
    diagnoses: dict[int, PageDiagnosis] = field(default_factory=dict)

    @property
    def held_bytes(self) -> int:
        return len(self.pdf.source) if isinstance(self.pdf.source, bytes) else 0


class Shelf:
    def __init__(self, on_close: Callable[[OpenPdf], None]) -> None:
        self._on_close = on_close
        self._documents: OrderedDict[int, OpenPdf] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, document: OpenPdf) -> int:
        # Random, so that a number from before a restart of the host never names another PDF.
        number = secrets.randbits(48)
        evicted = []
        with self._lock:
            self._documents[number] = document
            while self._overfull():
                evicted.append(self._documents.popitem(last=False)[1])
        for old in evicted:
            self._on_close(old)
        return number

    def get(self, number: int) -> OpenPdf:
        with self._lock:
            if number not in self._documents:
                raise DocumentClosedError(say("This PDF is no longer open. Reload its tab."))
            self._documents.move_to_end(number)
            return self._documents[number]

    def close(self, number: int) -> None:
        with self._lock:
            document = self._documents.pop(number, None)
        if document:
            self._on_close(document)

    def _overfull(self) -> bool:
        held = sum(document.held_bytes for document in self._documents.values())
        return len(self._documents) > MAX_DOCUMENTS or (len(self._documents) > 1 and held > MAX_BYTES)
