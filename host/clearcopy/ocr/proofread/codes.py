"""Look-alikes in codes and in words of capitals, settled by their neighbours and by the page's other spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from clearcopy.ocr.proofread.spacing import is_monospaced
from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.proofread.spelling.tokens import SURE, hesitated, is_sure, spelling_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

CODE = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")
LOOK_ALIKES = str.maketrans("lIOo", "1100")
SHORTEST = 4  # characters; shorter codes are alike by chance
# Capitals, among which stand letters whose small form has the same shape.
SMALL_CAPITALS = re.compile(r"[A-Z](?=.*[A-Z].*[A-Z])[A-Zcosuvwxz]+")
AS_TALL = 0.9  # of the capitals beside it
# Capitals with no digit but zeros, and a number with no letter but O. Tills and typewriters draw the two alike.
WORD_WITH_ZEROS = re.compile(r"(?=(?:0?[A-Z]){2})(?:0?[A-Z])+0?")
NUMBER_WITH_OS = re.compile(r"(?=.*\d.*\d)[\dO]+")
# An old-style zero is a small o.
OLD_STYLE_NUMBER = re.compile(r"[1-9][\do]{2,}")
# Many typewriters have no key for 1.
TYPED_ONE = re.compile(r"(?=.*[-\d])(?=.*l)[A-Zl\d/-]{2,}")
SURE_ONES = 2  # a page with so many has a key for it


def with_codes_settled(lines: Sequence[OcrLine]) -> list[OcrLine]:
    codes = [word[found.start() : found.end()] for line in lines for word in line.words for found in _codes_in(word)]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for code in filter(is_sure, codes):
        spellings[spelling_of(code).translate(LOOK_ALIKES)][spelling_of(code)] += 1
    is_typed = 2 * sum(len(line.text) for line in lines if is_monospaced(line)) > sum(len(line.text) for line in lines)
    has_one = sum(each.text == "1" and is_sure([each]) for line in lines for each in line.letters) >= SURE_ONES

    def settled(word: Sequence[Letter]) -> list[Letter]:
        letters = list(word)
        for found in _codes_in(word):
            code = _with_small_capitals(letters[found.start() : found.end()])
            if OLD_STYLE_NUMBER.fullmatch(found[0]):
                code = [guessed(each, "0") if each.text == "o" else each for each in code]
            if is_typed and TYPED_ONE.fullmatch(found[0]):
                code = [
                    guessed(each, "1") if each.text == "l" and not (has_one and is_sure([each])) else each
                    for each in code
                ]
            code = _as_spelt_elsewhere(code, spellings[found[0].translate(LOOK_ALIKES)])
            letters[found.start() : found.end()] = _with_strangers_doubted(code)
        return letters

    return [line.with_words(list(map(settled, line.words))) for line in lines]


def _codes_in(word: Sequence[Letter]) -> list[re.Match[str]]:
    text = spelling_of(word)
    return list(CODE.finditer(text)) if len(text) == len(word) else []


def _with_small_capitals(word: list[Letter]) -> list[Letter]:
    """The o of "PoLDER" is as tall as the letters after it, and that of "CoSMO" is not."""
    if not SMALL_CAPITALS.fullmatch(spelling_of(word)):
        return word
    least = AS_TALL * median(letter.box.height for letter in word[1:] if letter.text.isupper())
    return [
        each.reading(each.text.upper(), max(each.character.confidence, SURE))
        if each.text.islower() and each.box.height >= least
        else each
        for each in word
    ]


def _as_spelt_elsewhere(code: list[Letter], spellings: Counter[str]) -> list[Letter]:
    """Only doubtful letters give way, and they stay marked: two codes may differ in just that."""
    if len(code) < SHORTEST or len(spellings) != 1:
        return code
    pairs = zip(code, next(iter(spellings)), strict=True)
    return [letter if letter.text == text or is_sure([letter]) else guessed(letter, text) for letter, text in pairs]


def _with_strangers_doubted(code: list[Letter]) -> list[Letter]:
    """The 0 of T0TAL and the O of 21O5 give way only if the recogniser hesitated, since a code may be spelt so."""
    for pattern, stranger, twin in ((WORD_WITH_ZEROS, "0", "O"), (NUMBER_WITH_OS, "O", "0")):
        if pattern.fullmatch(spelling_of(code)):
            return [
                guessed(each, twin if hesitated(each, twin) else stranger) if each.text == stranger else each
                for each in code
            ]
    return code
