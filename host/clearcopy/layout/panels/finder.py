"""Finds the short blocks that stand side by side at the head or the foot of a letter, an invoice or a contract.

Their lines are level and are often painted row by row, like a table's. Only their words tell them from one.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clearcopy.layout.lines.fragments import Fragment, Inset
from clearcopy.layout.order.gutters import gaps_across, usual_size
from clearcopy.layout.order.regions import Fragments, bands_of, stacks_of, white_between
from clearcopy.layout.panels.captions import find_caption
from clearcopy.layout.panels.panel import Panel
from clearcopy.layout.panels.piles import MOSTLY, Content, Pile, is_small
from clearcopy.model.geometry import Box

# In a fragment's text, which has no spaces: a label, a postcode or a mail address. Nothing else is looked at closely.
GLIMPSE = re.compile(r"^[^\W\da-z][^.,;:]{0,24}[:：]|\d{4}[A-Z]|[A-Za-z]\d{5}|\d[A-Z]{2}$|@|^\d+[A-Z][a-z]")
# Chars in a line of a block, at most.
LONGEST_LINE = 56
# Ems of white, from side to side, that end a panel. It takes more where its rows are evenly spaced.
PANEL_GAP, EVEN_PANEL_GAP, EVEN = 1.9, 2.6, 0.08
MOST_BLOCKS = 5
# Ems, up or down, between two lines that a panel is first noticed by.
SEED_REACH = 8
# This many panels on a page, with their second blocks in line, are the rows of a table.
FEWEST_ROWS = 3
# Ems by which the tops of two blocks may differ.
LEVEL_TOPS = 4.0


def find_panels(fragments: Sequence[Fragment], rules: Sequence[Box]) -> list[Panel]:
    """`rules` are in the fragments' coordinates."""
    short = [fragment for fragment in fragments if len(fragment.chars) <= LONGEST_LINE and type(fragment) is Fragment]
    if len(short) < 4:
        return []
    if caption := find_caption([fragment for fragment in fragments if type(fragment) is Fragment], rules):
        taken = set(caption.chars)
        return [caption, *_letterheads([f for f in fragments if f.chars[0] not in taken], short, rules)]
    return _letterheads(list(fragments), short, rules)


def _letterheads(fragments: Fragments, short: Fragments, rules: Sequence[Box]) -> list[Panel]:
    seeds = {fragment for fragment in short if GLIMPSE.search(fragment.text)}
    if len(seeds) < 2 or not fragments:
        return []
    size = usual_size(fragments)
    panels = [
        panel
        for storey in _storeys(bands_of(fragments), size)
        if _may_hold_a_panel(storey, seeds, size)
        for stack in _with_last_lines(stacks_of(storey, size))
        if (panel := _panel([fragment for band in stack for fragment in band], size, rules))
    ]
    edges = [min(fragment.x0 for fragment in panel.blocks[1]) for panel in panels]
    return [p for p, edge in zip(panels, edges, strict=True) if sum(abs(edge - e) < size for e in edges) < FEWEST_ROWS]


def _may_hold_a_panel(storey: list[Fragments], seeds: set[Fragment], size: float) -> bool:
    heights = sorted(fragment.y for band in storey for fragment in band if fragment in seeds)
    return any(b - a < SEED_REACH * size for a, b in pairwise(heights)) and any(len(band) > 1 for band in storey)


def _with_last_lines(stacks: list[list[Fragments]]) -> list[list[Fragments]]:
    """One block may be a line or two longer than the others."""
    joined: list[list[Fragments]] = []
    for stack in stacks:
        if joined and len(joined[-1]) > 1 and len(stack) == len(stack[0]) == 1 and _ends_a_block(joined[-1], stack[0]):
            joined[-1] += stack
        else:
            joined.append(stack)
    return joined


def _ends_a_block(bands: list[Fragments], band: Fragments) -> bool:
    line = band[0]
    gaps = gaps_across([fragment for each in bands for fragment in each], line.size)
    is_in_step = white_between(bands[-1], band) < white_between(bands[-2], bands[-1]) + EVEN * line.size
    return is_in_step and bool(gaps) and not any(line.x0 < gap.start and gap.end - line.size < line.x1 for gap in gaps)


def _storeys(bands: list[Fragments], size: float) -> Iterator[list[Fragments]]:
    whites = [white_between(above, below) / size for above, below in pairwise(bands)]
    start = 0
    for at, white in enumerate(whites, 1):
        is_even = sum(abs(white - other) < EVEN for other in whites[max(at - 2, 0) : at + 1]) > 1
        if white > (EVEN_PANEL_GAP if is_even else PANEL_GAP) or Inset in map(type, bands[at - 1] + bands[at]):
            yield bands[start:at]
            start = at
    yield bands[start:]


def _panel(fragments: Fragments, size: float, rules: Sequence[Box]) -> Panel | None:
    edges = [gap.start for gap in gaps_across(fragments, size)]
    if not 0 < len(edges) < 2 * MOST_BLOCKS or Inset in map(type, fragments):
        return None
    strips: list[Fragments] = [[] for _ in range(len(edges) + 1)]
    for fragment in fragments:
        strips[bisect_left(edges, fragment.x1)].append(fragment)
    if not all(map(is_small, strips)):
        return None
    blocks = _blocks([Pile(strip) for strip in strips])
    contents = [content for content, _ in blocks]
    known = contents.count(Content.ADDRESS) + contents.count(Content.FIELDS)
    others = contents.count(Content.OTHER)
    if not 1 < len(blocks) == known + others or others > 1 or (known < 2 and not _is_letterhead(blocks)):
        return None
    tops = [min(fragment.y for fragment in block) for _, block in blocks]
    if max(tops) - min(tops) > LEVEL_TOPS * size or _has_ruled_rows(fragments, edges, rules):
        return None
    return Panel([block for _, block in blocks])


def _is_letterhead(blocks: list[tuple[Content, Fragments]]) -> bool:
    """An address beside a few lines of no known kind, which are not the labels of its own lines."""
    address = next((block for content, block in blocks if content is Content.ADDRESS), None)
    return address is blocks[0][1] and len(blocks[1][1]) > 1


def _blocks(piles: list[Pile]) -> list[tuple[Content, Fragments]]:
    """Labels are joined with their values."""
    blocks: list[tuple[Content, Fragments]] = []
    while piles:
        pile, *piles = piles
        if piles and _labels(pile, piles[0]):
            values, *piles = piles
            are_totals = values.content is Content.AMOUNTS  # totals belong to their table
            blocks.append((values.content if are_totals else Content.FIELDS, pile.fragments + values.fragments))
        else:
            blocks.append((pile.content, pile.fragments))
    return blocks


def _labels(pile: Pile, values: Pile) -> bool:
    if values.content is Content.LABELS and values.lines[0].text.endswith(":"):
        return False
    is_bold = all(line.is_bold for line in pile.lines) and not any(line.is_bold for line in values.lines)
    are_labels = pile.content is Content.LABELS or (is_bold and pile.content is Content.OTHER and len(pile.lines) > 1)
    return are_labels and max(pile.share_level_with(values), values.share_level_with(pile)) >= MOSTLY


def _has_ruled_rows(fragments: Fragments, edges: list[float], rules: Sequence[Box]) -> bool:
    """A rule under the blocks' titles is usual. One that runs from block to block further down is a table's."""
    heights = sorted(fragment.y for fragment in fragments)
    second = next((y for y in heights if y > heights[0] + fragments[0].size / 2), heights[-1])
    inner = [
        rule for rule in rules if second < rule.y0 < heights[-1] - fragments[0].size / 2 and rule.width > rule.height
    ]
    reach = 2 * fragments[0].size
    return any(r.x0 < edge < r.x1 and (edge < r.x1 - reach or _goes_on(r, inner)) for r in inner for edge in edges)


def _goes_on(rule: Box, rules: Sequence[Box]) -> bool:
    """Some programs draw a row's rule cell by cell."""
    return any(abs(other.y0 - rule.y0) < 1 and abs(other.x0 - rule.x1) < 2 for other in rules)
