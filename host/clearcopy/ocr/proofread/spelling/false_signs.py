"""Worn letters and hyphens that were read as signs, and so cut a word in two."""

import re
from collections.abc import Sequence

from clearcopy.ocr.proofread.spelling.lexicon import Lexicon
from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.proofread.spelling.tokens import LETTER, is_sure, next_row, spelling_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

WITH_A_SIGN = re.compile(rf"\W?({LETTER}+)([.,:;!|×/])({LETTER}*)\W?")
BEFORE_A_DOT = re.compile(rf"({LETTER}{{2,}})[.·]$")
LEAST_ODDS = 0.05  # of the letter, by the recogniser
SMALL_WORD = re.compile(r"[a-zà-ÿ]{2,}")


def with_signs_in_words_mended(lines: Sequence[OcrLine], lexicon: Lexicon) -> list[OcrLine]:
    """Only where the recogniser hesitated, and the result is listed."""
    mended = []
    for row, line in enumerate(lines):
        words = [_with_letter(word, lexicon) for word in line.words]
        if _ends_in_worn_hyphen(lines, row, lexicon):
            words[-1][-1] = guessed(words[-1][-1], "-")
        mended.append(line.with_words(words))
    return mended


def _with_letter(word: Sequence[Letter], lexicon: Lexicon) -> list[Letter]:
    letters, text = list(word), spelling_of(word)
    found = WITH_A_SIGN.fullmatch(text) if len(text) == len(word) else None
    if not found or is_sure([sign := word[found.start(2)]]):
        return letters
    apart = min(lexicon.uses(part) for part in (found[1], found[3]) if part)
    for rival, odds in sign.character.rivals:
        if rival.isalpha() and odds > LEAST_ODDS and lexicon.uses(found[1] + rival + found[3]) > apart:
            letters[found.start(2)] = guessed(sign, rival)
            break
    return letters


def _ends_in_worn_hyphen(lines: Sequence[OcrLine], row: int, lexicon: Lexicon) -> bool:
    head = BEFORE_A_DOT.search(lines[row].text)
    if not head or "-" not in dict(lines[row].letters[-1].character.rivals):
        return False
    below = next_row(lines, row)
    tail = None if below is None else SMALL_WORD.match(lines[below].text)
    return tail is not None and lexicon.is_listed(head[1] + tail[0]) and not lexicon.is_listed(tail[0])
