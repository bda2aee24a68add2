"""Finds a court paper's caption: the parties on the left, and the case's number and title on the right."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from clearcopy.language.letterheads import CAPTION_DIVIDERS, CASE_NUMBER, PARTY_ROLE
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.panels.panel import Panel
from clearcopy.model.geometry import Box

# Chars in a line that only names a party's role, or says "In re".
LONGEST_ROLE = 34
FEWEST_DIVIDERS = 3
# Ems: from one line of a caption to the next, by which dividers may be out of line, and of white on both sides of one.
LONGEST_STEP, ALIGNED, APART = 4.0, 0.3, 0.2
# Ems from the parties' roles, up or down, within which the case's number stands.
NUMBER_REACH = 8


class _Parting(NamedTuple):
    x: float
    top: float  # baselines
    bottom: float
    dividers: tuple[Char, ...] = ()


def find_caption(fragments: Sequence[Fragment], rules: Sequence[Box]) -> Panel | None:
    roles = [f for f in fragments if len(f.chars) <= LONGEST_ROLE and PARTY_ROLE.fullmatch(f.text)]
    parting = roles and (_typed(fragments, roles) or _drawn(rules, roles) or _white(fragments, roles))
    if not parting:
        return None
    size, left, right = roles[0].size, [], []
    inside = [f for f in fragments if parting.top - size / 2 < f.y < parting.bottom + size / 2]
    margin = min(f.x0 for f in inside if not f.text.isdecimal())  # line numbers stand outside it
    for fragment in (f for f in inside if f.x1 > margin):
        chars = [char for char in fragment.chars if char not in parting.dividers]
        left += _part(fragment, [char for char in chars if char.centre < parting.x])
        right += _part(fragment, [char for char in chars if char.centre >= parting.x])
    return Panel([left, right], parting.dividers) if left and right else None


def _part(fragment: Fragment, chars: list[Char]) -> list[Fragment]:
    return [Fragment(chars, chars[0].x0, chars[-1].x1, fragment.y, fragment.size, chars[0].index)] if chars else []


def _beside(roles: Sequence[Fragment], parting: _Parting) -> int:
    return sum(role.x0 < parting.x and parting.top - role.size < role.y < parting.bottom + role.size for role in roles)


def _typed(fragments: Sequence[Fragment], roles: Sequence[Fragment]) -> _Parting | None:
    """A column of brackets, colons or section signs."""
    signs = sorted((char for fragment in fragments for char in _lone_signs(fragment)), key=lambda char: char.y)
    columns: list[list[Char]] = []
    for sign in signs:
        for column in columns:
            last = column[-1]
            if abs(last.x0 - sign.x0) < ALIGNED * sign.size and sign.y - last.y < LONGEST_STEP * sign.size:
                column.append(sign)
                break
        else:
            columns.append([sign])
    for column in sorted(columns, key=len, reverse=True):
        parting = _Parting(column[0].centre, column[0].y, column[-1].y, tuple(column))
        if (
            len(column) >= FEWEST_DIVIDERS
            and _beside(roles, parting) >= (1 if column[0].text in ")§" else 2)
            and not _are_colons(column, fragments)
        ):
            return parting
    return None


def _lone_signs(fragment: Fragment) -> list[Char]:
    chars = fragment.chars
    whites = [fragment.size, *(right.x0 - left.x1 for left, right in pairwise(chars)), fragment.size]
    return [
        char
        for at, char in enumerate(chars)
        if char.text in CAPTION_DIVIDERS and min(whites[at : at + 2]) > APART * char.size
    ]


def _are_colons(column: list[Char], fragments: Sequence[Fragment]) -> bool:
    """Those of a form, each of which has a value behind it."""
    return column[0].text == ":" and all(
        any(abs(f.y - sign.y) < sign.size / 2 and f.x1 > sign.x1 + sign.size / 2 for f in fragments) for sign in column
    )


def _drawn(rules: Sequence[Box], roles: Sequence[Fragment]) -> _Parting | None:
    """One upright rule, which may be drawn row by row, and which no other rule crosses."""
    size = roles[0].size
    upright = sorted((rule for rule in rules if rule.height > size > rule.width), key=lambda rule: rule.y0)
    for x in sorted({round(rule.x0) for rule in upright if rule.x0 > roles[0].x1}):
        pieces = [rule for rule in upright if abs(rule.x0 - x) < 1.5]
        parting = _Parting(x, pieces[0].y0 + size / 2, max(rule.y1 for rule in pieces) - size / 2)
        is_whole = all(below.y0 - above.y1 < size for above, below in pairwise(pieces))
        is_crossed = any(r.x0 < x - size < x + size < r.x1 and parting.top < r.y0 < parting.bottom for r in rules)
        if is_whole and not is_crossed and _beside(roles, parting) > 1:
            return parting
    return None


def _white(fragments: Sequence[Fragment], roles: Sequence[Fragment]) -> _Parting | None:
    """With nothing between the halves, the case's number shows where the right one starts."""
    size, top, bottom = roles[0].size, min(role.y for role in roles), max(role.y for role in roles)
    near = [f for f in fragments if top - NUMBER_REACH * size < f.y < bottom + size]
    number = next((f for f in near if f.x0 > max(role.x1 for role in roles) and CASE_NUMBER.match(f.text)), None)
    if len(roles) < 2 or not number:
        return None
    x = min(f.x0 for f in near if f.y >= number.y and f.x0 > max(role.x1 for role in roles)) - size / 2
    crossing = [f.y for f in fragments if f.x0 < x < f.x1]
    if any(min(top, number.y) <= y <= bottom for y in crossing):
        return None
    heights = sorted({f.y for f in fragments if not f.text.isdecimal()})
    for y in reversed([y for y in heights if y < top]):
        if y in crossing or top - y > LONGEST_STEP * size:
            break
        top = y
    for y in (y for y in heights if y > bottom):
        if y in crossing or y - bottom > LONGEST_STEP * size / 2:
            break
        bottom = y
    return _Parting(x, top, bottom)
