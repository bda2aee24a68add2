"""Text that is drawn twice, for boldness or a shadow, and text that is drawn over other text."""

from bisect import bisect_right
from operator import attrgetter

from clearcopy.layout.lines.chars import Sign

# A second impression is off by less than this share of the letter's width; a real double letter by a whole width.
ECHO_SHIFT = 0.55
# Ems. The furthest that a shadow falls.
ECHO_REACH = 0.2
# Letters that must be overprinted before two strings count as different texts, and not as one with tight kerning.
FEWEST_COLLISIONS = 3


def _is_echo(sign: Sign, other: Sign) -> bool:
    reach = ECHO_REACH * sign.size
    return (
        sign.text == other.text
        and abs(sign.x0 - other.x0) <= min(ECHO_SHIFT * (sign.x1 - sign.x0), reach)
        and abs(sign.y - other.y) < reach
    )


def without_echoes(signs: list[Sign]) -> list[Sign]:
    """`signs` are sorted from left to right."""
    kept: list[Sign] = []
    for sign in signs:
        if first := next((other for other in kept[-3:] if _is_echo(other, sign)), None):
            first.absorbed += sign.indices
            first.blank_left = first.blank_left or sign.blank_left
            first.blank_right = first.blank_right or sign.blank_right
        else:
            kept.append(sign)
    return kept


def overprints(string: list[Sign], others: list[Sign]) -> bool:
    if len(string) < FEWEST_COLLISIONS:
        return False
    left = attrgetter("x0")
    under = sorted((sign for sign in others if abs(sign.y - string[0].y) < sign.size / 3), key=left)
    collisions = 0
    for sign in string:
        at = bisect_right(under, sign.centre, key=left)
        if at and sign.centre < under[at - 1].x1:
            collisions += not any(_is_echo(other, sign) for other in under[max(at - 4, 0) : at + 1])
    return collisions >= FEWEST_COLLISIONS
