"""Bookmarks. pikepdf's own copying drops those that lead to the web, and reads them all again for each part."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, ObjectSet, Pdf

from clearcopy.pdf.assembly.carrier import Carrier
from clearcopy.pdf.assembly.objects import as_dictionary
from clearcopy.pdf.assembly.source import SourcePdf

KEPT_ENTRIES = ("/Title", "/Dest", "/A", "/C", "/F")


class Bookmark(NamedTuple):
    entries: Any
    parent: int | None
    page: int | None  # its index


class NewBookmark(NamedTuple):
    entries: Any
    is_open: bool
    children: list["NewBookmark"]


class BookmarkTree:
    """A source's bookmarks. The title of one that leads to a page counts as content of that page."""

    def __init__(self, source: SourcePdf) -> None:
        self._all: list[Bookmark] = []
        self._going_with: dict[int | None, list[int]] = defaultdict(list)  # None for those that go with every page
        waiting: list[tuple[Any, int | None]] = [(as_dictionary(source.catalogue.get("/Outlines")).get("/First"), None)]
        seen, last_page = ObjectSet(), None
        while waiting:
            item, parent = waiting.pop()
            if not isinstance(item, Dictionary) or not seen.add(item):
                continue
            action = as_dictionary(item.get("/A"))
            is_jump = action.get("/S") == Name.GoTo
            place = source.place_of(item.get("/Dest", action.get("/D") if is_jump else None))
            if place:
                last_page = place[0]
                self._going_with[last_page].append(len(self._all))
            elif len(action) and not is_jump:
                self._going_with[None if parent is None else last_page].append(len(self._all))
            waiting += [(item.get("/Next"), parent), (item.get("/First"), len(self._all))]
            self._all.append(Bookmark(item, parent, place[0] if place else None))

    def carried(self, carrier: Carrier) -> list[NewBookmark]:
        top: list[NewBookmark] = []
        copies: dict[int, NewBookmark] = {}
        for at in range(len(self._all)) if carrier.source.is_whole else self._kept(list(carrier.pages)):
            original = self._all[at].entries
            copy = carrier.target.make_indirect(Dictionary(Title=""))
            carrier.fill(copy, ((key, original[key]) for key in KEPT_ENTRIES if key in original))
            copies[at] = NewBookmark(copy, original.get_int("/Count", 0) >= 0, [])
            parent = next((each for each in self._ancestors(at) if each in copies), None)
            (top if parent is None else copies[parent].children).append(copies[at])
        return top

    def _kept(self, pages: list[int]) -> list[int]:
        kept = {at for page in (None, *pages) for at in self._going_with.get(page, ())}
        headings = {above for at in kept for above in self._ancestors(at) if self._all[above].page is None}
        return sorted(kept | headings)

    def _ancestors(self, at: int) -> Iterator[int]:
        while (parent := self._all[at].parent) is not None:
            yield parent
            at = parent


def write_outline(pdf: Pdf, top: list[NewBookmark]) -> None:
    root = NewBookmark(pdf.make_indirect(Dictionary(Type=Name.Outlines)), True, top)
    from_the_top = [root]
    for bookmark in from_the_top:
        from_the_top.extend(bookmark.children)
    for entries, is_open, children in reversed(from_the_top):
        if not children:
            continue
        entries.First, entries.Last = children[0].entries, children[-1].entries
        shown = sum(1 + max(child.entries.get("/Count", 0), 0) for child in children)
        entries.Count = shown if is_open else -shown
        for child in children:
            child.entries.Parent = entries
        for before, after in pairwise(children):
            before.entries.Next, after.entries.Prev = after.entries, before.entries
    pdf.Root.Outlines = root.entries
