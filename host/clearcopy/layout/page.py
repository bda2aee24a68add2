"""Lays out one page: glyphs become fragments, regions, lines and paragraphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clearcopy.layout.code.finder import find_listings
from clearcopy.layout.code.listing import Listing
from clearcopy.layout.directed_text import DirectedText, Region
from clearcopy.layout.forms.entries import form_region
from clearcopy.layout.hinted import stanza_for
from clearcopy.layout.lines.directions import Direction, directions
from clearcopy.layout.lines.line import lines_of, rows_of
from clearcopy.layout.main_text import main_regions
from clearcopy.layout.paragraphs.breaks import stanzas_of
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Formula
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page
from clearcopy.model.reasons import Decided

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
    main = DirectedText(found[0], hints) if found else None
    listings = find_listings(main.fragments, main.upright(page.rules)) if main else []
    if mistaken := _formulas_in_code(listings) if hints.inline else None:
        return lay_out(
            page, replace(hints, inline=tuple(hint for hint in hints.inline if hint.formula not in mistaken))
        )
    hinted = _hinted_regions(page, hints, main)
    regions = main_regions(page, main, hinted, listings) if main else [region for _, region in hinted]
    for direction in [*found[1:], *(each for own in comments.values() for each in directions(page.glyphs, own))]:
        text = DirectedText(direction, hints)
        regions += text.regions(text.fragments, Place.ASIDE)
    gaps = [Decided(main.direction.on_page(box), reason) for box, reason in main.gaps] if main else []
    return Layout(page, regions, hints, gaps)


def _formulas_in_code(listings: list[Listing]) -> set[Formula]:
    """TeX sets some of a program's signs in maths fonts. Only pseudocode has real formulas."""
    code = (listing for listing in listings if not listing.is_pseudocode)
    return {char.formula for listing in code for char in listing.chars if char.formula}


def _hinted_regions(page: Page, hints: Hints, text: DirectedText | None) -> list[tuple[Box, Region]]:
    direction, size = (text.direction, text.size) if text else (Direction(0, []), USUAL_SIZE)
    tables = [(grid.box, region) for grid in hints.tables if (region := _table_region(page, grid, hints))]
    forms = [(form.box, form_region(page, form, hints)) for form in hints.forms]
    return tables + forms + [(hint.block.start.box, [stanza_for(hint, page, direction, size)]) for hint in hints.blocks]


def _table_region(page: Page, grid: Grid, hints: Hints) -> Region:
    region: Region = []
    for cell in grid.cells:
        for direction in directions(page.glyphs, (index for index in cell.glyphs if not page.glyphs[index].comment)):
            text = DirectedText(direction, hints)
            for stanza in stanzas_of(lines_of(rows_of(text.fragments))):
                stanza.place, stanza.cell = Place.TABLE, (grid, cell)
                region.append(stanza)
    return region
