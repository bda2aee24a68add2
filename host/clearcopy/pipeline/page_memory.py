"""Remembers what was worked out about pages. All open documents share one bound."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import FIFOCache

T = TypeVar("T")

# About a hundred ordinary pages, or 200 MB with their layouts.
MOST_GLYPHS = 250_000
# What a page weighs with no glyphs on it, so that the number of pages is bounded too.
EMPTY_PAGE = 200


class PageNotes:
    """The results of each stage for one page."""

    def __init__(self) -> None:
        self.weight = EMPTY_PAGE
        self._results: dict[Hashable, Any] = {}

    def __contains__(self, stage: Hashable) -> bool:
        return stage in self._results

    def recall(self, stage: Hashable, work: Callable[[], T]) -> T:
        if stage not in self._results:
            self._results[stage] = work()
        return cast(T, self._results[stage])

    def keep_only(self, *stages: Hashable) -> None:
        self._results = {stage: result for stage, result in self._results.items() if stage in stages}


# A page is put in again whenever it is used, which also weighs it again. Merely looking at it changes no order.
_notes: FIFOCache[tuple[int, int], PageNotes] = FIFOCache(MOST_GLYPHS, lambda notes: min(notes.weight, MOST_GLYPHS))


def notes_on(document: int, page: int, glyphs: int | None = None) -> PageNotes:
    """`glyphs` says how many the page has, once that is known."""
    notes = _notes.pop((document, page), None) or PageNotes()
    if glyphs is not None:
        notes.weight = EMPTY_PAGE + glyphs
    _notes[document, page] = notes
    return notes


def remembered(document: int) -> dict[int, PageNotes]:
    """The page that was used last comes last."""
    return {page: notes for (owner, page), notes in _notes.items() if owner == document}


def forget(document: int) -> None:
    for page in remembered(document):
        del _notes[document, page]
