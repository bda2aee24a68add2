"""Recognises a page's running heads by any other page of the document, without reading them all."""

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from itertools import groupby
from typing import TYPE_CHECKING

from clearcopy.errors import LimitError, UnreadableFileError
from clearcopy.layout.flow.running_heads import NEIGHBOURS, is_running, outer_stanzas
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.stanza import Place, Stanza

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader
    from clearcopy.selection.viewers import Viewer

# Pages with the same words that are looked at. A chapter's title is also in the contents and on its first page.
MOST_WITNESSES = 3
# Chars. Fewer are on every page.
SHORTEST_CLUE = 4


def running_heads(
    reader: "Reader", viewer: "Viewer | None", layout: Layout, wanted: Iterable[Stanza], selected: Set[int]
) -> set[Stanza]:
    """Those of the `wanted` stanzas that are headers, footers or page numbers. `selected` are the copy's pages."""
    number = layout.page.number
    near = [page for page in range(number - NEIGHBOURS, number + NEIGHBOURS + 1) if page != number]

    def witnesses(stanza: Stanza) -> Iterator[Layout]:
        pages = [page for page in near if page in selected or (not viewer and reader.has_read(page))]
        for page in pages + (_pages_with_its_words(reader, viewer, number, stanza) if viewer else []):
            with suppress(UnreadableFileError, LimitError):  # it is no part of the copy
                yield reader.glance(page)

    candidates = set(outer_stanzas(layout)).intersection(wanted)
    return {stanza for stanza in candidates if is_running(stanza, layout, witnesses(stanza))}


def _pages_with_its_words(reader: "Reader", viewer: "Viewer", number: int, stanza: Stanza) -> list[int]:
    """The nearest, by the viewer's text: a broken font makes the same gibberish of a head on every page."""
    positions = reader.positions(viewer, number)
    runs = (list(run) for is_digit, run in groupby(stanza.lines[0].chars, lambda s: s.text.isdigit()) if not is_digit)
    places = [at for char in max(runs, key=len, default=[]) for index in char.indices for at in positions[index]]
    if len(places) < SHORTEST_CLUE:
        return []
    pages = viewer.index().pages_with(viewer.text(number)[min(places) : max(places) + 1]) - {number}
    reach = NEIGHBOURS if stanza.place is Place.BODY else viewer.page_count
    nearest = sorted(pages, key=lambda page: abs(page - number))[:MOST_WITNESSES]
    return [page for page in nearest if abs(page - number) <= reach]
