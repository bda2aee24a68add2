"""Lays out one page: glyphs become fragments, regions, lines and paragraphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from clearcopy.language.characters import RIGHT_TO_LEFT, reads_right_to_left
from clearcopy.layout.code.finder import find_listings
from clearcopy.layout.hinted import stanza_for, with_formulas_folded
from clearcopy.layout.lines.accents import with_accents_joined
from clearcopy.layout.lines.directions import Direction, directions
from clearcopy.layout.lines.fragments import Fragment, Inset, find_fragments
from clearcopy.layout.lines.line import lines_of, rows_of
from clearcopy.layout.order.gutters import usual_size
from clearcopy.layout.order.margins import split_margins
from clearcopy.layout.order.numbered_lines import attach_numbers
from clearcopy.layout.order.regions import Fragments, regions_of
from clearcopy.layout.order.tags import tagged_regions
from clearcopy.layout.paragraphs.breaks import stanzas_of
from clearcopy.layout.paragraphs.drop_caps import part_initials
from clearcopy.layout.paragraphs.kinds import classified, mark_footnotes
from clearcopy.layout.paragraphs.listings import listing_stanza, note_columns
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page
from clearcopy.model.reasons import Decided

Region = list[Stanza]


# Footnotes and tables may outweigh the text. It is the largest size that has a quarter of the letters, and this many.
TEXT_SHARE, FEWEST_TEXT_LETTERS = 0.25, 400
# Points, for a page that has no text outside its hints.
USUAL_SIZE = 10

NO_HINTS = Hints()


@dataclass(frozen=True, slots=True)
class Layout:
    page: Page
    regions: list[Region]  # in reading order; a table or a hinted block is one region
    hints: Hints = NO_HINTS
    gaps: Sequence[Decided] = ()  # the strips of white that could have been gutters

    @property
    def stanzas(self) -> Iterator[Stanza]:
        return (stanza for region in self.regions for stanza in region)


def lay_out(page: Page, hints: Hints = NO_HINTS) -> Layout:
    comments: dict[int, list[int]] = defaultdict(list)
    for index, glyph in enumerate(page.glyphs):
        if glyph.comment:
            comments[glyph.comment].append(index)
    apart = hints.taken.union(*comments.values())
    found = directions(page.glyphs, (index for index in range(len(page.glyphs)) if index not in apart))
    main = _Text(found[0], hints) if found else None
    hinted = _hinted_regions(page, hints, main)
    regions = _main_regions(page, main, hinted) if main else [region for _, region in hinted]
    for direction in [*found[1:], *(each for own in comments.values() for each in directions(page.glyphs, own))]:
        text = _Text(direction, hints)
        regions += text.regions(text.fragments, Place.ASIDE)
    gaps = [Decided(main.direction.on_page(box), reason) for box, reason in main.gaps] if main else []
    return Layout(page, regions, hints, gaps)


class _Text:
    """The fragments of one direction, and what they have in common."""

    def __init__(self, direction: Direction, hints: Hints) -> None:
        self.direction = direction
        self.gaps: list[Decided] = []
        chars = with_accents_joined(with_formulas_folded(direction.chars, hints.inline))
        self.fragments = find_fragments(chars)
        text = "".join([char.text for char in chars])
        self.right_to_left = bool(RIGHT_TO_LEFT.search(text)) and reads_right_to_left(text)
        self.size = usual_size(self.fragments, max(1 - max(TEXT_SHARE, FEWEST_TEXT_LETTERS / len(chars)), 0.5))
        monospaced = sum(len(each.chars) for each in self.fragments if each.chars[0].glyph.style.monospaced)
        self._is_typewritten = 2 * monospaced > len(chars)

    def region(self, part: Fragments) -> Region:
        return classified(lines_of(rows_of(part)), self.size, self._is_typewritten)

    def regions(self, fragments: Fragments, place: Place) -> list[Region]:
        return [_placed(self.region(part), place) for part in regions_of(fragments, self.right_to_left, self.gaps)]


def _hinted_regions(page: Page, hints: Hints, text: _Text | None) -> list[tuple[Box, Region]]:
    direction, size = (text.direction, text.size) if text else (Direction(0, []), USUAL_SIZE)
    tables = [(grid.box, region) for grid in hints.tables if (region := _table_region(page, grid, hints))]
    return tables + [(hint.block.start.box, [stanza_for(hint, page, direction, size)]) for hint in hints.blocks]


def _main_regions(page: Page, text: _Text, hinted: list[tuple[Box, Region]]) -> list[Region]:
    direction = text.direction
    insets = {_inset(direction.turned(box), region, text.size): region for box, region in hinted}
    listings = find_listings(text.fragments, () if direction.angle else page.rules)
    for stanza in map(listing_stanza, listings):
        insets[_listing_inset(stanza)] = [stanza]
    listed = {char for listing in listings for char in listing.chars}
    rest = [fragment for fragment in text.fragments if fragment.chars[0] not in listed] if listed else text.fragments
    margins = split_margins([*rest, *insets], direction.turned(Box(0, 0, page.width, page.height)), text.size)
    regions = text.regions(margins.header, Place.HEADER)
    body = margins.body, text.right_to_left, text.gaps
    for part in tagged_regions(*body) or regions_of(*body):
        by_height = sorted(part, key=lambda fragment: fragment.top + fragment.bottom)
        for inset, fragments in groupby(by_height, key=insets.get):
            regions.append(inset or text.region(list(fragments)))
    regions += text.regions(margins.footer, Place.FOOTER)
    mark_footnotes(regions, text.size)
    stanzas = [stanza for region in regions for stanza in region]
    part_initials(stanzas)
    note_columns(stanzas)
    if margins.line_numbers:
        prose = [stanza for stanza in stanzas if stanza.place is Place.BODY and not (stanza.block or stanza.indenting)]
        attach_numbers(margins.line_numbers, [line for stanza in prose for line in stanza.lines])
    counters = [each for listing in listings for number in listing.numbers for each in find_fragments(number)]
    return regions + text.regions(margins.line_numbers + counters, Place.LINE_NUMBERS)


def _listing_inset(stanza: Stanza) -> Fragment:
    first, last = stanza.lines[0], stanza.lines[-1]
    char, height = first.chars[0], last.y - first.y + 0.6 * first.size
    return Inset([char], stanza.start, stanza.end, last.y, first.size, char.index, height)


def _inset(box: Box, region: Region, size: float) -> Fragment:
    first = region[0].lines[0].chars[0]
    slack = min(size / 2, box.width / 4, box.height / 4)  # a table's box may graze its caption or the gutter
    return Inset([first], box.x0 + slack, box.x1 - slack, box.y1 - slack, size, first.index, box.height - 2 * slack)


def _table_region(page: Page, grid: Grid, hints: Hints) -> Region:
    region: Region = []
    for cell in grid.cells:
        for direction in directions(page.glyphs, (index for index in cell.glyphs if not page.glyphs[index].comment)):
            text = _Text(direction, hints)
            for stanza in stanzas_of(lines_of(rows_of(text.fragments))):
                stanza.place, stanza.cell = Place.TABLE, (grid, cell)
                region.append(stanza)
    return region


def _placed(region: Region, place: Place) -> Region:
    for stanza in region:
        stanza.place = place
        if stanza.kind is Kind.HEADING and place not in (Place.BODY, Place.HEADER):
            stanza.kind = Kind.PARAGRAPH
    return region
