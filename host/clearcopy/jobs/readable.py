"""The text of the browser's readable view."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from clearcopy.passage import Passage
from clearcopy.selection.text_layer import TextLine, glyphs_between, text_lines

if TYPE_CHECKING:
    from clearcopy.reader import Reader


def page_text(reader: "Reader", number: int) -> tuple[list[TextLine], tuple[str, ...]]:
    """The page's lines, and its warnings."""
    layout = reader.layout(number)
    return text_lines(layout), layout.page.warnings


def read_stretches(reader: "Reader", stretches: Mapping[int, tuple[int, int]], line_breaks: bool = False) -> Passage:
    """For each page, where the selection starts and ends in its `page_text`."""
    selected = {number: glyphs_between(reader.layout(number), *ends) for number, ends in stretches.items()}
    return reader.passage(selected, line_breaks)
