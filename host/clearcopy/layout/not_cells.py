"""The text that stands in rows and columns, and yet is no table."""

from collections.abc import Sequence

from clearcopy.layout.code.finder import listed_glyphs
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.order.court_lines import without_court_numbers
from clearcopy.layout.panels.cards import find_cards
from clearcopy.layout.panels.finder import find_panels
from clearcopy.model.geometry import Box


def glyphs_unlike_cells(fragments: Sequence[Fragment], rules: Sequence[Box]) -> set[int]:
    """Those of listings, of cards and other blocks side by side, and of a court paper's caption and line numbers."""
    listed = listed_glyphs(fragments, rules)
    rest, numbers = without_court_numbers([each for each in fragments if each.chars[0].index not in listed])
    chars = [char for panel in find_panels(rest, rules) for char in panel.chars]
    chars += [char for card in [*find_cards(rest, rules), numbers] for fragment in card for char in fragment.chars]
    return listed | {index for char in chars for index in char.indices}
