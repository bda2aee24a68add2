"""Finds a page's listings and algorithms, by their font, their syntax, their line numbers and the rules around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from clearcopy.language.code import ALGORITHM_TITLE
from clearcopy.layout.code.listing import Listing, listing_of, pitch_of
from clearcopy.layout.code.rows import PaintedRow, fixed_fonts, is_fixed, painted_rows
from clearcopy.layout.code.spreading import starts_spread
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.model.geometry import Box

# In a fragment's text, which has no spaces. A page with no monospaced font needs a few of these to be looked at.
GLIMPSE = re.compile(r"[=←{}]|\);|^(?:\d+:?)?(?:end|else|return|Algori|SELECT|FROM|def|import)|^\d+:\D")
# Ems from one line of a listing to the next: three empty lines may part them.
LONGEST_STEP = 5.2
# Ems: the least indent, and the shortest rule that parts a listing from what is above it.
INDENT, SHORTEST_RULE = 0.45, 8
# The share of its rows that must show syntax, in a monospaced font and in any other.
FIXED_SHARE, PROPORTIONAL_SHARE = 0.25, 0.4
FEWEST_PROPORTIONAL = 3
# Sizes within this ratio are one.
SAME_SIZE = 1.08
# Ems from an algorithm's title to the rule above it, and to the one below its last line.
TITLE_RULE, TITLE_DEPTH = 1.8, 4.0

Rows = list[PaintedRow]


def find_listings(fragments: Sequence[Fragment], rules: Sequence[Box]) -> list[Listing]:
    """Only the sure ones, which are no tables either. `rules` are in the fragments' coordinates."""
    fonts = fixed_fonts(fragments)
    if not any(is_fixed(each.chars[-1].glyph.style, fonts) for each in fragments) and not _has_signs(fragments):
        return []
    rows = painted_rows(fragments, fonts)
    figures = [row for row in rows if not row.chars]
    rows = [row for row in rows if row.chars]
    across = sorted((rule for rule in rules if rule.width > SHORTEST_RULE * 10 > rule.height), key=lambda rule: rule.y0)
    found = list(_ruled_algorithms(rows, across))
    taken = {row for block in found for row in block}
    for chain in _chains([row for row in rows if row not in taken], across):
        blocks = _fixed_blocks(chain) if any(row.is_fixed for row in chain) else _proportional_blocks(chain)
        found += [block for block in blocks if not _has_cells(block, rules)]
    listings = []
    for block in found:
        listings.append(listing_of(block, figures, fonts, _is_pseudocode(block, block[0] in taken)))
        used = set(listings[-1].chars)
        figures = [each for each in figures if each.number[0] not in used]
    return listings


def listed_glyphs(fragments: Sequence[Fragment], rules: Sequence[Box]) -> set[int]:
    return {index for listing in find_listings(fragments, rules) for char in listing.chars for index in char.indices}


def _has_signs(fragments: Sequence[Fragment]) -> bool:
    return sum(bool(GLIMPSE.search(fragment.text)) or starts_spread(fragment.chars) for fragment in fragments) > 1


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
            inside = Box(top.x0 - title.size, below[0].y0, top.x1, below[1].y0)
            body = [row for row in rows if inside.x0 < row.x0 < inside.x1 and inside.y0 < row.y < inside.y1]
            if len(body) > 1 and taken.isdisjoint(body):
                taken.update(body)
                yield sorted(body, key=lambda row: row.y)


def _chains(rows: Rows, across: list[Box]) -> list[Rows]:
    """Rows that follow each other down the page in one size and one kind of font."""
    chains: list[Rows] = []
    for at, row in enumerate(rows):
        chain = chains[-1] if chains and _follows(chains[-1], row, across) else []
        lead = next((each for each in reversed(chain) if each.is_fixed or not each.is_comment), None)
        lead = next((each for each in chain[-3:] if each.is_fixed), lead)
        if chain and (not lead or _is_alike(lead, row) or _is_aside(chain, lead, row, rows[at + 1 : at + 2])):
            chain.append(row)
        else:
            chains.append([row])
    return chains


def _follows(chain: Rows, row: PaintedRow, across: list[Box]) -> bool:
    last = chain[-1]
    if (
        not 0 < row.y - last.y < LONGEST_STEP * row.size
        or row.x1 < min(each.x0 for each in chain[-40:]) - 20 * row.size
    ):
        return False
    return not any(last.y < rule.y0 < row.y - row.size / 2 and rule.x0 < row.x1 and row.x0 < rule.x1 for rule in across)


def _is_alike(row: PaintedRow, other: PaintedRow) -> bool:
    return row.is_fixed == other.is_fixed and max(row.size, other.size) < SAME_SIZE * min(row.size, other.size)


def _is_aside(chain: Rows, lead: PaintedRow, row: PaintedRow, following: Rows) -> bool:
    """A comment or a formula on a line of its own may have another font."""
    if row.size > SAME_SIZE**2 * lead.size or (row.is_fixed and not lead.is_fixed and not lead.number):
        return False
    if row.is_comment or (row.number and chain[-1].number and row.count == chain[-1].count + 1):
        return True
    is_indented = row.x0 > min(each.x0 for each in chain[-40:]) + INDENT * row.size
    is_close = all(below.y - above.y < 1.5 * row.size for above, below in pairwise([chain[-1], row, *following]))
    return is_indented and is_close and any(_is_alike(lead, each) for each in following)


def _fixed_blocks(chain: Rows) -> Iterator[Rows]:
    """A typescript has its listings among prose of the same font."""
    if _shows_syntax(chain, PROPORTIONAL_SHARE) and not (chain[0].is_prose or chain[-1].is_prose):
        yield chain
        return
    pitch = pitch_of([row.y for row in chain], chain[0].size)
    passages: list[Rows] = [chain[:1]]
    for above, row in pairwise(chain):
        if row.y - above.y > 1.3 * pitch:
            passages.append([])
        passages[-1].append(row)
    margin = min(row.x0 for row in chain) + INDENT * chain[0].size
    blocks: list[Rows] = [[]]
    for passage in passages:
        is_prose = 2 * sum(row.is_prose for row in passage) >= len(passage) > 1 or all(r.is_prose for r in passage)
        is_quoted = sum(row.text.count('"""') for row in blocks[-1]) % 2 or passage[0].is_comment
        if is_prose and not is_quoted and any(row.x0 < margin for row in passage) and not _shows_syntax(passage, 0.4):
            blocks.append([])
        else:
            blocks[-1] += passage
    yield from (block for block in blocks if _shows_syntax(block, FIXED_SHARE))


def _shows_syntax(rows: Rows, share: float) -> bool:
    signs = sum(row.is_code for row in rows)
    return signs > (0 if len(rows) > 1 and all(row.number for row in rows) else 1) and signs >= share * sum(
        row.is_code or not row.is_comment for row in rows
    )


def _proportional_blocks(chain: Rows) -> Iterator[Rows]:
    """From the first row with syntax to the last, unless prose comes between, and the plain rows that touch those."""
    signs = [at for at, row in enumerate(chain) if row.is_code]
    if len(signs) < FEWEST_PROPORTIONAL:
        return
    groups = [signs[:1]]
    for above, below in pairwise(signs):
        margin = min(chain[at].x0 for at in (*groups[-1], below)) + INDENT * chain[below].size
        if any(row.is_prose and row.x0 < margin and not row.number for row in chain[above + 1 : below]):
            groups.append([])
        groups[-1].append(below)
    reached = 0
    for group in groups:
        core = chain[group[0] : group[-1] + 1]
        if len(group) >= FEWEST_PROPORTIONAL and _shows_syntax(core, PROPORTIONAL_SHARE) and _is_set_as_code(core):
            start = group[0] - _reach(core, core[0], chain[reached : group[0]][::-1], upwards=True)
            reached = group[-1] + 1 + _reach(core, core[-1], chain[group[-1] + 1 :], upwards=False)
            yield chain[start:reached]


def _is_set_as_code(rows: Rows) -> bool:
    """Equations are centred or aligned at a sign, and a list of definitions is neither indented nor numbered."""
    left, size = min(row.x0 for row in rows), rows[0].size
    if rows[0].x0 > left + INDENT * size and not rows[0].number and not any(row.is_step for row in rows):
        return sum(row.is_statement and "=" not in row.text for row in rows) >= FEWEST_PROPORTIONAL
    is_shaped = any(row.x0 > left + INDENT * size for row in rows) or 2 * sum(bool(r.number) for r in rows) > len(rows)
    plain = sum(row.is_code and "=" not in row.text and "←" not in row.text for row in rows)
    return plain >= (1 if is_shaped else FEWEST_PROPORTIONAL)


def _reach(core: Rows, edge: PaintedRow, beyond: Rows, upwards: bool) -> int:
    """How many of the rows beyond a listing's edge belong to it."""
    pitch, left = pitch_of([row.y for row in core], edge.size), min(row.x0 for row in core)
    is_numbered = any(row.number for row in core)
    for count, (last, row) in enumerate(pairwise([edge, *beyond])):
        step = abs(row.y - last.y) / pitch
        if is_numbered and row.number:
            continue
        is_in_step = step < 1.15 or (abs(step - round(step)) < 0.03 and (row.is_comment or not upwards))
        ends_prose = upwards and any(a.is_prose and row.y - a.y < 1.15 * pitch for a in beyond[count + 1 : count + 2])
        is_inside = not upwards and row.x0 > left + 2 * row.size
        if not is_in_step or ends_prose or row.x0 < left - INDENT * row.size or (row.is_prose and not is_inside):
            return count
        if ALGORITHM_TITLE.match(row.text):
            return count
    return len(beyond)


def _has_cells(block: Rows, rules: Sequence[Box]) -> bool:
    """Whether an upright rule has its text on both sides."""
    upright = [rule for rule in rules if rule.height > block[0].size > rule.width]
    parted = sum(any(r.y0 < row.y < r.y1 and row.x0 < r.x0 < row.x1 for r in upright) for row in block)
    return 2 * parted > len(block)
