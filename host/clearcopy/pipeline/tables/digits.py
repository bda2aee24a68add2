"""What a table's sums say about its doubtful digits. They confirm one or point at one, and never change it.

They say nothing of a point or a comma, since a sum still holds if all of them are misread.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clearcopy.export.tables.arithmetic.reckoning import Reckoning
from clearcopy.export.tables.arithmetic.sums import SURE, RowCol, Sum, is_one_digit
from clearcopy.model.blocks import PageBox
from clearcopy.pipeline.tables.cell_texts import CellText

# Letters that a digit is misread as, and the sign for what could not be read at all.
DIGIT_LIKE = "OoDQIl|ZSsGbBg\ufffd"
# A recognised total that fails with no doubtful digit is told of only if chance would so rarely come that near.
TELLING = 100 * SURE


class DoubtfulDigit(NamedTuple):
    spot: PageBox
    place: RowCol
    read: str
    weight: int  # by how much the sum's gap grows if it is one higher

    @property
    def value(self) -> int:
        return int(self.read) if self.read.isdecimal() else 0


class DigitFindings(NamedTuple):
    confirmed: set[PageBox]
    suspects: dict[DoubtfulDigit, int]  # with the digit that would fit
    failed_totals: list[RowCol]  # of sums with a misread digit that is not known
    has_mixed_marks: bool


def as_digits(cell: CellText) -> str:
    """For reckoning, with a zero for each doubtful letter that stands among digits."""
    letters = [at for at in cell.doubts if cell.text[at] in DIGIT_LIKE]
    is_amount = len(letters) == 1 and sum(map(str.isdecimal, cell.text)) > 1
    text = f"{cell.text[: letters[0]]}0{cell.text[letters[0] + 1 :]}" if is_amount else cell.text
    return text.replace("\t", " ")


def digit_findings(reckoning: Reckoning, cells: Mapping[RowCol, CellText]) -> DigitFindings:
    confirmed: set[PageBox] = set()
    suspects: dict[DoubtfulDigit, int] = {}
    # Where one total is off by rounding, another may be exact only because a last digit was misread.
    is_rounded = any(each.gap for each in reckoning.held)
    for each in reckoning.held:
        digits = list(_doubtful_digits(each, cells))
        confirmed |= set(_confirmed(digits, each.slack * is_rounded))
        suspects |= {digit: 0 for digit in digits if not (digit.read.isdecimal() or each.gap)}
    proven = {term.place for each in reckoning.held for term in each.terms}
    failed_totals = []
    for each in (each for each in reckoning.sums if not each.holds):
        fitting = dict(_fitting(each, cells, confirmed))
        suspects |= fitting if len(fitting) == 1 else {}
        is_open = any(cells[term.place].is_recognised and term.place not in proven for term in each.terms)
        is_telling = each.odds >= TELLING or not each.may_be_rounded
        if len(fitting) > 1 or (not fitting and is_open and is_telling and is_one_digit(each.gap)):
            failed_totals.append(each.terms[-1].place)
    return DigitFindings(confirmed, suspects, failed_totals, reckoning.has_mixed_marks)


def _doubtful_digits(found: Sum, cells: Mapping[RowCol, CellText]) -> Iterator[DoubtfulDigit]:
    for place, amount, factor in found.terms:
        cell = cells[place]
        text = as_digits(cell) if cell.doubts else ""
        for at, spot in cell.doubts.items():
            if text[at].isdecimal():
                size = amount.step * 10 ** sum(map(str.isdecimal, text[at + 1 :]))
                yield DoubtfulDigit(spot, place, cell.text[at], size * factor * (-1 if amount.value < 0 else 1))


def _confirmed(digits: list[DoubtfulDigit], slack: int) -> Iterator[PageBox]:
    """Digits that look alike are misread alike, so two on opposite sides of a sum don't vouch for each other."""
    weights: dict[str, set[int]] = defaultdict(set)
    for digit in digits:
        weights[digit.read].add(digit.weight)
    for spot, _, read, weight in digits:
        if read.isdecimal() and abs(weight) > 2 * slack and -weight not in weights[read]:
            yield spot


def _fitting(
    found: Sum, cells: Mapping[RowCol, CellText], confirmed: set[PageBox]
) -> Iterator[tuple[DoubtfulDigit, int]]:
    for digit in _doubtful_digits(found, cells):
        change, rest = divmod(-found.gap, digit.weight)
        if not rest and 0 <= digit.value + change <= 9 and digit.spot not in confirmed:
            yield digit, digit.value + change
