"""Reads a cell as a term of a sum. This takes more than a workbook does, since nothing is written from it."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

# Amounts are whole numbers of this decimal place, so that sums are exact.
FINEST_PLACE = 8
MOST_CHARACTERS = 40
CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[€£¥￥₹₩₽₪₺円元]|USD|EUR|GBP|CHF|JPY|CNY|INR|[CA][AU]D|NZD|[SND][EOK]K|PLN|CZK|ZAR"
    r"|Rs\.?|[Kk]r\.?|Fr\.|zł|Kč)"
)
WRITTEN_AMOUNT = re.compile(
    rf"(?P<outer>[-−–+(△▲])? ?{CURRENCY}? ?(?P<inner>[-−–(△▲])? ?(?P<digits>[.,]?\d(?:[\d.,'’ \u00a0\u202f]*\d)?)"
    rf"\)? ?(?:%|{CURRENCY})?\)? ?(?P<last>[-−–+]|(?i:[cd]r\.?))?"
)
# In threes, or in twos before the last three, as in India.
WHOLE_PART = re.compile(r"0?|[1-9]\d*|[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")


class SignMark(Enum):
    """A sign that doesn't always mean the same."""

    TRIANGLE = auto()
    TRAILING_MINUS = auto()
    CREDIT = auto()
    DEBIT = auto()


SIGN_MARKS = {
    **dict.fromkeys("△▲", SignMark.TRIANGLE),
    **dict.fromkeys("-−–", SignMark.TRAILING_MINUS),
    "cr": SignMark.CREDIT,
    "dr": SignMark.DEBIT,
}
Signs = Mapping[SignMark, int]


class Amount(NamedTuple):
    value: int  # without what its sign mark says
    step: int  # what its last digit counts
    sign_mark: SignMark | None

    def signed(self, signs: Signs) -> "Amount":
        return self._replace(value=self.value * signs[self.sign_mark]) if self.sign_mark else self


def amount_in(text: str, decimal_mark: str) -> Amount | None:
    written = len(text) <= MOST_CHARACTERS and WRITTEN_AMOUNT.fullmatch(text)
    if not written or (written["outer"] and written["inner"]) or text.count("(") != text.count(")"):
        return None
    whole, _, decimals = written["digits"].partition(decimal_mark)
    if not WHOLE_PART.fullmatch(whole) or not re.fullmatch(rf"\d{{0,{FINEST_PLACE}}}", decimals):
        return None
    first, last = written["outer"] or written["inner"] or "", (written["last"] or "").rstrip(".").lower()
    if first and last:
        return None
    step = 10 ** (FINEST_PLACE - len(decimals))
    value = int(re.sub(r"\D", "", whole) + decimals) * step
    sign_mark = SIGN_MARKS.get(first if first in ("△", "▲") else last)
    return Amount(value if sign_mark or first in ("", "+") else -value, step, sign_mark)
