"""Spellings that the recogniser is sure of, and that are hardly ever right."""

import re
from collections.abc import Sequence

from clearcopy.ocr.read.alignment import Letter

ODDITIES = re.compile(
    # A capital that has its small letter's shape, between small letters or after an initial.
    r"(?<!Mc)(?<!Mac)(?:(?<=[a-zà-ÿ])|(?<=^[A-Z]))[ÖÜØKOUVWXZ](?=[a-zà-ÿ]{2})"
    # A letter in an amount, a time or a date.
    r"|(?:(?<=\d[.,:/])|^)[oOØSlI](?=\d*[.,:/]\d)|(?<=\d[.,:]\d)[oOØlI](?![^\W\d])|(?<=\d)[oØ](?=\d)"
)
# An amount, with look-alikes for some of its digits. A tax code or a currency may follow it.
AMOUNT = re.compile(r"(?<![^\W\d])(?=[OlI.,]*\d)[\dOlI]+[.,][\dOlI]{2}(?![a-z])")
# The chance that such a character is right.
ODD = 0.6


def with_oddities_doubted(word: Sequence[Letter]) -> list[Letter]:
    text = "".join(letter.text[0] for letter in word)
    odd = {found.start() for found in ODDITIES.finditer(text)}
    odd |= {index for found in AMOUNT.finditer(text) for index in range(*found.span()) if text[index].isalpha()}
    return [
        letter.reading(letter.text, min(letter.character.confidence, ODD)) if index in odd else letter
        for index, letter in enumerate(word)
    ]
