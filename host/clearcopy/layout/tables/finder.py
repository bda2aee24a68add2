"""A page's tables."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.not_cells import glyphs_unlike_cells
from clearcopy.layout.tables.likelihood import Likelihood
from clearcopy.layout.tables.overleaf import rows_overleaf
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.plausibility import TableReading, table_reading
from clearcopy.layout.tables.quick_look import areas_like_tables
from clearcopy.layout.tables.regions import find_regions
from clearcopy.layout.tables.sheet import Sheet, sheets_of
from clearcopy.layout.tables.structure import Structure, structure_of, with_tags
from clearcopy.layout.tables.tagged import TaggedCell, bands, tagged_tables
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page
from clearcopy.model.reasons import Decided

# Given the angle of the text, the probability of a table at each place of the page, turned so that the text is upright.
Detector = Callable[[float], NDArray[np.float32]]


def glyphs_like_cells(page: Page) -> set[int]:
    """The glyphs that could be in a table. Finding them takes a few milliseconds."""
    areas = [area for sheet in sheets_of(page) for area in areas_like_tables(sheet)]
    if not areas:
        return set()
    xs, ys = np.array([glyph.origin for glyph in page.glyphs]).T
    inside = np.zeros(len(xs), bool)
    for x0, y0, x1, y1 in areas:
        inside |= (x0 <= xs) & (xs <= x1) & (y0 <= ys) & (ys <= y1)
    return set(np.flatnonzero(inside).tolist())


def find_tables(page: Page, detect: Detector) -> Hints:
    grids: list[Grid] = []
    candidates: list[Decided] = []
    taken: set[int] = set()
    for sheet in _likely_sheets(page):
        likelihood = Likelihood(detect(sheet.direction.angle), sheet.box)
        for structure, reading in _readings(sheet, likelihood):
            glyphs = {index for phrase in structure.phrases for char in phrase.chars for index in char.indices}
            if not taken.isdisjoint(glyphs):
                continue
            candidates.append(Decided(sheet.on_page(structure.box), reading))
            if reading.holds:
                grids.append(structure.grid())
                taken |= glyphs
    return Hints(tuple(grids), candidates=tuple(candidates))


def as_table(page: Page) -> Hints:
    """All the page's text as one table, if it has any."""
    return Hints(tuple(structure_of(sheet, sheet.phrases).grid() for sheet in sheets_of(page)[:1] if sheet.phrases))


def _likely_sheets(page: Page) -> Iterator[Sheet]:
    for whole in filter(areas_like_tables, sheets_of(page)):
        sheet = whole.without(glyphs_unlike_cells(whole.fragments, () if whole.direction.angle else page.rules))
        if sheet is whole or (sheet.direction.chars and areas_like_tables(sheet)):
            yield sheet


def _readings(sheet: Sheet, likelihood: Likelihood) -> Iterator[tuple[Structure, TableReading]]:
    boxes: list[Box] = []
    for structure in _candidates(sheet, likelihood):
        reading = table_reading(structure, likelihood.of(structure.phrases))
        boxes += [structure.box] if reading.holds else []
        yield structure, reading
    if (rows := rows_overleaf(sheet)) and not any(box.holds(rows[0].box.centre) for box in boxes):
        yield structure_of(sheet, rows), TableReading.OVERLEAF


def _candidates(sheet: Sheet, likelihood: Likelihood) -> Iterator[Structure]:
    """The more trusted first."""
    regions = find_regions(sheet, likelihood)
    tagged: list[Box] = []
    for cells in tagged_tables(sheet):
        phrases = [phrase for cell in cells for phrase in cell.phrases]
        if _is_whole(phrases, regions):
            structure = structure_of(sheet, phrases)
            yield with_tags(structure, cells) if _tags_say_more(structure, cells) else structure
            tagged.append(box_of(phrases))
    yield from (structure_of(sheet, phrases) for phrases in regions if box_of(phrases) not in tagged)


def _is_whole(phrases: list[Phrase], regions: list[list[Phrase]]) -> bool:
    """Some programs tag a table's header, or each of its parts, as a table of its own."""
    box = box_of(phrases)
    touched = [box_of(region) for region in regions if box_of(region).overlap(box).area]
    return all(other.overlap(box).area > 0.9 * max(other.area, box.area) for other in touched)


def _tags_say_more(structure: Structure, cells: list[TaggedCell]) -> bool:
    """Not where the page shows spans, or where one tagged cell holds a whole column of numbers."""
    has_spans = any(len(cell.cols) > 1 for cell in structure.cells) or (
        any(len(cell.rows) > 1 for cell in structure.cells) and len(structure.rows) == len(bands(cells, 0))
    )
    return not has_spans and all(sum(phrase.is_value for phrase in cell.phrases) < 3 for cell in cells)
