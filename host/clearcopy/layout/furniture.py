"""Leaves running headers, footers and page numbers out of a selection that crosses pages."""

import re
from collections import defaultdict
from collections.abc import Sequence

from clearcopy.layout.blocks import Kind
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs import Place, Stanza
from clearcopy.layout.runs import Excerpt

PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p|seite|página|pagina|strona|стр|страница|第)\.? ?)?"
    r"(?:\d{1,4}|[ivx]{1,6}) ?页?(?: ?(?:/|[^\W\d]{1,3}) ?\d{1,4})?\W*",
    re.I,
)
OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
# Ems by which a running line may move between pages, as it does on scans.
DRIFT = 2.0
# Pages to either side that are compared. Books alternate two headers.
NEIGHBOURS = 2


def without_furniture(layouts: Sequence[Layout], pages: list[list[Excerpt]]) -> list[list[Excerpt]]:
    """`pages` holds what is selected of each layout. What the selection starts or ends in stays."""
    if len(pages) < 2:
        return pages
    running = _running(layouts)
    kept = [[excerpt for excerpt in page if excerpt.stanza not in running] for page in pages]
    kept[0] = _with_end(layouts[0], pages[0], kept[0], Place.HEADER)
    kept[-1] = _with_end(layouts[-1], pages[-1], kept[-1], Place.FOOTER)
    return kept


def _with_end(layout: Layout, selected: list[Excerpt], kept: list[Excerpt], outer: Place) -> list[Excerpt]:
    if not kept:
        return selected
    body = [stanza for stanza in layout.stanzas if stanza.place is Place.BODY]
    nearest = body[:1] if outer is Place.HEADER else body[-1:]
    if not any(excerpt.stanza in nearest for excerpt in selected):  # then the viewer's order strayed into the margin
        return kept
    staying = {excerpt.stanza for excerpt in kept}
    return [e for e in selected if e.stanza in staying or (e.stanza.place is outer and not _is_page_number(e.stanza))]


def _running(layouts: Sequence[Layout]) -> set[Stanza]:
    marginal: dict[int, list[Stanza]] = defaultdict(list)
    for at, layout in enumerate(layouts):
        marginal[at] = [
            s for s in layout.stanzas if s.place in (Place.HEADER, Place.FOOTER) and s.kind is not Kind.FOOTNOTE
        ]
    return {
        stanza
        for at in range(len(layouts))
        for stanza in marginal[at]
        if _is_page_number(stanza)
        or any(
            _repeats(stanza, other, layouts[near].page.number - layouts[at].page.number)
            for near in range(at - NEIGHBOURS, at + NEIGHBOURS + 1)
            for other in marginal[near]
            if near != at
        )
    }


def _is_page_number(stanza: Stanza) -> bool:
    return stanza.kind is not Kind.HEADING and bool(PAGE_NUMBER.fullmatch(stanza.text))


def _repeats(stanza: Stanza, other: Stanza, pages_on: int) -> bool:
    line = stanza.lines[0]
    if stanza.place is not other.place or abs(line.y - other.lines[0].y) > DRIFT * line.size:
        return False
    if sorted(stanza.text.split()) == sorted(other.text.split()):
        return True
    numbers, others = ([int(number) for number in re.findall(r"\d{1,6}", each.text)] for each in (stanza, other))
    if re.sub(r"[\d\s]", "", stanza.text) == re.sub(r"[\d\s]", "", other.text) and len(numbers) == len(others):
        return stanza.kind is not Kind.HEADING and all(
            b - a in (0, pages_on) for a, b in zip(numbers, others, strict=True)
        )
    folios, other_folios = (OUTER_NUMBER.findall(each.text) for each in (stanza, other))
    return stanza.kind is not Kind.HEADING and any(int(b) - int(a) == pages_on for a in folios for b in other_folios)
