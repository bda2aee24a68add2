"""Amounts, settled by the others. A worn comma loses its tail and a speck gives a point one, but a column has one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.proofread.spelling.tokens import hesitated, spelling_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

AMOUNT = re.compile(r"[^\w.,]{0,3}(?:[1-9]\d{0,2}(?:[.,]\d{3})+(?:[.,]\d\d)?|\d+[.,]\d{1,2})[^\w.,]{0,2}")
WITH_UNIT = re.compile(r"\W?(?P<unit>[A-Z]{0,3}?)(?:\d+|(?P<zero>[Oo]))(?P<mark>[.,:])\d\d\W?")
OTHER = {".": ",", ",": "."}
# So many other marks of a column, and such a share of them, make its custom.
FEWEST_OTHERS, CUSTOM = 3, 0.7
# Ems. A comma reaches some 0.13 further down than a point, so marks that differ less than this are alike.
SAME_DEPTH = 0.07


class Separator(NamedTuple):
    letter: Letter
    decimal_mark: str  # that it implies
    amount: Box  # in the frame of the page's first line
    depth: float  # ems from the top of the mark to its foot


def with_amounts_like_others(lines: Sequence[OcrLine]) -> list[OcrLine]:
    """RMO.20 and RM5:00 are amounts if others on the page start with those letters. NO.20 and 5:00 are none."""
    spellings = (WITH_UNIT.fullmatch(spelling_of(word)) for line in lines for word in line.words)
    marks = {
        found["unit"]: found["mark"] for found in spellings if found and not found["zero"] and found["mark"] != ":"
    }

    def settled(word: list[Letter]) -> list[Letter]:
        found = WITH_UNIT.fullmatch(text := spelling_of(word))
        if not found or found["unit"] not in marks or len(text) != len(word):
            return word
        mends = {found.start("zero"): "0"}
        if found["unit"] and found["mark"] == ":":
            mends[found.start("mark")] = marks[found["unit"]]
        return [guessed(each, mends[index]) if index in mends else each for index, each in enumerate(word)]

    return [line.with_words(list(map(settled, line.words))) for line in lines]


def with_separators_alike(lines: Sequence[OcrLine]) -> list[OcrLine]:
    separators = [separator for line in lines for separator in _separators(line, lines[0])]
    settled = {id(each.letter): _settled(each, separators) for each in separators}
    return [line.with_words([[settled.get(id(each), each) for each in word] for word in line.words]) for line in lines]


def _separators(line: OcrLine, first: OcrLine) -> Iterator[Separator]:
    for word in line.words:
        text = spelling_of(word)
        if len(text) == len(word) and AMOUNT.fullmatch(text):
            ends = (line.strip.source_of(x, line.baseline) for x in (word[0].box.x0, word[-1].box.x1))
            left, right = map(first.strip.region.offset_of, ends)
            for found in re.finditer(r"[.,](\d+)", text):
                letter = word[found.start()]
                mark = OTHER[letter.text] if len(found[1]) == 3 else letter.text
                depth = letter.box.height / line.em if letter.apart else 0
                yield Separator(letter, mark, Box(*left, *right), depth)


def _settled(own: Separator, separators: Sequence[Separator]) -> Letter:
    column = [each for each in separators if each is not own and _share_a_column(each.amount, own.amount)]
    marks, (letter, rival) = Counter(each.decimal_mark for each in column), (own.letter, OTHER[own.letter.text])
    odds = dict(letter.character.rivals).get(rival, 0)
    if len(column) < FEWEST_OTHERS:
        contradicts_itself = any(each.amount == own.amount and each.decimal_mark != own.decimal_mark for each in column)
        return guessed(letter, letter.text) if contradicts_itself else letter
    if marks[own.decimal_mark] >= CUSTOM * len(column):
        return letter.reading(letter.text, min(letter.character.confidence + odds, 1))
    if marks[OTHER[own.decimal_mark]] < CUSTOM * len(column):
        return letter
    depths = [each.depth for each in separators if each.letter.text == rival and each.depth]
    looks_like_rival = not own.depth or not depths or abs(own.depth - median(depths)) < SAME_DEPTH
    # It stays marked, since a column may hold a rate of 1.250 among amounts of 1,250.
    return guessed(letter, rival if hesitated(letter, rival) or (odds and looks_like_rival) else letter.text)


def _share_a_column(first: Box, second: Box) -> bool:
    return first.x0 < second.x1 and second.x0 < first.x1
