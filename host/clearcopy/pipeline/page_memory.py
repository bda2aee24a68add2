"""Remembers what was worked out about pages. All open documents share one bound."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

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


_notes: OrderedDict[tuple[int, int], PageNotes] = OrderedDict()


def notes_on(document: int, page: int) -> PageNotes:
    key = (document, page)
    if key not in _notes:
        weight = sum(notes.weight for notes in _notes.values())
        while weight > MOST_GLYPHS:
            weight -= _notes.popitem(last=False)[1].weight
        _notes[key] = PageNotes()
    _notes.move_to_end(key)
    return _notes[key]


def remembered(document: int) -> dict[int, PageNotes]:
    return {page: notes for (owner, page), notes in _notes.items() if owner == document}


def forget(document: int) -> None:
    for page in remembered(document):
        del _notes[document, page]
