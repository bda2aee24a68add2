"""Text that is drawn twice, for boldness or a shadow, and text that is drawn over other text."""

from bisect import bisect_right
from operator import attrgetter

from clearcopy.layout.lines.chars import Char

# A second impression is off by less than this share of the letter's width; a real double letter by a whole width.
DOUBLE_PRINT_SHIFT = 0.55
# Ems. The furthest that a shadow falls.
SHADOW_REACH = 0.2
# Letters that must be overprinted before two strings count as different texts, and not as one with tight kerning.
FEWEST_COLLISIONS = 3


def _is_double(char: Char, other: Char) -> bool:
    reach = SHADOW_REACH * char.size
    return (
        char.text == other.text
        and abs(char.x0 - other.x0) <= min(DOUBLE_PRINT_SHIFT * (char.x1 - char.x0), reach)
        and abs(char.y - other.y) < reach
    )


def without_doubles(chars: list[Char]) -> list[Char]:
    """`chars` are sorted from left to right."""
    kept: list[Char] = []
    for char in chars:
        if first := next((other for other in kept[-3:] if _is_double(other, char)), None):
            first.absorbed += char.indices
            first.blank_left = first.blank_left or char.blank_left
            first.blank_right = first.blank_right or char.blank_right
        else:
            kept.append(char)
    return kept


def overprints(string: list[Char], others: list[Char]) -> bool:
    if len(string) < FEWEST_COLLISIONS:
        return False
    left = attrgetter("x0")
    under = sorted((char for char in others if abs(char.y - string[0].y) < char.size / 3), key=left)
    collisions = 0
    for char in string:
        at = bisect_right(under, char.centre, key=left)
        if at and char.centre < under[at - 1].x1:
            collisions += not any(_is_double(other, char) for other in under[max(at - 4, 0) : at + 1])
    return collisions >= FEWEST_COLLISIONS
