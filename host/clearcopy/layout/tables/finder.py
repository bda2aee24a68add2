"""A page's tables."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.grids import Grid
from clearcopy.layout.tables.hints import hinted_areas
from clearcopy.layout.tables.regions import Likelihood, find_regions
from clearcopy.layout.tables.sheet import sheets_of
from clearcopy.layout.tables.structure import Structure
from clearcopy.model import Page

# Given the angle of the text, the probability of a table at each place of the page, turned so that the text is upright.
Detector = Callable[[float], NDArray[np.float32]]


def hinted_glyphs(page: Page) -> set[int]:
    """The glyphs that could be in a table. Finding them takes a few milliseconds."""
    areas = [area for sheet in sheets_of(page) for area in hinted_areas(sheet)]
    return (
        {index for index, glyph in enumerate(page.glyphs) if any(area.holds(glyph.origin) for area in areas)}
        if areas
        else set()
    )


def as_table(page: Page) -> list[Grid]:
    """All the page's text as one table, if it has any."""
    return [Structure(sheet, sheet.phrases).grid(1.0) for sheet in sheets_of(page)[:1] if sheet.phrases]


def find_tables(page: Page, detect: Detector) -> list[Grid]:
    grids: list[Grid] = []
    for sheet in sheets_of(page):
        if not hinted_areas(sheet):
            continue
        for region in find_regions(sheet, Likelihood(detect(sheet.direction.angle), sheet.box)):
            structure = Structure(sheet, region.phrases)
            grid = structure.grid(region.confidence)
            if (
                len(structure.rows) > 1
                and len(structure.columns) > 1
                and not any(grid.box.overlap(other.box).area > grid.box.area / 2 for other in grids)
            ):
                grids.append(grid)
    return grids
