"""Finds the part of a chain of rows that is a listing, by how many of them show syntax."""

import re
from collections.abc import Iterator
from itertools import pairwise

from clearcopy.language.code import ALGORITHM_TITLE, HEADER
from clearcopy.layout.code.chains import INDENT, SAME_SIZE
from clearcopy.layout.code.listing import pitch_of
from clearcopy.layout.code.rows import PaintedRow, Rows

# The share of its rows that must show syntax, in a monospaced font and in any other.
FIXED_SHARE, PROPORTIONAL_SHARE = 0.25, 0.4
FEWEST_PROPORTIONAL = 3


def listings_in(chain: Rows) -> Iterator[Rows]:
    return _fixed_blocks(chain) if any(row.is_fixed for row in chain) else _proportional_blocks(chain)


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
        if (
            is_prose
            and not is_quoted
            and any(row.x0 < margin for row in passage)
            and not _shows_syntax(passage, PROPORTIONAL_SHARE)
        ):
            blocks.append([])
        else:
            blocks[-1] += passage
    yield from (block for block in blocks if _shows_syntax(block, FIXED_SHARE) or _is_counted(block))


def _is_counted(rows: Rows) -> bool:
    """Short lines with numbers in a smaller font. A transcript's are as large as its text, and it has sentences."""
    numbered = sum(bool(row.number) and row.number[0].size < row.size / SAME_SIZE for row in rows)
    return numbered > max(2, len(rows) / 2) and 5 * sum(row.is_prose or row.text[-1] in ".?" for row in rows) < len(
        rows
    )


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
    plain = sum(row.is_code and not re.search("[=←]", row.text) and not HEADER.match(row.text) for row in rows)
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
