"""Reads a cell as a number, with the format that shows it as the page does."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from clearcopy.export.tables.safety import IDENTIFIER, NETWORK_ADDRESS

# A spreadsheet's numbers hold no more.
MOST_DIGITS = 15
AMOUNT = re.compile(
    r"(?P<outer>[-−–+(]?) ?(?P<before>[$€£¥₹]?) ?(?P<inner>[-−–(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ’\u00a0\u202f]*\d)?)(?P<closing>\)?)(?P<after> ?[%€£$]|)(?P<end>\)?)"
)
MARKS = (".", ",")
# As likely to be references to notes, as in 1,2, or the number of a section.
MAYBE_A_LIST = re.compile(r"[1-9]\d?[.,][1-9]|[1-9],[1-9]\d")


class Number(NamedTuple):
    value: Decimal
    format: str


def numbers_in(columns: Sequence[Sequence[str]]) -> list[list[Number | None]]:
    """None for text. 1,250 is a thousand times 1.250, so where the other cells disagree on which it is, it is text."""
    witnesses = [[(mark, text) for text in column if (mark := _only_mark(text))] for column in columns]
    in_table = Counter(mark for column in witnesses for mark, _ in column)
    certain = {mark for column in witnesses for mark, text in column if not MAYBE_A_LIST.fullmatch(text)}
    read = []
    for column, own in zip(columns, witnesses, strict=True):
        mark = _columns_mark(column, Counter(mark for mark, _ in own), in_table, certain)
        read.append([_number(text, mark, in_table) for text in column])
    return read


def _columns_mark(column: Sequence[str], own: Counter[str], in_table: Counter[str], certain: set[str]) -> str | None:
    """The decimal mark, if the evidence agrees."""
    if own:
        mark, count = own.most_common(1)[0]
        against = in_table.total() - in_table[mark]
        return mark if len(own) == 1 and count > against and (mark in certain or mark == "." or count > 1) else None
    if in_table:
        return "." if set(in_table) == {"."} else "," if set(in_table) == certain == {","} else None
    # Beside 980, the point in 1.250 may well stand between thousands.
    has_whole_numbers = any(re.fullmatch(r"\D*[1-9]\d+\D*", text) for text in column)
    return None if has_whole_numbers and any("." in text and number_in(text, ",") for text in column) else "."


def _number(text: str, mark: str | None, in_table: Counter[str]) -> Number | None:
    if own := _only_mark(text):
        is_doubtful = MAYBE_A_LIST.fullmatch(text) and own != mark and len(in_table) > 1
        return None if is_doubtful else number_in(text, own)
    readings = {number_in(text, each) for each in MARKS}
    return readings.pop() if len(readings) == 1 else number_in(text, mark) if mark else None


def _only_mark(text: str) -> str | None:
    marks = [mark for mark in MARKS if number_in(text, mark)]
    return marks[0] if len(marks) == 1 else None


def number_in(text: str, mark: str) -> Number | None:
    if NETWORK_ADDRESS.fullmatch(text):
        return None
    amount = AMOUNT.fullmatch(text)
    if not amount or IDENTIFIER.fullmatch(amount["digits"]) or (amount["outer"] and amount["inner"]):
        return None
    sign = amount["outer"] + amount["inner"]
    whole, _, decimals = amount["digits"].partition(mark)
    is_grouped = bool(re.fullmatch(r"[1-9]\d{0,2}(\D)\d{3}(\1\d{3})*", whole))
    is_plain = re.fullmatch(r"(0|[1-9]\d*)?", whole)
    if not (is_grouped or is_plain) or not re.fullmatch(r"\d*", decimals) or text.count(")") != text.count("("):
        return None
    whole = re.sub(r"\D", "", whole)
    if len(whole + decimals) > MOST_DIGITS:
        return None
    value = Decimal(f"{whole or 0}.{decimals or 0}") / (100 if "%" in text else 1)
    shown = _quoted(amount["before"]) + ("#,##0" if is_grouped else "0") + f".{'0' * len(decimals)}" * bool(decimals)
    shown += amount["after"] if "%" in text else _quoted(amount["after"])
    formats = {"(": f"{shown};({shown})", "+": f"+{shown};-{shown}"}
    return Number(value if sign in ("", "+") else -value, formats.get(sign, shown))


def _quoted(text: str) -> str:
    return f'"{text}"' if text else ""
