"""The text that runs in one direction on a page, and how a part of it becomes regions."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from clearcopy.language.characters import RIGHT_TO_LEFT, reads_right_to_left
from clearcopy.layout.hinted import with_formulas_folded
from clearcopy.layout.lines.accents import with_accents_joined
from clearcopy.layout.lines.directions import Direction
from clearcopy.layout.lines.fragments import Fragment, Inset, find_fragments
from clearcopy.layout.lines.line import lines_of, rows_of
from clearcopy.layout.order.gutters import usual_size
from clearcopy.layout.order.regions import Fragments, regions_of
from clearcopy.layout.order.tags import tagged_regions
from clearcopy.layout.panels.finder import find_panels
from clearcopy.layout.panels.panel import Panel
from clearcopy.layout.paragraphs.kinds import as_separate_lines, classified
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind
from clearcopy.model.geometry import Box
from clearcopy.model.hints import Hints
from clearcopy.model.reasons import Decided

Region = list[Stanza]
# What is laid out already, by the fragment that holds its place.
Insets = Mapping[Fragment, list[Region]]

# Footnotes and tables may outweigh the text. It is the largest size that has a quarter of the letters, and this many.
TEXT_SHARE, FEWEST_TEXT_LETTERS = 0.25, 400


class DirectedText:
    """The fragments of one direction, and what they have in common."""

    def __init__(self, direction: Direction, hints: Hints) -> None:
        self.direction = direction
        self.gaps: list[Decided] = []
        chars = with_accents_joined(with_formulas_folded(direction.chars, hints.inline))
        self.fragments = find_fragments(chars)
        text = "".join([char.text for char in chars])
        self.right_to_left = bool(RIGHT_TO_LEFT.search(text)) and reads_right_to_left(text)
        self.size = usual_size(self.fragments, max(1 - max(TEXT_SHARE, FEWEST_TEXT_LETTERS / len(chars)), 0.5))
        monospaced = sum(len(each.chars) for each in self.fragments if each.chars[0].glyph.style.monospaced)
        self._is_typewritten = 2 * monospaced > len(chars)

    def upright(self, rules: Sequence[Box]) -> Sequence[Box]:
        """The page's rules, if they are in this text's coordinates."""
        return () if self.direction.angle else rules

    def region(self, part: Fragments) -> Region:
        return classified(lines_of(rows_of(part)), self.size, self._is_typewritten)

    def regions(self, fragments: Fragments, place: Place) -> list[Region]:
        return [placed(self.region(part), place) for part in regions_of(fragments, self.right_to_left, self.gaps)]

    def without_panels(self, fragments: Fragments, rules: Sequence[Box]) -> tuple[Fragments, Insets]:
        """With an inset in the place of each."""
        panels = find_panels(fragments, rules)
        if not panels:
            return fragments, {}
        insets = {_panel_inset(panel, self.size): self._panel_regions(panel) for panel in panels}
        taken = {char for panel in panels for char in panel.chars}
        return [*(f for f in fragments if isinstance(f, Inset) or f.chars[0] not in taken), *insets], insets

    def in_order(self, fragments: Fragments, insets: Insets, *, by_tags: bool) -> list[Region]:
        regions: list[Region] = []
        page = fragments, self.right_to_left, self.gaps
        for part in (by_tags and tagged_regions(*page)) or regions_of(*page):
            by_height = sorted(part, key=lambda fragment: fragment.top + fragment.bottom)
            for inset, members in groupby(by_height, key=insets.get):
                regions += inset or [self.region(list(members))]
        return regions

    def _panel_regions(self, panel: Panel) -> list[Region]:
        blocks = reversed(panel.blocks) if self.right_to_left else panel.blocks
        return [as_separate_lines(lines_of(rows_of(block)), self.size) for block in blocks]


def placed(region: Region, place: Place) -> Region:
    for stanza in region:
        stanza.place = place
        if stanza.kind is Kind.HEADING and place not in (Place.BODY, Place.HEADER):
            stanza.kind = Kind.PARAGRAPH
    return region


def _panel_inset(panel: Panel, size: float) -> Fragment:
    box = Box.around(Box(each.x0, each.top, each.x1, each.y) for block in panel.blocks for each in block)
    first = min(panel.blocks[0], key=lambda fragment: fragment.y).chars[0]
    return Inset([first], box.x0, box.x1, box.y1, size, first.index, box.height)
