"""The library's document. It parses nothing itself: a supervised worker does."""

import os
import weakref
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from clearcopy.errors import ClearcopyError
from clearcopy.model.areas import Area, ColumnLines, box_of, columns_for
from clearcopy.model.conversion import Conversion, format_of
from clearcopy.model.diagnosis import PageDiagnosis
from clearcopy.model.page import Ocr
from clearcopy.model.page_ranges import Pages, page_numbers
from clearcopy.model.passage import Passage
from clearcopy.model.repair import Repair
from clearcopy.model.table import Tables
from clearcopy.pipeline.jobs import check, convert, copy, tables, text
from clearcopy.pipeline.jobs.pictures import page_picture
from clearcopy.repair.file import RepairOptions, repair_file
from clearcopy.storage.saving import saving
from clearcopy.worker.sources import as_pdf, source_at
from clearcopy.worker.supervisor import Worker

if TYPE_CHECKING:
    from PIL.Image import Image

OcrChoice = Literal["auto", "always", "never"]


class Document:
    """An open PDF, from `clearcopy.open`. Pages count from 1; `pages` is a number, numbers, or a text like "2,5-7"."""

    def __init__(
        self, source: str | os.PathLike[str] | bytes, *, password: str | None = None, ocr: OcrChoice = "auto"
    ) -> None:
        if ocr not in tuple(Ocr):
            raise ValueError(f'ocr is "auto", "always" or "never", not {ocr!r}.')
        self._source = source if isinstance(source, bytes) else source_at(Path(source))
        self._worker = Worker()
        self._close = weakref.finalize(self, self._worker.close)
        try:
            self._pdf = as_pdf(self._worker, self._source, password, Ocr(ocr))
            self.page_count = self._worker.run(text.page_count, self._pdf)
        except ClearcopyError:
            self.close()
            raise

    def text(self, pages: Pages = None, *, line_breaks: bool = False) -> Passage:
        """What the pages show, in reading order. With `line_breaks`, wrapped lines are not joined."""
        return self._worker.run(text.read_text, self._pdf, page_numbers(pages, self.page_count), line_breaks)

    def fix_copy(self, copied: str, *, line_breaks: bool = False, whole: bool = False) -> Passage:
        """What the page shows where a viewer copied this. `whole` keeps the footnotes and such that it passes over."""
        return self._worker.run(copy.fix_copy, self._pdf, copied, "any", line_breaks, None, whole).passage

    def tables(
        self,
        pages: Pages = None,
        *,
        areas: Iterable[Area] = (),
        columns: ColumnLines | Sequence[ColumnLines] = (),
        join: bool = False,
    ) -> Tables:
        """The tables, in reading order. With `join`, one that goes on over several pages comes whole.

        Each of `areas` is (left, top, right, bottom) in points, and is read as a table on each page instead.
        `columns` are the lines between columns, in points from the left: one set for all tables, or one for each area.
        """
        boxes = [box_of(area) for area in ([areas] if isinstance(areas, str) else areas)]
        numbers, lines = page_numbers(pages, self.page_count), columns_for(len(boxes), columns)
        return self._worker.run(tables.read_tables, self._pdf, numbers, boxes, join, lines)

    def picture(self, page: int, *, dpi: float = 150) -> "Image":
        """The page as a viewer shows it."""
        return self._worker.run(page_picture, self._pdf, page_numbers(page, self.page_count)[0], dpi)

    def check(self, pages: Pages = None) -> list[PageDiagnosis]:
        """Whether each page and font is healthy, scanned or broken, why, and what is done about it."""
        return [self._worker.run(check.diagnose, self._pdf, number) for number in page_numbers(pages, self.page_count)]

    def convert(
        self, output: str | os.PathLike[str], pages: Pages = None, *, pictures: bool = True, replace: bool = False
    ) -> Conversion:
        """Writes Word, Markdown, HTML or text, as the output's name ends in .docx, .md, .html or .txt."""
        path = Path(output)
        form, numbers = format_of(path), page_numbers(pages, self.page_count)
        with saving(path, replace=replace, source=self._source) as draft:
            content, conversion = self._worker.run(convert.convert, self._pdf, numbers, form, path.stem, pictures)
            draft.write_bytes(content)
        return conversion

    def repair(
        self,
        output: str | os.PathLike[str],
        pages: Pages = None,
        *,
        sidecar: str | os.PathLike[str] | None = None,
        replace: bool = False,
        remove_signature: bool = False,
    ) -> Repair:
        """Writes the whole PDF, looking the same, with a right text layer on those pages. `sidecar` gets their text."""
        options = RepairOptions(pages, replace, remove_signature)
        text_file = Path(sidecar) if sidecar else None
        return repair_file(self._worker, self._pdf, self._source, Path(output), text_file, options)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open(source: str | os.PathLike[str] | bytes, *, password: str | None = None, ocr: OcrChoice = "auto") -> Document:
    """Opens a PDF or a picture, given its path or its bytes. `ocr` says when text is read from a page's picture."""
    return Document(source, password=password, ocr=ocr)
