"""Finds a page's or a slide's number that stands too close to the text for white space to tell it."""

import math

from clearcopy.language.labels import PAGE_NUMBER
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.order.regions import Fragments
from clearcopy.model.geometry import Box

# Shares of the page's height and width, from its edges, within which such a number stands.
EDGE, CORNER = 0.2, 0.15
# Ems: of white beside it, by which it may be off the middle, and above it in which a table would have its like.
APART, CENTRED, COLUMN_REACH = 2.5, 1.0, 4.0
LONGEST = 9  # chars, as in "112 / 240"


def lone_page_numbers(body: Fragments, page: Box) -> list[Fragment]:
    outer = [f for f in body if not page.y0 + EDGE * page.height < f.y < page.y1 - EDGE * page.height]
    numbers = [f for f in outer if type(f) is Fragment and len(f.chars) <= LONGEST and _is_bare_number(f.text)]
    return [number for number in numbers if _is_page_number(number, [f for f in body if f is not number], page)]


def _is_bare_number(text: str) -> bool:
    return text[0] in "123456789" and text[-1].isdigit() and bool(PAGE_NUMBER.fullmatch(text))


def _is_page_number(number: Fragment, others: Fragments, page: Box) -> bool:
    size, outwards = number.size, 1 if number.y > page.centre.y else -1
    near = [f for f in others if abs(f.y - number.y) < COLUMN_REACH * size]
    row = [f for f in near if abs(f.y - number.y) < 0.9 * size]
    if not others or any(max(f.x0 - number.x1, number.x0 - f.x1) < APART * size for f in row):
        return False
    column = {f for f in others if f.x0 < number.x1 and number.x0 < f.x1}
    is_in_column = any(f.text[-1].isdigit() and f.x1 < number.x1 + APART * size for f in column if f in near)
    if is_in_column or any(
        (f.y - number.y) * outwards > (0 if f in column else math.inf if row else size) for f in others
    ):
        return False
    left, right, middle = min(f.x0 for f in others), max(f.x1 for f in others), (number.x0 + number.x1) / 2
    if not row and min(abs(middle - page.centre.x), abs(middle - (left + right) / 2)) < CENTRED * size:
        return True
    is_in_corner = not page.x0 + CORNER * page.width < middle < page.x1 - CORNER * page.width
    is_smaller = bool(row) and all(f.size > 1.15 * size for f in row)
    return is_in_corner and (is_smaller or (not row and middle > page.centre.x))
