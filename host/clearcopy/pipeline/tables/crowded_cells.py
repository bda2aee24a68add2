"""Finds the cells that hold two amounts, which mostly means that a line is missing between them."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from clearcopy.export.tables.arithmetic.amounts import amount_in
from clearcopy.export.tables.arithmetic.sums import RowCol
from clearcopy.export.tables.numbers import MARKS

# Telephone, card and account numbers, and dates, are written in groups too.
GROUPED_CODE = re.compile(
    r"(\+\d\d? \(?\d+\)? |\(?0\d)[\d ()]*|\(\d{3}\) \d{3} \d{4}"
    r"|\d{4}( \d{4}){2,}( \d{1,3})?|[0-3]?\d [01]?\d (19|20)\d\d"
)
DECIMALS = re.compile(r"\d[.,]\d")
THOUSANDS_MARK = re.compile(r"\d,\d{3}[.,]\d|\d\.\d{3}[.,]\d")
THOUSANDS_SPACE = re.compile(r"\d \d{3}(?!\d)")
# Words that one amount has at most, as in "$ 1 204 500".
MOST_WORDS = 6


def crowded_cells(texts: Mapping[RowCol, str]) -> set[RowCol]:
    """In `texts`, a wide space is a tab."""
    spaced = {place: text for place, text in texts.items() if re.search(r"\d\D{0,5}\s\D{0,5}\d", text)}
    # 106 150 is one number, unless the table parts its thousands in another way.
    has_other_thousands = bool(spaced) and any(map(THOUSANDS_MARK.search, texts.values()))
    return {place for place, text in spaced.items() if _has_two_amounts(text, has_other_thousands)}


def _has_two_amounts(text: str, has_other_thousands: bool) -> bool:
    def is_one(part: str) -> bool:
        if "\n" in part or (has_other_thousands and THOUSANDS_SPACE.search(part)) or re.search(r"\d\t\d", part):
            return False
        return any(amount_in(part.replace("\t", " "), mark) for mark in MARKS)

    @cache
    def is_several(part: str) -> bool:
        return is_one(part) or any(is_one(last) and is_several(rest) for rest, _, last in _last_words(part))

    if is_one(text) or GROUPED_CODE.fullmatch(text):
        return False
    for rest, space, last in _last_words(text):
        # What stands in brackets close behind a number is its error or its share, and a dash makes a range.
        if not is_one(last) or (space != "\t" and last[0] == "(" and rest[-1] != ")") or last[:2] in ("- ", "– ", "+ "):
            continue
        if rest[-1] not in "-–+" and len(rest.split()) < 3 * MOST_WORDS and is_several(rest):
            return True
        # Behind a label, small whole numbers may be a part of it.
        for _, _, before in _last_words(rest):
            if is_one(before) and before[-1] not in "-–+" and DECIMALS.search(before) and DECIMALS.search(last):
                return True
    return False


def _last_words(text: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take an amount's worth of words off its end: the rest, the space, and those words."""
    for space in list(re.finditer(r"\s", text))[: -MOST_WORDS - 1 : -1]:
        if 0 < space.start() < len(text) - 1:
            yield text[: space.start()], space[0], text[space.end() :]
