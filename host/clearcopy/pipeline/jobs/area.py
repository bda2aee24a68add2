"""Reading a rectangle that the user marked on a screenshot of the viewer."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from clearcopy.model.geometry import Box
from clearcopy.model.page import Ocr
from clearcopy.model.passage import Passage
from clearcopy.pipeline.jobs.screenshot import grey_screen
from clearcopy.runtime.progress import checkpoint

if TYPE_CHECKING:
    from clearcopy.layout.flow.blocks import PageSelection
    from clearcopy.model.pixels import Grey
    from clearcopy.pipeline.reader import Reader
    from clearcopy.selection.screen import PagePictures

_thumbnails: "WeakKeyDictionary[Reader, list[Grey]]" = WeakKeyDictionary()


def prepare_areas(reader: "Reader") -> None:
    """Does the work that the first rectangle would wait for."""
    _pages(reader)


def locate_areas(reader: "Reader", screenshot: bytes, box: Box, seconds: float | None = None) -> dict[int, Box]:
    """The part of each page that lies in `box`, which is in the PNG's pixels.

    With `seconds`, a long PDF is searched only as far as that allows, and the answer may be nothing.
    """
    import numpy as np

    from clearcopy.selection.screen import areas_shown

    screen = grey_screen(screenshot)
    box = box.overlap(Box(0, 0, *screen.size))
    try:
        return areas_shown(_pages(reader, seconds), np.asarray(screen), box) if box.area else {}
    except TimeoutError:
        return {}


def read_areas(
    reader: "Reader",
    areas: Mapping[int, Box] | Sequence[tuple[int, Box]],
    line_breaks: bool = False,
    ocr: Ocr | None = None,
) -> Passage:
    reader, places = reader.using(ocr), list(areas.items() if isinstance(areas, Mapping) else areas)
    if len(places) == 1:
        return reader.area(*places[0], line_breaks)
    inside: dict[int, set[int]] = {number: set() for number, _ in places}
    for number, box in places:
        inside[number] |= reader.glyphs_in(reader.page(number), box)
    return reader.passage(inside, line_breaks)


def read_table(reader: "Reader", areas: Sequence[tuple[int, Box]], ocr: Ocr | None = None) -> Passage:
    """Everything in the areas, as a table. Its parts on successive pages are joined if their columns agree."""
    from clearcopy.export.passage import to_passage
    from clearcopy.model.blocks import TableBlock

    reader = reader.using(ocr)
    blocks, warnings = reader.blocks(_as_table(reader, number, box) for number, box in areas)
    # What the user's lines leave out of the table is not wanted.
    tables = [block for block in blocks if isinstance(block, TableBlock)]
    return replace(to_passage((reader.mends and tables) or blocks), warnings=warnings)


def _as_table(reader: "Reader", number: int, box: Box) -> "PageSelection":
    """A table that is being mended may take in what lies outside the box."""
    if not reader.mends:
        return reader.layout_as_table(number, box), None
    whole = reader.page(number)  # first, so that a scan's rectangle has the same glyphs
    layout = reader.layout_as_table(number, box)
    inside = set(layout.page.glyphs)
    outside = tuple(glyph for glyph in whole.glyphs if glyph not in inside)
    page = replace(layout.page, glyphs=layout.page.glyphs + outside)
    return replace(layout, page=page), set(range(len(layout.page.glyphs)))


def _pages(reader: "Reader", seconds: float | None = None) -> "PagePictures":
    from clearcopy.selection.screen import THUMBNAIL_WIDTH, PagePictures

    started, allowed = time.monotonic(), math.inf if seconds is None else seconds

    def picture(number: int, dpi: float, clip: Box | None) -> "Grey":
        checkpoint()
        if time.monotonic() - started >= allowed:
            raise TimeoutError
        return reader.picture(number, dpi, clip)

    thumbnails = _thumbnails.setdefault(reader, [])
    for number in range(len(thumbnails) + 1, reader.page_count + 1):
        if thumbnails and time.monotonic() - started > allowed / 2:  # the rest is for searching
            break
        thumbnails.append(picture(number, 72 * THUMBNAIL_WIDTH / reader.size(number)[0], None))
    return PagePictures(thumbnails, reader.size, picture)
