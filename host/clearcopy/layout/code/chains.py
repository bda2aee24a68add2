"""Links rows that follow each other down the page in one size and one kind of font."""

from itertools import pairwise, takewhile

from clearcopy.layout.code.rows import PaintedRow, Rows
from clearcopy.layout.code.scans import is_scanned
from clearcopy.model.geometry import Box

# Ems. The least indent.
INDENT = 0.45
# Ems from one line of a listing to the next: three empty lines may part them.
LONGEST_STEP = 5.2
# Its own steps, where it is widely spaced.
LONGEST_STEPS = 3.2
# The rows that show where a listing's left edge is, and the ems by which all of them may be indented.
RECENT, DEEPEST_INDENT = 40, 20
# Sizes within this ratio are one.
SAME_SIZE, SAME_SCANNED_SIZE = 1.08, 1.25


def chains_of(rows: Rows, across: list[Box]) -> list[Rows]:
    """`across` are the level rules, each of which ends a chain."""
    chains: list[Rows] = []
    for at, row in enumerate(rows):
        chain = chains[-1] if chains and _follows(chains[-1], rows[at : at + 3], across) else []
        lead = next((each for each in reversed(chain) if each.is_fixed or not each.is_comment), None)
        lead = next((each for each in chain[-3:] if each.is_fixed), lead)
        if chain and (not lead or _is_alike(lead, row) or _is_aside(chain, lead, row, rows[at + 1 : at + 2])):
            chain.append(row)
        else:
            start = len(chain) - _opening_rows(chain, row)
            chains.append([*chain[start:], row])
            del chain[start:]
    return list(filter(None, chains))


def _opening_rows(chain: Rows, row: PaintedRow) -> int:
    """How many of a chain's last rows go with the next: its comments, or an assignment that is set as a formula."""
    if comments := list(takewhile(lambda each: each.is_comment and _is_alike(each, row), reversed(chain))):
        return len(comments)
    last = chain[-1] if chain and row.is_fixed else None
    return bool(last and ":=" in last.text and abs(last.x0 - row.x0) < 1 and row.y - last.y < 1.5 * row.size)


def _follows(chain: Rows, coming: Rows, across: list[Box]) -> bool:
    last, row, size = chain[-1], coming[0], coming[0].size
    steps = [below.y - above.y for above, below in pairwise(chain[-3:] + coming) if below.y > above.y]
    longest = max(LONGEST_STEP * size, LONGEST_STEPS * min(steps, default=0.0))
    if not 0 < row.y - last.y < longest or row.x1 < min(each.x0 for each in chain[-RECENT:]) - DEEPEST_INDENT * size:
        return False
    return not any(last.y < rule.y0 < row.y - row.size / 2 and rule.x0 < row.x1 and row.x0 < rule.x1 for rule in across)


def _is_alike(row: PaintedRow, other: PaintedRow) -> bool:
    ratio = SAME_SCANNED_SIZE if is_scanned(row.chars[0]) else SAME_SIZE
    return row.is_fixed == other.is_fixed and max(row.size, other.size) < ratio * min(row.size, other.size)


def _is_aside(chain: Rows, lead: PaintedRow, row: PaintedRow, following: Rows) -> bool:
    """A comment or a formula on a line of its own may have another font."""
    if row.size > SAME_SIZE**2 * lead.size or (row.is_fixed and not lead.is_fixed and not lead.number):
        return False
    if row.is_comment or (row.number and chain[-1].number and row.count == chain[-1].count + 1):
        return True
    is_indented = row.x0 > min(each.x0 for each in chain[-RECENT:]) + INDENT * row.size
    is_close = all(below.y - above.y < 1.5 * row.size for above, below in pairwise([chain[-1], row, *following]))
    return is_indented and is_close and any(_is_alike(lead, each) for each in following)
