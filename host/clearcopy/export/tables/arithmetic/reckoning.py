"""All the sums of a table, with its amounts read in the way that makes most of them hold."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from clearcopy.export.tables.arithmetic.amounts import Amount, SignMark, Signs, amount_in
from clearcopy.export.tables.arithmetic.balances import running_balances
from clearcopy.export.tables.arithmetic.sums import RowCol, Series, Sum, Term, sums_in
from clearcopy.language.totals import SUM_LABEL

YEAR_HEADING = re.compile(r"(19|20)\d\d")
THOUSANDS_MARK = re.compile(r"(?<=\d)\.(?=\d{3}(?!\d))")
USUAL_SIGNS = {SignMark.TRIANGLE: -1, SignMark.TRAILING_MINUS: -1, SignMark.CREDIT: 1, SignMark.DEBIT: -1}
# To a bank's customer a credit is a gain, and on an invoice or in a ledger it is taken off.
LEDGER_SIGNS = USUAL_SIGNS | {SignMark.CREDIT: -1, SignMark.DEBIT: 1}


class Reckoning(NamedTuple):
    sums: list[Sum]
    signs: Signs
    amounts: Set[RowCol]
    has_mixed_marks: bool = False  # some sums hold only if a point is taken for a comma, or the reverse

    @property
    def held(self) -> list[Sum]:
        return [each for each in self.sums if each.holds]


def reckoning_of(texts: Mapping[RowCol, str], header_rows: int, *, is_recognised: bool = False) -> Reckoning:
    """`texts` are the cells of a whole table. If it `is_recognised`, any point may be a comma, and the reverse."""
    labels = [place for place, text in texts.items() if SUM_LABEL.search(text)]
    total_rows = {row for row, _ in labels if row >= header_rows}
    total_columns = {col for row, col in labels if row < header_rows}
    numeric = {
        place: text
        for place, text in sorted(texts.items())
        if re.search(r"\d", text) and not (place[0] < header_rows and YEAR_HEADING.fullmatch(text))
    }

    def reckoned(amounts: Mapping[RowCol, Amount], signs: Signs) -> Reckoning:
        signed = {place: amount.signed(signs) for place, amount in amounts.items()}
        terms = {place: Term(place, signed[place]) if place in signed else None for place in numeric}
        sums = sums_in(_serieses(terms, 1), total_rows, 0) + sums_in(_serieses(terms, 0), total_columns, 1)
        return Reckoning(sums + list(running_balances(signed)), signs, signed.keys())

    def best(texts: Mapping[RowCol, str]) -> Reckoning:
        return max((reckoned(*reading) for reading in _readings(texts)), key=lambda each: len(each.held))

    strict = best(numeric)
    if not is_recognised:
        return strict
    loose = best({place: THOUSANDS_MARK.sub(",", text.replace(",", ".")) for place, text in numeric.items()})
    if len(loose.held) > len(strict.held):
        return loose._replace(has_mixed_marks=True)
    return loose if (len(loose.held), len(loose.sums)) > (len(strict.held), len(strict.sums)) else strict


def _readings(texts: Mapping[RowCol, str]) -> Iterator[tuple[dict[RowCol, Amount], Signs]]:
    """With the decimal mark that reads most cells, or with both."""
    point, comma = ({at: amount for at, text in texts.items() if (amount := amount_in(text, mark))} for mark in ".,")
    for amounts in [point] if point == comma else [point, comma]:
        if len(amounts) == max(len(point), len(comma)):
            yield amounts, USUAL_SIGNS
            if any(amount.sign_mark in (SignMark.CREDIT, SignMark.DEBIT) for amount in amounts.values()):
                yield amounts, LEDGER_SIGNS


def _serieses(terms: Mapping[RowCol, Term | None], shared: int) -> list[Series]:
    """The cells that have their row in common, if `shared` is 0, or their column."""
    serieses: dict[int, list[Term | None]] = {}
    for place, term in terms.items():
        serieses.setdefault(place[shared], []).append(term)
    return list(serieses.values())
