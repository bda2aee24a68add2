"""The text of the browser's readable view."""

import math
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING, NamedTuple

from clearcopy.model.page import Ocr, Page
from clearcopy.model.passage import Passage
from clearcopy.selection.view_text import TextLine, glyphs_at, glyphs_between, text_lines

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

# A selection over a page's end, which the user expects at once.
FEW_PAGES = 3


class TextRange(NamedTuple):
    """Part of a page's `page_text`: the glyphs at `spots`, or else code points `start` to `end`."""

    page: int
    start: int = 0
    end: int | None = None
    spots: Sequence[int] | None = None

    @property
    def is_whole(self) -> bool:
        return not self.start and self.end is None and self.spots is None


def page_text(reader: "Reader", number: int) -> tuple[list[TextLine], tuple[str, ...]]:
    """The page's lines, and its warnings."""
    layout = reader.layout(number)
    return text_lines(layout), layout.page.warnings + layout.page.cautions


def read_stretches(
    reader: "Reader", stretches: Sequence[TextRange], line_breaks: bool = False, ocr: Ocr | None = None
) -> Passage:
    other = reader.using(ocr)
    if all(stretch.is_whole for stretch in stretches):
        return other.text([stretch.page for stretch in stretches], line_breaks)
    selected = {each.page: None if each.is_whole else _glyphs(each, reader, other) for each in stretches}
    return other.passage(selected, line_breaks)


def _glyphs(stretch: TextRange, reader: "Reader", other: "Reader") -> set[int]:
    """Among `other`'s glyphs, of a stretch of `reader`'s text."""
    layout = reader.layout(stretch.page)
    if stretch.spots is None:
        chosen = glyphs_between(layout, stretch.start, math.inf if stretch.end is None else stretch.end)
    else:
        chosen = glyphs_at(layout, set(stretch.spots))
    return chosen if other is reader else _same_place(other.page(stretch.page), layout.page, chosen)


def _same_place(page: Page, original: Page, chosen: Set[int]) -> set[int]:
    from clearcopy.recover.overlap import lie_within

    within = lie_within(page.glyphs, [original.glyphs[index] for index in chosen], 0.1)
    return {index for index, is_within in enumerate(within) if is_within}
