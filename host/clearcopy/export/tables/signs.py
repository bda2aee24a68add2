"""Amounts such as △747, 1,207 Cr. and 82.50-, which are numbers only where their sign is certain."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clearcopy.export.tables.arithmetic.amounts import Amount, SignMark, amount_in
from clearcopy.export.tables.arithmetic.reckoning import reckoning_of
from clearcopy.export.tables.arithmetic.sums import RowCol
from clearcopy.export.tables.numbers import MARKS, Number

SIGN_APART = re.compile(r"(?P<before>[△▲] ?)?(?P<bare>.*?)(?P<after> ?(?:[-−–+]|(?i:[cd]r\.?)))?")
# In Japanese accounts a triangle is a minus. Elsewhere, and beside its opposite, it shows a rise.
JAPANESE, FALLING = re.compile("[ぁ-んァ-ヶ円]"), re.compile("[▽▼]")
# A dash also leaves a range open, as in 65-, and closes a price, as in ¥1,200-. Neither has cents.
CENTS = re.compile(r".*\d[.,]\d\d\D*")
RANGE = re.compile(r"\d ?[-–] ?\D?\d")


class MarkedAmount(NamedTuple):
    bare: str  # without its sign
    sign: int
    before: str
    after: str

    def number(self, bare: Number) -> Number:
        """Shown with its mark for as long as it keeps its sign."""
        before, after = (f'"{mark}"' if mark else "" for mark in (self.before, self.after))
        marked = before + bare.format + after
        return Number(
            self.sign * bare.value, f"{bare.format};{marked}" if self.sign < 0 else f"{marked};-{bare.format}"
        )


def certain_signs(rows: Sequence[Sequence[str]], header_rows: int) -> dict[RowCol, MarkedAmount]:
    texts = {(row, col): text for row, cells in enumerate(rows) for col, text in enumerate(cells) if text}
    amounts = {at: amount for at, text in texts.items() if at[0] >= header_rows and (amount := _amount(text))}
    if not any(amount.sign_mark for amount in amounts.values()):
        return {}
    signs = _by_custom(texts, amounts) | _by_sums(texts, header_rows)
    certain = {}
    for place, amount in amounts.items():
        parts = SIGN_APART.fullmatch(texts[place])
        if not parts or not (parts["before"] or parts["after"]):
            continue
        # A trailing plus means "or more", except among trailing minuses.
        sign = signs.get((amount.sign_mark or SignMark.TRAILING_MINUS, place[1]))
        if sign and (amount.sign_mark or CENTS.fullmatch(texts[place])):
            marks = parts["before"] or "", parts["after"] or ""
            certain[place] = MarkedAmount(parts["bare"], sign if amount.sign_mark else 1, *marks)
    return certain


def _amount(text: str) -> Amount | None:
    return next(filter(None, (amount_in(text, mark) for mark in MARKS)), None)


def _by_custom(texts: Mapping[RowCol, str], amounts: Mapping[RowCol, Amount]) -> dict[tuple[SignMark, int], int]:
    """For each mark and column. A table that has ordinary negative numbers means something else by its marks."""
    if any(amount.value < 0 for amount in amounts.values()):
        return {}
    whole = " ".join(texts.values())
    signs = {}
    if JAPANESE.search(whole) and not FALLING.search(whole) and not ("△" in whole and "▲" in whole):
        signs = {(SignMark.TRIANGLE, col): -1 for _, col in amounts}
    with_ranges = {col for (row, col), text in texts.items() if row >= min(amounts)[0] and RANGE.search(text)}
    for place, amount in amounts.items():
        if (
            amount.sign_mark is SignMark.TRAILING_MINUS
            and CENTS.fullmatch(texts[place])
            and place[1] not in with_ranges
        ):
            signs[SignMark.TRAILING_MINUS, place[1]] = -1
    return signs


def _by_sums(texts: Mapping[RowCol, str], header_rows: int) -> dict[tuple[SignMark, int], int]:
    """A total proves a mark's sign if it has plain amounts too. With only marked ones, it holds either way round."""
    reckoning = reckoning_of(texts, header_rows)
    signs: dict[tuple[SignMark, int], int] = {}
    for each in reckoning.held:
        terms = [term for term in each.terms if term.amount.value]
        plain = [term for term in terms if not term.amount.sign_mark]
        for term in terms:
            # A balance's own sign says nothing without a plain balance, since its movers could count either way.
            beside = [other for other in plain if each.may_be_rounded or other.place[1] == term.place[1]]
            if (mark := term.amount.sign_mark) and sum(other.factor * other.amount.value for other in beside):
                columns = {col for _, col in texts} if mark is SignMark.TRIANGLE else ()
                signs |= {(mark, col): reckoning.signs[mark] for col in (term.place[1], *columns)}
    return signs
