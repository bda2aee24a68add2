"""Spaces that the white alone leaves open: in a word that has fallen apart, between two that touch, beside a sign."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from clearcopy.ocr.proofread.spacing import white_between
from clearcopy.ocr.proofread.spelling.lexicon import Lexicon
from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.proofread.spelling.tokens import spelling_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# Shares of the line's usual space: a gap below the first may be none, and one above the second may be one.
THIN, OPEN = 0.75, 0.4
# A gap that parts two words is so much wider than any other in them, and at least so many ems.
WIDER, LEAST_GAP = 1.5, 0.12
COMMON, VERY_COMMON = 20, 2000  # uses in a million words
CLOSING, OPENING = frozenset(";:?!”’)"), frozenset("“‘(")
AROUND = ".,;:!?()\"'“”‘’"


def with_word_breaks_mended(line: OcrLine, lexicon: Lexicon) -> OcrLine:
    if not lexicon.language:
        return line
    if lexicon.language != "fr":
        line = _with_quotes_closed_up(line)
    if len(line.words) < 4:
        return line
    usual = median(_gap(left[-1], right[0]) for left, right in pairwise(line.words))
    words = [list(line.words[0])]
    for word in line.words[1:]:
        if _gap(words[-1][-1], word[0]) < THIN * usual and _belong_together(words[-1], word, lexicon):
            words[-1] += word
        else:
            words.append(list(word))
    least = max(OPEN * usual / line.em, LEAST_GAP)
    return line.with_words([part for word in words for part in _parted(word, least, line.em, lexicon)])


def _with_quotes_closed_up(line: OcrLine) -> OcrLine:
    """Old books set them apart. One that is further off is a ditto mark."""
    words = line.words[:1]
    for word in line.words[1:]:
        is_quote = spelling_of(words[-1]) == "“" or spelling_of(word) == "”"
        is_joined = is_quote and _gap(words[-1][-1], word[0]) < line.em / 2
        words.append(words.pop() + word if is_joined else word)
    return line.with_words(words)


def _belong_together(left: Sequence[Letter], right: Sequence[Letter], lexicon: Lexicon) -> bool:
    first, second = spelling_of(left), spelling_of(right)
    if second in CLOSING or first in OPENING:
        return lexicon.language != "fr"  # which keeps its thin spaces
    first, second = first.lstrip(AROUND), second.rstrip(AROUND)
    if not (first and second.isalpha() and second.islower()):
        return False
    whole = first[0] + first[1:].replace("1", "i") + second
    is_known = lexicon.is_listed(whole) or lexicon.times_seen(whole) > 0
    return is_known and not (lexicon.is_listed(second) and lexicon.is_listed(first))


def _parted(word: list[Letter], least: float, em: float, lexicon: Lexicon) -> list[list[Letter]]:
    text = spelling_of(word).rstrip(AROUND)
    if len(text) < 4 or not (text.isalpha() and text.islower()) or len(text) > len(word) or lexicon.is_listed(text):
        return [word]
    *_, (next_widest, _), (widest, at) = sorted(
        (white_between(word[i - 1], word[i], em), i) for i in range(1, len(text))
    )
    rarer, commoner = sorted(map(lexicon.uses, (text[:at], text[at:])))
    if rarer > COMMON and widest > max(least, WIDER * next_widest):
        return [word[:at], word[at:]]
    if rarer > COMMON and commoner > VERY_COMMON and min(at, len(text) - at) > 1 and widest > LEAST_GAP:
        return [[*word[:at], guessed(word[at], text[at]), *word[at + 1 :]]]
    return [word]


def _gap(left: Letter, right: Letter) -> float:
    return right.box.x0 - left.box.x1
