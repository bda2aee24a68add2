"""The text that stands in rows and columns, and yet is no table."""

from collections.abc import Sequence

from clearcopy.layout.code.finder import listed_glyphs
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.panels.finder import find_panels
from clearcopy.model.geometry import Box


def glyphs_unlike_cells(fragments: Sequence[Fragment], rules: Sequence[Box]) -> set[int]:
    """Those of listings, of blocks that stand side by side, and of a court's caption."""
    listed = listed_glyphs(fragments, rules)
    panels = find_panels([each for each in fragments if each.chars[0].index not in listed], rules)
    return listed | {index for panel in panels for char in panel.chars for index in char.indices}
