"""The text of the browser's readable view."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from clearcopy.model import Ocr, Page
from clearcopy.passage import Passage
from clearcopy.selection.text_layer import TextLine, glyphs_between, text_lines

if TYPE_CHECKING:
    from clearcopy.reader import Reader


def page_text(reader: "Reader", number: int) -> tuple[list[TextLine], tuple[str, ...]]:
    """The page's lines, and its warnings."""
    layout = reader.layout(number)
    return text_lines(layout), layout.page.warnings + layout.page.cautions


def read_stretches(
    reader: "Reader", stretches: Mapping[int, tuple[int, int]], line_breaks: bool = False, ocr: Ocr | None = None
) -> Passage:
    """For each page, where the selection starts and ends in its `page_text`."""
    selected = {number: glyphs_between(reader.layout(number), *ends) for number, ends in stretches.items()}
    other = reader.using(ocr)
    if other is not reader:
        selected = {
            number: _same_place(other.page(number), reader.page(number), selected[number]) for number in selected
        }
    return other.passage(selected, line_breaks)


def _same_place(page: Page, original: Page, chosen: Set[int]) -> set[int]:
    from clearcopy.repair.cover import lie_within

    within = lie_within(page.glyphs, [original.glyphs[index] for index in chosen], 0.1)
    return {index for index, is_within in enumerate(within) if is_within}
