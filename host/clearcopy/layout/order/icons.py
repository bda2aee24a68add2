"""Finds a large sign that stands beside a few lines, such as a tip's question mark. It is part of none of them."""

import unicodedata

from clearcopy.language.labels import BULLETED
from clearcopy.layout.lines.fragments import ORNAMENT_SCALE, Fragment
from clearcopy.layout.order.regions import Fragments

# The sign's own ems, within which the lines stand beside it.
REACH = 1.2
# More are the marks of a chart or a map.
MOST_ICONS = 40
# With the symbols, but no bracket or operator, which a formula has in large sizes.
MARKS = "?!“„«"


def find_icons(body: Fragments) -> list[Fragments]:
    """Each sign, with any word that is printed on it."""
    signs = [each for each in body if len(each.chars) == 1 and type(each) is Fragment and not each.chars[0].formula]
    smallest = min((each.size for each in body), default=0.0) if signs else 0.0
    large = [sign for sign in signs if sign.size > ORNAMENT_SCALE * smallest and _is_sign(sign.text)]
    icons: list[Fragments] = []
    for sign in large if len(large) <= MOST_ICONS else ():
        if len({round(text.y) for text in body if _is_beside(sign, text)}) > 1:
            taken = {each for icon in icons for each in icon}
            icons.append([sign, *(each for each in body if _is_on(sign, each) and each not in taken)])
            _close_up(sign, body)
    return icons


def _is_sign(text: str) -> bool:
    return (text in MARKS or unicodedata.category(text[0]) == "So") and not BULLETED.match(text + "x")


def _close_up(sign: Fragment, body: Fragments) -> None:
    """Where a paragraph flows around the sign, the lines beside it count as starting at the margin."""
    reach = REACH * sign.size
    under = [f for f in body if 0 < f.y - sign.y < 2 * reach and f.x0 < sign.x0 < sign.x1 + reach < f.x1]
    for line in [each for each in body if under and _is_beside(sign, each)]:
        line.x0 = min(under, key=lambda fragment: fragment.y).x0


def _is_on(sign: Fragment, word: Fragment) -> bool:
    is_small = word.size < sign.size / 2 and word.x1 - word.x0 < 2 * sign.size and len(word.chars) > 1
    return is_small and word.x0 < sign.x1 and sign.x0 < word.x1 and abs(word.y - sign.y) < sign.size / 2


def _is_beside(sign: Fragment, text: Fragment) -> bool:
    reach = REACH * sign.size
    return sign.size > ORNAMENT_SCALE * text.size and 0 < text.x0 - sign.x1 < reach and abs(text.y - sign.y) < reach
