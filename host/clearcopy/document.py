"""The library's document. It parses nothing itself: a supervised worker does."""

import os
import weakref
from pathlib import Path
from typing import Self

from clearcopy.diagnosis import PageDiagnosis
from clearcopy.errors import ClearcopyError
from clearcopy.jobs import check, copy, text
from clearcopy.page_ranges import Pages, page_numbers
from clearcopy.passage import Passage
from clearcopy.worker.supervisor import Pdf, Worker


class Document:
    """An open PDF, from `clearcopy.open`. Pages count from 1; `pages` is a number, numbers, or a text like "2,5-7"."""

    def __init__(self, source: str | os.PathLike[str] | bytes, *, password: str | None = None) -> None:
        self._pdf = Pdf(source if isinstance(source, bytes) else Path(source).absolute(), password)
        self._worker = Worker()
        self._close = weakref.finalize(self, self._worker.close)
        try:
            self.page_count = self._worker.run(text.page_count, self._pdf)
        except ClearcopyError:
            self.close()
            raise

    def text(self, pages: Pages = None, *, line_breaks: bool = False) -> Passage:
        """What the pages show, in reading order. With `line_breaks`, wrapped lines are not joined."""
        return self._worker.run(text.read_text, self._pdf, page_numbers(pages, self.page_count), line_breaks)

    def fix_copy(self, copied: str, *, line_breaks: bool = False) -> Passage:
        """What the page shows at the place from which a viewer copied this."""
        return self._worker.run(copy.fix_copy, self._pdf, copied, "any", line_breaks).passage

    def check(self, pages: Pages = None) -> list[PageDiagnosis]:
        """Whether each page and font is healthy, scanned or broken, why, and what is done about it."""
        return [self._worker.run(check.diagnose, self._pdf, number) for number in page_numbers(pages, self.page_count)]

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(source: str | os.PathLike[str] | bytes, *, password: str | None = None) -> Document:
    """Opens a PDF, given its path or its bytes."""
    return Document(source, password=password)
