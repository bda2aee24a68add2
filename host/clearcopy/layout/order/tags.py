"""Reading order from a tagged PDF's structure tree, where that is sound."""

import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from clearcopy.layout.lines.fragments import Fragment, on_one_line
from clearcopy.layout.order.regions import Fragments, regions_of
from clearcopy.model.glyphs import TagPath
from clearcopy.model.reasons import Decided

HEADING_ROLES = {f"H{level}": level for level in range(1, 7)}
BLOCK_ROLES = {"P", "H", "LI", "TD", "TH", "Caption", "TOCI", "Note", "BlockQuote", "Title", *HEADING_ROLES}
INLINE_ROLES = {"Span", "Link", "NonStruct", "Em", "Strong", "Code", "Quote", "Reference", "Lbl"}
# The share of the letters that must be tagged. Headers and footers are rightly left out of the tree.
LEAST_TAGGED = 0.8
# The share of steps that may lead up the same column. A sound tree does so only for a float.
MOST_BACKWARDS = 0.35


@lru_cache(maxsize=4096)
def block_of(tag: TagPath) -> TagPath:
    """The path to the paragraph, heading, item or cell that a glyph is in."""
    for is_block in (BLOCK_ROLES.__contains__, lambda role: role not in INLINE_ROLES):
        for depth in range(len(tag), 0, -1):
            if is_block(tag[depth - 1].role):
                return tag[:depth]
    return tag


def tagged_regions(fragments: Fragments, right_to_left: bool, decided: list[Decided]) -> list[Fragments] | None:
    """None if the page has no tree, or one that can't be trusted."""
    blocks: dict[TagPath, Fragments] = defaultdict(list)
    for fragment in fragments:
        blocks[block_of(fragment.chars[len(fragment.chars) // 2].glyph.tag)].append(fragment)
    untagged = blocks.pop((), [])
    if len(blocks) < 2 or _letters(untagged) > (1 - LEAST_TAGGED) * _letters(fragments):
        return None
    parts = [part for path, block in blocks.items() for part in _parts(path, block, blocks)]
    ordered = [block for _, block in sorted(parts, key=lambda part: part[0])]
    strays = _adopt(untagged, ordered)
    if sum(_leads_back(*step) for step in pairwise(ordered)) > MOST_BACKWARDS * len(ordered):
        return None
    top = min(fragment.y for block in ordered for fragment in block)
    return [
        *regions_of([fragment for fragment in strays if fragment.y < top], right_to_left, decided),
        *_stacked([region for block in ordered for region in regions_of(block, right_to_left, decided)]),
        *regions_of([fragment for fragment in strays if fragment.y >= top], right_to_left, decided),
    ]


def _parts(path: TagPath, block: Fragments, blocks: Iterable[TagPath]) -> Iterator[tuple[list[int], Fragments]]:
    """Each with its place in the tree. A browser leaves text loose in the document, between its paragraphs."""
    depth, own = len(path), [element.position for element in path]
    if path[-1].role in BLOCK_ROLES:
        yield own, block
        return
    inner = sorted(other[depth].position for other in blocks if len(other) > depth and other[:depth] == path)
    between: dict[int, Fragments] = defaultdict(list)
    for fragment in block:
        tag = fragment.chars[len(fragment.chars) // 2].glyph.tag
        between[bisect_left(inner, tag[depth].position) if len(tag) > depth else 0].append(fragment)
    yield from (([*own, inner[at - 1], sys.maxsize] if at else own, part) for at, part in between.items())


def _letters(fragments: Fragments) -> int:
    return sum(len(fragment.chars) for fragment in fragments)


def _adopt(untagged: Fragments, blocks: list[Fragments]) -> Fragments:
    """Puts bullets and leaders that were left out of the tree back on their lines, and returns the rest."""
    by_height: dict[int, list[tuple[Fragment, Fragments]]] = defaultdict(list)
    for block in blocks:
        for fragment in block:
            by_height[round(fragment.y)].append((fragment, block))
    strays = []
    for stray in untagged:
        level = [entry for y in range(round(stray.y) - 2, round(stray.y) + 3) for entry in by_height.get(y, ())]
        nearest = min(level, key=lambda entry: _distance(stray, entry[0]), default=None)
        if nearest and _distance(stray, nearest[0]) < 3 * stray.size:
            nearest[1].append(stray)
        else:
            strays.append(stray)
    return strays


def _distance(fragment: Fragment, other: Fragment) -> float:
    return max(fragment.x0 - other.x1, other.x0 - fragment.x1)


def _share_a_column(block: Fragments, other: Fragments) -> bool:
    return max(min(f.x0 for f in block), min(f.x0 for f in other)) < min(
        max(f.x1 for f in block), max(f.x1 for f in other)
    )


def _leads_back(block: Fragments, following: Fragments) -> bool:
    return max(f.y for f in following) < min(f.top for f in block) and _share_a_column(block, following)


def _stacked(blocks: list[Fragments]) -> list[Fragments]:
    """Blocks that follow each other down one column, or along one row, make a region."""
    regions: list[Fragments] = []
    previous: Fragments = []
    for block in blocks:
        if previous and _follows(regions[-1], previous, block):
            regions[-1] += block
        else:
            regions.append(list(block))
        previous = block
    return regions


def _follows(region: Fragments, previous: Fragments, block: Fragments) -> bool:
    last, first = max(previous, key=lambda f: f.y), min(block, key=lambda f: f.y)
    if on_one_line(last.y, last.size, first.y, first.size):
        return all(on_one_line(last.y, last.size, fragment.y, fragment.size) for fragment in previous)
    return first.y > last.y and _share_a_column(region[-20:], block)
