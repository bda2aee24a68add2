"""Whole pages as text."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from clearcopy.errors import LimitError, UnreadableFileError
from clearcopy.model.page import Ocr
from clearcopy.model.passage import Passage

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader


# As many pages as stay in memory until they are read again.
POOLED_PAGES = 30


def page_count(reader: "Reader") -> int:
    return reader.page_count


def read_text(reader: "Reader", pages: Sequence[int], line_breaks: bool = False) -> Passage:
    pool_evidence(reader, pages)
    return reader.text(pages, line_breaks)


def pool_evidence(reader: "Reader", pages: Sequence[int]) -> None:
    """Every page's evidence about a broken font helps the pages before it too."""
    if len(pages) > 1 and reader.ocr is not Ocr.ALWAYS:
        for number in pages[:POOLED_PAGES]:
            with suppress(UnreadableFileError, LimitError):  # told when the page's turn comes
                reader.survey(number)
        reader.refresh()
