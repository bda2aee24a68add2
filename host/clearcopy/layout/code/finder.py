"""Finds a page's listings and algorithms, by their font, their syntax, their line numbers and the rules around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clearcopy.language.code import ALGORITHM_TITLE
from clearcopy.layout.code.chains import chains_of
from clearcopy.layout.code.listing import Listing, listing_of
from clearcopy.layout.code.rows import PaintedRow, Rows, fixed_fonts, is_fixed, painted_rows
from clearcopy.layout.code.spreading import starts_spread
from clearcopy.layout.code.syntax import listings_in
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.model.geometry import Box

# In a fragment's text, which has no spaces. A page with no monospaced font needs a few of these to be looked at.
GLIMPSE = re.compile(
    r"[=←{}]|\);|^(?:\d+:?)?(?:end|else|return|SELECT|FROM|def|import)|^\d+:\D|^(?:Algori|ALGORI|Procedure\d|Алгор|算法)"
)
# Points. A shorter rule is an underline or a fraction's bar, and parts no listing from what is above it.
SHORTEST_RULE = 80
# Ems from an algorithm's title to the rule above it, and to the one below its last line.
TITLE_RULE, TITLE_DEPTH = 1.8, 4.0


def find_listings(fragments: Sequence[Fragment], rules: Sequence[Box]) -> list[Listing]:
    """Only the sure ones, which are no tables either. `rules` are in the fragments' coordinates."""
    fonts = fixed_fonts(fragments)
    if not any(is_fixed(each.chars[-1].glyph.style, fonts) for each in fragments) and not _has_signs(fragments):
        return []
    rows = painted_rows(fragments, fonts)
    figures = [row for row in rows if not row.chars]
    rows = [row for row in rows if row.chars]
    across = sorted((rule for rule in rules if rule.width > SHORTEST_RULE > rule.height), key=lambda rule: rule.y0)
    found = list(_ruled_algorithms(rows, across))
    taken = {row for block in found for row in block}
    for chain in chains_of([row for row in rows if row not in taken], across):
        found += [block for block in listings_in(chain) if not _has_cells(block, rules)]
    listings = []
    for block in found:
        listings.append(listing_of(block, figures, fonts, _is_pseudocode(block, block[0] in taken)))
        used = set(listings[-1].chars)
        figures = [each for each in figures if each.number[0] not in used]
    return listings


def listed_glyphs(fragments: Sequence[Fragment], rules: Sequence[Box]) -> set[int]:
    return {index for listing in find_listings(fragments, rules) for char in listing.chars for index in char.indices}


def _has_signs(fragments: Sequence[Fragment]) -> bool:
    signs = [each for each in fragments if GLIMPSE.search(each.text) or starts_spread(each.chars)]
    return len(signs) > 1 or any(ALGORITHM_TITLE.match(each.text) for each in signs)


def _is_pseudocode(block: Rows, is_titled: bool) -> bool:
    if 2 * sum(row.is_fixed for row in block) > len(block):
        return False
    steps, statements = sum(row.is_step and not row.is_statement for row in block), sum(r.is_statement for r in block)
    return steps > statements or (is_titled and 2 * statements < len(block))


def _ruled_algorithms(rows: Rows, across: list[Box]) -> Iterator[Rows]:
    """A title between two rules, and all that stands between those and a third."""
    taken: set[PaintedRow] = set()
    for title in (row for row in rows if across and row.chars[0].text in "APА算" and ALGORITHM_TITLE.match(row.text)):
        own = [rule for rule in across if rule.x0 - title.size < title.x0 < rule.x1]
        if not (above := [rule for rule in own if 0 < title.y - rule.y0 < TITLE_RULE * title.size]):
            continue
        top = above[-1]
        below = [rule for rule in own if rule.y0 > title.y and abs(rule.width - top.width) < title.size]
        if len(below) > 1 and below[0].y0 - title.y < TITLE_DEPTH * title.size:
            own_rows = sorted((row for row in rows if top.x0 - title.size < row.x0 < top.x1), key=lambda row: row.y)
            parts = [[row for row in own_rows if upper.y0 < row.y < lower.y0] for upper, lower in pairwise(below[:3])]
            has_steps_below = len(parts) > 1 and bool(parts[1]) and bool(parts[1][0].number)  # a rule under its inputs
            body = parts[0] + parts[1] if has_steps_below and not any(row.number for row in parts[0]) else parts[0]
            if len(body) > 1 and taken.isdisjoint(body):
                taken.update(body)
                yield body


def _has_cells(block: Rows, rules: Sequence[Box]) -> bool:
    """Whether an upright rule has its text on both sides, or it is names and values in columns."""
    if sum(row.has_cells for row in block) > 0.8 * len(block):
        return True
    upright = [rule for rule in rules if rule.height > block[0].size > rule.width]
    parted = sum(any(r.y0 < row.y < r.y1 and row.x0 < r.x0 < row.x1 for r in upright) for row in block)
    return 2 * parted > len(block)
