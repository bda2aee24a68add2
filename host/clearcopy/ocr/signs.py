"""Characters that differ only in size: dashes, and capitals such as S and C. Also signs that the recogniser skipped."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from clearcopy.model import Box
from clearcopy.ocr.character import Character
from clearcopy.ocr.ink import Letter
from clearcopy.ocr.line import CAPITAL, Line
from clearcopy.ocr.scripts import is_full_width

DASHES = frozenset("-–—")
# The ink of a hyphen is up to 0.36 em long, of an en dash about 0.5 and of an em dash at least 0.75.
LONGEST_HYPHEN, SHORTEST_EN_DASH, LONGEST_EN_DASH, SHORTEST_EM_DASH = 0.38, 0.43, 0.66, 0.74
SAME_SHAPE_CAPITALS = frozenset("cosuvwxz")
# A letter's height over a capital's, from which it is one: plain, and with an accent on top.
CAPITAL_FROM, ACCENTED_CAPITAL_FROM = 0.94, 1.19
# Skipped ink at least this large, in ems, may have been a character.
LEAST_SIGN = 0.2
BESIDE_SKIPPED_INK = 0.5  # the chance that a word is complete all the same


def with_signs_measured(lines: Sequence[Line]) -> list[Line]:
    lines = [_with_skipped_signs(line) for line in lines]
    dashes = [each.box.width / line.em for line in lines for each in line.letters if each.text == "-" and each.apart]
    hyphen = float(np.percentile(dashes, 25)) if dashes else 0
    return [replace(line, words=[_measured(word, line, hyphen) for word in line.words]) for line in lines]


def _measured(word: Sequence[Letter], line: Line, hyphen: float) -> list[Letter]:
    measured: list[Letter] = []
    for index, letter in enumerate(word):
        if letter.text in DASHES and letter.apart:
            is_minus = index == 0 and len(word) > 1 and word[1].text.isdigit()
            letter = letter if is_minus else _dash(letter, line, hyphen if len(word) > 1 else 0)
        elif letter.text == "`" and index and word[index - 1].text.isalpha():
            letter = letter.reading("’", 0.9)
        elif letter.text.islower() and letter.apart and line.is_measured:
            letter = _capital(letter, line) if all(not each.text.islower() for each in measured[-1:]) else letter
        elif (
            "！" < letter.text < "～" and measured and measured[-1].text.isascii() and letter.text not in "，：；（）？"
        ):
            letter = letter.reading(unicodedata.normalize("NFKC", letter.text), letter.character.confidence)
        measured.append(letter)
    return _merged(measured)


def _dash(letter: Letter, line: Line, hyphen: float) -> Letter:
    length = letter.box.width / line.em
    if letter.box.height > letter.box.width or not line.is_measured or _is_monospaced(line):
        return letter
    if length > SHORTEST_EM_DASH:
        return letter.reading("—", 0.95)
    if max(SHORTEST_EN_DASH, 1.25 * hyphen) < length < LONGEST_EN_DASH:
        return letter.reading("–", 0.95)
    return letter.reading("-", 0.95) if length < min(LONGEST_HYPHEN, 1.15 * hyphen) else letter


def _is_monospaced(line: Line) -> bool:
    pairs = [pair for word in line.words for pair in pairwise(word) if not is_full_width(pair[0].text)]
    pitches = [right.box.centre.x - left.box.centre.x for left, right in pairs if (left.text + right.text).isalpha()]
    return len(pitches) > 5 and bool(np.std(pitches) < 0.1 * np.mean(pitches)) and not line.text.isupper()


def _capital(letter: Letter, line: Line) -> Letter:
    base, *marks = unicodedata.normalize("NFD", letter.text)
    if base not in SAME_SHAPE_CAPITALS or len(marks) > 1 or any(unicodedata.combining(mark) != 230 for mark in marks):
        return letter
    if not any(each.text.isupper() or each.text in "bdhk" for each in line.letters):
        return letter  # nothing to compare with
    is_capital = letter.box.height / (CAPITAL * line.em) > (ACCENTED_CAPITAL_FROM if marks else CAPITAL_FROM)
    return letter.reading(letter.text.upper(), max(letter.character.confidence, 0.9)) if is_capital else letter


def _merged(word: list[Letter]) -> list[Letter]:
    """Single signs that the recogniser spells with two or three."""
    merged: list[Letter] = []
    for letter in word:
        pair = merged[-1].text + letter.text if merged else ""
        is_one_blot = bool(pair) and not letter.apart and not merged[-1].apart
        sign = "„" if pair == ",," else {"CE": "Œ", "--": "—", "—-": "—"}.get(pair) if is_one_blot else None
        if sign == "Œ" and sum(each.text.isupper() for each in word) > 2:
            sign = None  # in a word of capitals, C and E may simply touch
        if sign:
            letter = letter.reading(sign, 0.9)._replace(box=Box.around([merged.pop().box, letter.box]))
        merged.append(letter)
    return merged


def _with_skipped_signs(line: Line) -> Line:
    words = [list(word) for word in line.words]
    for box in _joined(line.unread, line.em) if words else []:
        word, index = min(
            ((word, index) for word in words for index in range(len(word))),
            key=lambda at: max(at[0][at[1]].box.x0 - box.x1, box.x0 - at[0][at[1]].box.x1),
        )
        if sign := _sign_of(box, line):
            letter = Letter(Character(sign, box.x0, box.x1, 0.9), box, True)
            word.insert(index + (box.centre.x > word[index].box.centre.x), letter)
        elif box.height > LEAST_SIGN * line.em:
            word[index] = word[index].reading(
                word[index].text, min(word[index].character.confidence, BESIDE_SKIPPED_INK)
            )
    return replace(line, words=words)


def _joined(boxes: Sequence[Box], em: float) -> list[Box]:
    joined: list[Box] = []
    for box in boxes:
        if joined and box.x0 - joined[-1].x1 < 0.12 * em and abs(box.y0 - joined[-1].y0) < 0.05 * em:
            box = Box.around([joined.pop(), box])
        joined.append(box)
    return joined


def _sign_of(box: Box, line: Line) -> str:
    top, bottom, width = (line.baseline - box.y0) / line.em, (line.baseline - box.y1) / line.em, box.width / line.em
    if 0.15 < bottom < top < 0.45 and 1.1 > width > max(2.5 * (top - bottom), LEAST_SIGN):
        return "-"
    if 0 < top < 0.22 and -0.25 < bottom < -0.07 and 0.22 < width < 0.45:
        return "„"
    return ""
