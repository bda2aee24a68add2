"""Curly or straight quotation marks. They are too small to tell by the ink, but a page keeps to one kind."""

from collections.abc import Sequence
from dataclasses import replace

from clearcopy.ocr.ink import Letter
from clearcopy.ocr.line import Line

CURLED = {"'": "‘’", '"': "“”"}  # opening and closing
# The recogniser takes a curly mark for a straight one far more often than the reverse, so this share of curls decides.
CURLY_PAGE = 0.15


def with_quotes_alike(lines: Sequence[Line]) -> list[Line]:
    text = "".join(line.text for line in lines)
    curly, straight = (sum(map(text.count, marks)) for marks in ("‘’“”„", "'\""))
    if curly < CURLY_PAGE * (curly + straight):
        return list(lines)
    is_german = "„" in text and "”" not in text
    return [replace(line, words=[_curled(word, is_german) for word in line.words]) for line in lines]


def _curled(word: Sequence[Letter], is_german: bool) -> list[Letter]:
    curled = list(word)
    for index, letter in enumerate(word):
        before = "".join(each.text for each in word[:index])
        if letter.text in CURLED and len(word) > 1 and not before[-1:].isdigit():  # after a digit: feet or inches
            closes = bool(before.strip("([‘“")) and not (is_german and letter.text == '"')
            curled[index] = letter._replace(character=letter.character._replace(text=CURLED[letter.text][closes]))
    return curled
