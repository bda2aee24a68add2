"""Leaves running headers, footers and page numbers out of a selection that crosses pages."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from clearcopy.language.labels import PAGE_NUMBER
from clearcopy.layout.flow.runs import Excerpt
from clearcopy.layout.order.margins import FOOTER_ZONE, HEADER_ZONE
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.cues import ends_sentence, same_size
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind

# Ems by which a running line may move between pages, as it does on scans.
DRIFT = 2.0
# Pages to either side that are compared. Books alternate two headers.
NEIGHBOURS = 2
EDGE_STANZAS = 2
# Characters. What is longer, and not repeated word for word, is content.
LONGEST_LABEL = 110
# Characters. Turned text that is shorter may be the same axis label on two charts.
SHORTEST_STAMP = 30


class Selected(NamedTuple):
    layout: Layout
    excerpts: list[Excerpt]


def without_furniture(pages: Iterable[Selected]) -> Iterator[Selected]:
    """What the selection starts or ends in stays. Only a page's neighbours are held in memory."""
    upcoming = iter(pages)
    ahead = deque(islice(upcoming, NEIGHBOURS))
    behind: deque[Layout] = deque(maxlen=NEIGHBOURS)
    while ahead:
        ahead.extend(islice(upcoming, 1))
        layout, excerpts = ahead.popleft()
        running = _running(layout, [*behind, *(page.layout for page in ahead)]) if behind or ahead else set()
        kept = [excerpt for excerpt in excerpts if excerpt.stanza not in running]
        if running and not (behind and ahead):
            kept = _with_end(layout, excerpts, kept, Place.HEADER if ahead else Place.FOOTER)
        yield Selected(layout, kept)
        behind.append(layout)


def _with_end(layout: Layout, selected: list[Excerpt], kept: list[Excerpt], outer: Place) -> list[Excerpt]:
    if not kept:
        return selected
    body = [stanza for stanza in layout.stanzas if stanza.place in (Place.BODY, Place.TABLE)]
    nearest = body[:1] if outer is Place.HEADER else body[-1:]
    if not any(excerpt.stanza in nearest for excerpt in selected):  # then the viewer's order strayed into the margin
        return kept
    staying = {excerpt.stanza for excerpt in kept} | set(
        body[:EDGE_STANZAS] if outer is Place.HEADER else body[-EDGE_STANZAS:]
    )
    return [e for e in selected if e.stanza in staying or (e.stanza.place is outer and not _is_page_number(e.stanza))]


def _running(layout: Layout, neighbours: list[Layout]) -> set[Stanza]:
    return {stanza for stanza in outer_stanzas(layout) if is_running(stanza, layout, neighbours)}


def is_running(stanza: Stanza, layout: Layout, others: Iterable[Layout]) -> bool:
    """For one of the `outer_stanzas`. No more of the other pages are asked for than it takes."""
    return _is_page_number(stanza) or any(
        _repeats(stanza, twin, other.page.number - layout.page.number)
        for other in others
        if abs(other.page.number - layout.page.number) <= NEIGHBOURS or _is_no_heading(stanza, layout)
        for twin in outer_stanzas(other)
    )


def _is_no_heading(stanza: Stanza, layout: Layout) -> bool:
    """Pages far apart may well begin with the same heading, such as "Exercises"."""
    text = max(layout.stanzas, key=lambda each: len(each.text))
    return stanza.place is not Place.BODY and (stanza.kind is not Kind.HEADING or stanza.size < text.size)


def outer_stanzas(layout: Layout) -> list[Stanza]:
    """What stands in the margins, and the text's first and last lines, since a header may sit close to them."""
    body = [stanza for stanza in layout.stanzas if stanza.place is Place.BODY and not stanza.block]
    by_height = sorted(body, key=lambda stanza: stanza.lines[0].y)  # a short footer is read with the column above it
    outer = dict.fromkeys(body[:EDGE_STANZAS] + body[-EDGE_STANZAS:] + by_height[:1] + by_height[-1:])
    edges = [stanza for stanza in outer if _is_at_the_edge(stanza, layout.page.height)]
    margins = [stanza for stanza in layout.stanzas if stanza.place in (Place.HEADER, Place.FOOTER, Place.ASIDE)]
    return [stanza for stanza in margins + edges if stanza.kind not in (Kind.FOOTNOTE, Kind.CAPTION, Kind.CODE)]


def _is_at_the_edge(stanza: Stanza, height: float) -> bool:
    """A sentence is spared further in, since the same note may stand under two tables."""
    zone = HEADER_ZONE if stanza.kind is not Kind.PARAGRAPH or ends_sentence(stanza.lines[-1]) else FOOTER_ZONE
    return len(stanza.lines) <= 2 and not zone < stanza.lines[0].y / height < 1 - zone


def _is_page_number(stanza: Stanza) -> bool:
    is_marginal = stanza.place in (Place.HEADER, Place.FOOTER) and stanza.kind is not Kind.HEADING
    return is_marginal and bool(PAGE_NUMBER.fullmatch(stanza.text))


def _repeats(stanza: Stanza, other: Stanza, pages_on: int) -> bool:
    line, other_line = stanza.lines[0], other.lines[0]
    if abs(line.y - other_line.y) > DRIFT * line.size or not same_size(line.size, other_line.size):
        return False
    if sorted(stanza.text.split()) == sorted(other.text.split()):
        return stanza.place is not Place.ASIDE or len(stanza.text) > SHORTEST_STAMP
    if stanza.kind is Kind.HEADING or stanza.place is Place.ASIDE:
        return False
    numbers, others = ([int(number) for number in re.findall(r"\d{1,6}", each.text)] for each in (stanza, other))
    steps = {b - a for a, b in zip(numbers, others, strict=False)}
    if re.sub(r"[\d\s]", "", stanza.text) == re.sub(r"[\d\s]", "", other.text) and steps - {0} == {pages_on}:
        return stanza.kind is not Kind.LIST_ITEM and (stanza.place is not Place.BODY or "page" in stanza.text.lower())
    # Facing pages carry different words on the same line: the book's title and the chapter's.
    is_twin = (
        abs(line.y - other_line.y) < line.size / 2
        and len(stanza.lines) == len(other.lines) == 1
        and line.size == other_line.size
    )
    has_page_number = any(b - a == pages_on for a in numbers for b in others)
    are_labels = all(len(each.text) < LONGEST_LABEL and not ends_sentence(each.lines[-1]) for each in (stanza, other))
    return Place.BODY not in (stanza.place, other.place) and are_labels and (has_page_number or is_twin)
