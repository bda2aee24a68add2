"""Lays out one page: glyphs become fragments, regions, lines and paragraphs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from clearcopy.layout.accents import with_accents_joined
from clearcopy.layout.characters import RIGHT_TO_LEFT, reads_right_to_left
from clearcopy.layout.directions import Direction, directions
from clearcopy.layout.fragments import find_fragments
from clearcopy.layout.gutters import usual_size
from clearcopy.layout.kinds import classified, mark_footnotes
from clearcopy.layout.lines import lines_of, rows_of
from clearcopy.layout.margins import Margins, split_margins
from clearcopy.layout.order import regions_of
from clearcopy.layout.paragraphs import Place, Stanza
from clearcopy.layout.tags import tagged_regions
from clearcopy.model import Box, Page

Region = list[Stanza]


@dataclass(frozen=True, slots=True)
class Layout:
    page: Page
    regions: list[Region]  # in reading order

    @property
    def stanzas(self) -> Iterator[Stanza]:
        return (stanza for region in self.regions for stanza in region)


def lay_out(page: Page) -> Layout:
    return Layout(page, _regions(page, range(len(page.glyphs))))


def _regions(page: Page, indices: Iterable[int]) -> list[Region]:
    regions: list[Region] = []
    for rank, direction in enumerate(directions(page.glyphs, indices)):
        regions += _lay_out_direction(page, direction, is_main=rank == 0)
    return regions


def _lay_out_direction(page: Page, direction: Direction, is_main: bool) -> list[Region]:
    signs = with_accents_joined(direction.signs)
    fragments = find_fragments(signs)
    text = "".join([sign.text for sign in signs])
    right_to_left = bool(RIGHT_TO_LEFT.search(text)) and reads_right_to_left(text)
    size = usual_size(fragments)
    is_typewritten = 2 * sum(len(f.signs) for f in fragments if f.signs[0].glyph.style.monospaced) > len(signs)
    paper = direction.turned(Box(0, 0, page.width, page.height))
    margins = split_margins(fragments, paper) if is_main else Margins([], fragments, [], [])
    body = tagged_regions(margins.body, right_to_left) or regions_of(margins.body, right_to_left)
    parts = {
        Place.HEADER: regions_of(margins.header, right_to_left),
        Place.BODY if is_main else Place.ASIDE: body,
        Place.FOOTER: regions_of(margins.footer, right_to_left),
        Place.LINE_NUMBERS: regions_of(margins.line_numbers, right_to_left),
    }
    regions = []
    for place, placed in parts.items():
        for part in placed:
            regions.append(classified(lines_of(rows_of(part)), size, is_typewritten))
            for stanza in regions[-1]:
                stanza.place = place
    mark_footnotes(regions, size)
    return regions
