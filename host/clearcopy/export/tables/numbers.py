"""Reads a cell as a number, with the format that shows it as the page does."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from clearcopy.export.tables.safety import IDENTIFIER

# A spreadsheet's numbers hold no more.
MOST_DIGITS = 15
AMOUNT = re.compile(
    r"(?P<outer>[-−–+(]?) ?(?P<before>[$€£¥₹]?) ?(?P<inner>[-−–(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ’\u00a0\u202f]*\d)?)(?P<closing>\)?)(?P<after> ?[%€£$]|)(?P<end>\)?)"
)
# Numbers whose mark can't be one between thousands.
DECIMAL_POINT = re.compile(r"(\d*|\d{1,3}([, ]\d{3})+)\.(\d{1,2}|\d{4,})|0\.\d+|\d{1,3}(,\d{3}){2,}")
DECIMAL_COMMA = re.compile(r"(\d*|\d{1,3}([. ]\d{3})+),(\d{1,2}|\d{4,})|0,\d+|\d{1,3}(\.\d{3}){2,}")


class Number(NamedTuple):
    value: Decimal
    format: str


def decimal_mark(texts: Iterable[str]) -> str:
    """1,234 is read as the table's other numbers are written, and as a thousand where they don't tell."""
    digits = [match["digits"] for text in texts if (match := AMOUNT.fullmatch(text))]
    commas, points = (sum(bool(kind.fullmatch(each)) for each in digits) for kind in (DECIMAL_COMMA, DECIMAL_POINT))
    return "," if commas > points else "."


def number_in(text: str, mark: str) -> Number | None:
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
