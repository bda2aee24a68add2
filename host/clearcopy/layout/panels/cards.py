"""Finds cards: short texts side by side, each under a bold title.

A table is painted row by row, so a heading is followed by the next heading. A card's title is followed by its own text.
"""

from collections.abc import Sequence
from operator import attrgetter

from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.order.regions import Fragments
from clearcopy.layout.panels.piles import MOST_LINES
from clearcopy.model.geometry import Box

# Ems from one of a card's lines to the next, and that its longest line has at least.
LONGEST_STEP, NARROWEST = 2.4, 7
FEWEST_LINES = 3


def find_cards(fragments: Sequence[Fragment], rules: Sequence[Box]) -> list[Fragments]:
    if sum(fragment.chars[-1].glyph.style.bold for fragment in fragments) < 2:
        return []
    piles: list[Fragments] = []
    for fragment in sorted(fragments, key=attrgetter("painted")):
        if not (piles and _goes_on(piles[-1], fragment)):
            piles.append([])
        piles[-1].append(fragment)
    cards = list(filter(_is_card, piles))
    return [card for card in cards if any(_are_abreast(card, other, rules) for other in cards if other is not card)]


def _is_title(fragment: Fragment) -> bool:
    return fragment.chars[0].glyph.style.bold and fragment.chars[-1].glyph.style.bold


def _goes_on(pile: Fragments, fragment: Fragment) -> bool:
    first, last = pile[0], pile[-1]
    is_below = fragment.size / 2 < fragment.y - last.y < LONGEST_STEP * last.size
    if _is_title(fragment) and fragment.size != last.size:
        return False
    return is_below and fragment.x0 < first.x1 and first.x0 < fragment.x1 and _is_title(last) >= _is_title(fragment)


def _is_card(pile: Fragments) -> bool:
    if not FEWEST_LINES <= len(pile) <= MOST_LINES or not _is_title(pile[0]) or _is_title(pile[-2]):
        return False
    text = "".join(fragment.text for fragment in pile[1:])
    return 3 * sum(map(str.isalpha, text)) > 2 * len(text) and any(f.x1 - f.x0 > NARROWEST * f.size for f in pile)


def _are_abreast(card: Fragments, other: Fragments, rules: Sequence[Box]) -> bool:
    """A rule that runs across both makes them cells."""
    left, right = sorted((card[0], other[0]), key=attrgetter("x0"))
    top, bottom = left.y - LONGEST_STEP * left.size, max(card[-1].y, other[-1].y) + left.size
    is_ruled = any(top < rule.y0 < bottom and rule.x0 < left.x1 and right.x0 < rule.x1 for rule in rules)
    return abs(left.y - right.y) < left.size / 2 and not is_ruled
