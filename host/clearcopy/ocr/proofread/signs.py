"""Capitals such as S and C that differ from small letters only in size, and signs that the recogniser lacks."""

import unicodedata
from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.language.characters import is_full_width
from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.proofread.dashes import with_dashes_measured
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import CAPITAL, OcrLine

SAME_SHAPE_CAPITALS = frozenset("cosuvwxz")
# A letter's height over a capital's, from which it is one: plain, and with an accent on top.
CAPITAL_FROM, ACCENTED_CAPITAL_FROM = 0.94, 1.19
# Ink wider than this, in ems, holds more than the letter that was read.
WIDEST = dict.fromkeys("abcdeghknopqsuvxyz0123456789", 0.8) | dict.fromkeys("ijlrt", 0.62)
# Skipped ink at least this large, in ems, may have been a character.
LEAST_SIGN = 0.2
SMUDGE = 0.33  # ems; no stroke is as thick
BESIDE_SKIPPED_INK = 0.5  # the chance that a word is complete all the same


def with_signs_measured(lines: Sequence[OcrLine]) -> list[OcrLine]:
    lines = with_dashes_measured([_with_skipped_signs(line) for line in lines])
    return [line.with_words([_measured(word, line) for word in line.words]) for line in lines]


def _measured(word: Sequence[Letter], line: OcrLine) -> list[Letter]:
    measured: list[Letter] = []
    for letter in word:
        before = measured[-1].text if measured else ""
        if letter.text.islower() and letter.apart and line.is_measured and not before.islower():
            letter = _capital(letter, line, in_code=not _is_plain(word))
        elif letter.text in "％．／" and before.isascii() and before.isdigit() and letter.box.width < 0.92 * line.em:
            letter = letter.reading(unicodedata.normalize("NFKC", letter.text), 0.9)
        elif (
            letter.text in ",:;"
            and before
            and script_of(before[-1]) in ("Chinese", "Japanese")
            and _fills_a_square(letter, line)
        ):
            letter = letter.reading({",": "，", ":": "：", ";": "；"}[letter.text], 0.9)
        if letter.text in WIDEST and line.is_measured and letter.box.width > WIDEST[letter.text] * line.em:
            letter = letter.reading(letter.text, min(letter.character.confidence, BESIDE_SKIPPED_INK))
        measured.append(letter)
    return measured


def _is_plain(word: Sequence[Letter]) -> bool:
    """A letter by itself names something, as one in a code does."""
    return sum(each.text.isalpha() for each in word) > 1 and not any(each.text.isdigit() for each in word)


def _fills_a_square(letter: Letter, line: OcrLine) -> bool:
    following = min((each.box.x0 for each in line.letters if each.box.x0 >= letter.box.x1), default=0)
    return following - letter.box.x0 > 0.62 * line.em


def _capital(letter: Letter, line: OcrLine, in_code: bool) -> Letter:
    base, *marks = list(unicodedata.normalize("NFD", letter.text))
    if base not in SAME_SHAPE_CAPITALS or len(marks) > 1 or any(unicodedata.combining(mark) != 230 for mark in marks):
        return letter
    if not (in_code or marks or letter.text.upper() in dict(letter.character.rivals)):
        return letter  # in a plain word, a speck above the letter is the likelier cause
    if not any(each.text.isupper() or each.text in "bdhk" for each in line.letters):
        return letter  # nothing to compare with
    is_capital = letter.box.height / (CAPITAL * line.em) > (ACCENTED_CAPITAL_FROM if marks else CAPITAL_FROM)
    return letter.reading(letter.text.upper(), max(letter.character.confidence, 0.9)) if is_capital else letter


def _with_skipped_signs(line: OcrLine) -> OcrLine:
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
    return line.with_words(words)


def with_smudges_doubted(line: OcrLine) -> OcrLine:
    """The recogniser reads past a blot as if nothing lay under it."""
    side = max(int(SMUDGE * line.em), 1)
    smudged = np.asarray(cv2.dilate(line.strip.picture, np.ones((side, side), np.uint8)).min(axis=0) < 128)

    def doubted(letter: Letter) -> Letter:
        is_hit = letter.text.isalnum() and smudged[int(letter.box.x0) : int(letter.box.x1)].any()
        return letter.reading(letter.text, min(letter.character.confidence, BESIDE_SKIPPED_INK)) if is_hit else letter

    return line.with_words([list(map(doubted, word)) for word in line.words]) if smudged.any() else line


def _joined(boxes: Sequence[Box], em: float) -> list[Box]:
    joined: list[Box] = []
    for box in boxes:
        if joined and box.x0 - joined[-1].x1 < 0.12 * em and abs(box.y0 - joined[-1].y0) < 0.05 * em:
            box = Box.around([joined.pop(), box])
        joined.append(box)
    return joined


def _sign_of(box: Box, line: OcrLine) -> str:
    top, bottom, width = (line.baseline - box.y0) / line.em, (line.baseline - box.y1) / line.em, box.width / line.em
    if 0.15 < bottom < top < 0.45 and 1.1 > width > max(2.5 * (top - bottom), LEAST_SIGN):
        return "-"
    if 0 < top < 0.22 and -0.25 < bottom < -0.07 and 0.22 < width < 0.45:
        return "„"
    # In a column, these stand in another corner of their square than the recogniser expects.
    is_column = abs(line.strip.region.angle - 90) < 20 and is_full_width(line.text)
    if is_column and 0.12 < min(width, top - bottom) <= max(width, top - bottom) < 0.36:
        x, y = box.centre
        return "。" if line.strip.picture[int(y), int(x)] > 128 else "、"
    return ""
