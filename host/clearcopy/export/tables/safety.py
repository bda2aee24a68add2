"""Keeps a cell's text from running as a formula, and changes as little as that takes."""

import re

from clearcopy.model.blocks import Run

# Spreadsheets in East Asia take the full-width signs too.
STARTS_FORMULA = re.compile(r"\s*(?:[=@＝＠].|[-+－＋].*[^\W_])", re.DOTALL)
# After a signed number, only an operator can make a formula: "-0.5 (0.2)" and "-3 to 4" are harmless.
SIGNED_NUMBER = re.compile(r"[-+] ?[$€£¥]? ?[.,]?\d+(?:[.,' ]\d+)*(?:[eE][-+]?\d+)?[ %]*")
OPERATION = re.compile(r"[-+*/^&=<>:;,.!|~].*[^\W_]", re.DOTALL)
TYPOGRAPHIC_MINUS = re.compile(r"[−–](?=[$€£¥]?[.,]?\d[\d.,' ]*%?$)")
# A spreadsheet drops leading zeros, and shows twelve digits or more as a rounded power of ten.
IDENTIFIER = re.compile(r"0\d[\d ]*|\+?\d{12,}")
# What may become a number. Anything else with a digit is a date or a time in some language: 1-2, SEPT2, 3 mai.
QUANTITY = re.compile(
    r"[-−–+(]? ?[$€£¥₹]? ?[-−–(]?(?:\d{1,3}(?:[.,'’\s]\d{3})+|\d*)"
    r"(?:[.,]\d+(?:[eE][-+]?\d+)?|[eE][-+]\d+)?\)?\s?[%€£$]?\)?"
)
UNMISTAKABLE_DATE = re.compile(r"\d{4}-\d\d-\d\d")
NETWORK_ADDRESS = re.compile(r"(25[0-5]|2[0-4]\d|[01]?\d?\d)(\.(25[0-5]|2[0-4]\d|[01]?\d?\d)){3}")
# Characters. A spreadsheet finds no date in a longer text.
LONGEST_DATE = 32


def is_formula(text: str) -> bool:
    if number := SIGNED_NUMBER.match(text):
        return bool(OPERATION.match(text, number.end()))
    return bool(STARTS_FORMULA.match(text))


def must_stay_text(text: str) -> bool:
    if is_formula(text) or IDENTIFIER.fullmatch(text) or NETWORK_ADDRESS.fullmatch(text):
        return True
    may_change = len(text) <= LONGEST_DATE and any(map(str.isdecimal, text))
    return may_change and not (QUANTITY.fullmatch(text) or UNMISTAKABLE_DATE.fullmatch(text))


def defused(text: str) -> str:
    """For a file of delimited text."""
    text = with_plain_minus([Run(text)])[0].text
    return f"'{text}" if is_formula(text) else text


def with_plain_minus(runs: list[Run]) -> list[Run]:
    """Excel takes −12.5 for a word."""
    if runs and runs[0].text and TYPOGRAPHIC_MINUS.match("".join(run.text for run in runs)):
        return [runs[0]._replace(text=f"-{runs[0].text[1:]}"), *runs[1:]]
    return runs


def defused_runs(runs: list[Run]) -> list[Run]:
    """For the clipboard, where cells aren't quoted. A spreadsheet takes a leading quotation mark for such quoting."""
    runs = with_plain_minus(runs)
    text = "".join(run.text for run in runs)
    is_misquoted = text.startswith('"') and (text.count('"') % 2 or is_formula(text.replace('"', "")))
    return [Run("'"), *runs] if is_formula(text) or is_misquoted else runs
