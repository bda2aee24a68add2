"""Puts the text of a page's main direction in order, with its margins, listings, notes and hinted blocks."""

from collections.abc import Sequence

from clearcopy.layout.code.listing import Listing
from clearcopy.layout.directed_text import DirectedText, Insets, Region, placed
from clearcopy.layout.lines.fragments import Fragment, Inset, find_fragments
from clearcopy.layout.order.icons import find_icons
from clearcopy.layout.order.margin_notes import MarginNote, find_margin_notes
from clearcopy.layout.order.margins import split_margins
from clearcopy.layout.order.numbered_lines import attach_numbers
from clearcopy.layout.order.regions import Fragments
from clearcopy.layout.order.tags import BLOCK_ROLES, block_of, tagged_regions
from clearcopy.layout.paragraphs.cues import SAME_SIZE
from clearcopy.layout.paragraphs.drop_caps import part_initials
from clearcopy.layout.paragraphs.kinds import mark_footnotes
from clearcopy.layout.paragraphs.listings import listing_stanza, note_columns
from clearcopy.layout.paragraphs.side_blocks import mark_side_blocks
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import FormulaBlock, Kind
from clearcopy.model.geometry import Box
from clearcopy.model.page import Page

# What a point sideways counts for, beside one up or down, in finding the line that a note stands beside.
SIDEWAYS = 0.2


def main_regions(
    page: Page, text: DirectedText, hinted: list[tuple[Box, Region]], listings: list[Listing]
) -> list[Region]:
    direction = text.direction
    rules = text.upright(page.rules)
    insets = {_inset(direction.turned(box), region, text.size): [region] for box, region in hinted}
    insets |= {_listing_inset(stanza): [[stanza]] for stanza in map(listing_stanza, listings)}
    listed = {char for listing in listings for char in listing.chars}
    rest = [fragment for fragment in text.fragments if fragment.chars[0] not in listed] if listed else text.fragments
    margins = split_margins([*rest, *insets], direction.turned(Box(0, 0, page.width, page.height)), text.size)
    regions = _margin(text, margins.header, rules, Place.HEADER)
    regions += _body(text, margins.body, rules, insets)
    regions += _margin(text, margins.footer, rules, Place.FOOTER)
    mark_footnotes(regions, text.size)
    mark_side_blocks(regions, text.size)
    stanzas = [stanza for region in regions for stanza in region]
    part_initials(stanzas)
    note_columns(stanzas)
    if margins.line_numbers:
        prose = [stanza for stanza in stanzas if stanza.place is Place.BODY and not (stanza.block or stanza.indenting)]
        attach_numbers(margins.line_numbers, [line for stanza in prose for line in stanza.lines])
    counters = [each for listing in listings for number in listing.numbers for each in find_fragments(number)]
    return regions + text.regions(margins.line_numbers + counters, Place.LINE_NUMBERS)


def _margin(text: DirectedText, fragments: Fragments, rules: Sequence[Box], place: Place) -> list[Region]:
    return [placed(region, place) for region in text.in_order(*text.without_panels(fragments, rules), by_tags=False)]


def _body(text: DirectedText, fragments: Fragments, rules: Sequence[Box], insets: Insets) -> list[Region]:
    fragments, panels = text.without_panels(fragments, rules)
    icons = find_icons(fragments)
    fragments = [each for each in fragments if not any(each in icon for icon in icons)] if icons else fragments
    notes = [] if text.right_to_left else find_margin_notes(fragments, text.size)
    if any(map(_is_tagged, notes)) and tagged_regions(fragments, text.right_to_left, []):
        notes = [note for note in notes if not _is_tagged(note)]  # the tree gives those their places
    noted = {fragment for note in notes for fragment in note.fragments}
    regions = text.in_order([each for each in fragments if each not in noted], {**insets, **panels}, by_tags=True)
    for note in notes:
        own = text.region(note.fragments)
        is_heading = note.is_title and own[0].size > SAME_SIZE * text.size and own[0].kind is Kind.HEADING
        at, place = _beside(regions, note.fragments[0], (Place.BODY, Place.TABLE))
        while not note.is_title and at + 1 < len(regions) and regions[at + 1][0].place is Place.SIDE:
            at += 1
        _insert(regions, at, place if note.is_title else None, own if is_heading else placed(own, Place.SIDE))
    for icon in icons:
        _insert(regions, *_beside(regions, icon[0], tuple(Place)), placed(text.region(icon), Place.SIDE))
    return regions


def _is_tagged(note: MarginNote) -> bool:
    block = block_of(note.fragments[0].chars[0].glyph.tag)
    return bool(block) and block[-1].role in BLOCK_ROLES


def _beside(regions: list[Region], fragment: Fragment, places: tuple[Place, ...]) -> tuple[int, int]:
    """The nearest stanza's region, and its place in that."""
    _, at, place = min(
        (abs(line.y - fragment.y) + max(line.start - fragment.x1, fragment.x0 - line.end) * SIDEWAYS, at, place)
        for at, region in enumerate(regions)
        for place, stanza in enumerate(region)
        if stanza.place in places
        for line in stanza.lines
    )
    return at, place


def _insert(regions: list[Region], at: int, place: int | None, own: Region) -> None:
    """Before a stanza of a region, or after all of them. A table stays whole."""
    host = regions[at]
    cut = len(host) if place is None else 0 if host[0].cell else place
    regions[at : at + 1] = filter(None, [host[:cut], own, host[cut:]])


def _listing_inset(stanza: Stanza) -> Fragment:
    first, last = stanza.lines[0], stanza.lines[-1]
    char, height = first.chars[0], last.y - first.y + 0.6 * first.size
    return Inset([char], stanza.start, stanza.end, last.y, first.size, char.index, height)


def _inset(box: Box, region: Region, size: float) -> Fragment:
    first = region[0].lines[0].chars[0]
    slack = min(size / 2, box.width / 4, box.height / 4)  # a table's box may graze its caption or the gutter
    x0, _, x1, y = box.grown(-slack)
    return Inset(
        [first], x0, x1, y, size, first.index, box.height - 2 * slack, isinstance(region[0].block, FormulaBlock)
    )
