"""Which of the skimmer's words stand without the recogniser: ordinary ones, that it is sure of, on a clean page."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from clearcopy.language.word_lists import LISTED_WORDS, language_of, uses_of
from clearcopy.ocr.confusable import one_confusion_from
from clearcopy.ocr.engines.recogniser import OcrWord

SURE = 0.9  # the skimmer's confidence in a word
# On worn print its sure words are often wrong. So this share of a page's words must leave no more than so much doubt.
CLEAN, SLIGHT = 0.6, 0.05
# The odds of a word's other spellings together, weighed by how common they are, at the most.
MOST_DOUBT = 0.05
UNLISTED = 0.1  # the uses in a million words that are put down to a spelling which no list has
# Numbers and codes always go to the recogniser. So do single quotation marks, which specks look like.
SPELLING = r"[^\W\d_][a-zß-öø-ÿœ]+|[A-Z]{3,}|[aAI]"
PLAIN = re.compile(rf"""[(“"]?(?P<word>(?:{SPELLING})(?:[-—](?:{SPELLING}))*)(?:['’]s)?\)?(?P<sign>[-,.;:!?]?)[)”"]?""")
LONE_SIGNS = frozenset(";:?“”")  # which old books set apart
# A word of these letters alone could be a number, above all in old-style figures.
LIKE_DIGITS = frozenset("iIloOzZ")
# The recogniser tells "1" or "It" from their look-alikes only with the next word beside them.
NEEDS_CONTEXT = re.compile(r"[1lI!]\w?|\w[1lI]|[0oO]")
# A word of fewer uses in a million may be a worn form of one that is so many times commoner.
RARE, FAR_COMMONER = 100, 30

Skims = Sequence[Sequence[OcrWord]]


def language_of_clean(skims: Skims) -> str | None:
    """None unless the lines are clean prose, in a language that has a word list."""
    words = [word for line in skims for word in line]
    sure = Counter(word.text.lower() for word in words if max(1 - word.confidence, _rival_odds(word)) < SLIGHT)
    return language_of(sure, LISTED_WORDS) if sure.total() > CLEAN * len(words) else None


def trusted_in(skims: Skims) -> list[list[bool]]:
    """For each word of each line."""
    language, words = language_of_clean(skims), [word for line in skims for word in line]
    verdicts = iter(_verdicts(words, language) if language else [False] * len(words))
    return [_without_context(line, [next(verdicts) for _ in line]) for line in skims]


def _without_context(line: Sequence[OcrWord], verdicts: Sequence[bool]) -> list[bool]:
    needs = [not stands and NEEDS_CONTEXT.fullmatch(word.text) for word, stands in zip(line, verdicts, strict=True)]
    return [stands and not is_context for stands, is_context in zip(verdicts, [False, *needs], strict=False)]


def _verdicts(words: Sequence[OcrWord], language: str) -> list[bool]:
    spelt = [PLAIN.fullmatch(word.text) if word.confidence > SURE else None for word in words]
    verdicts = [
        own["sign"] != "-" and _stands(word, own, language) if own else _is_sure_sign(word)
        for word, own in zip(words, spelt, strict=True)
    ]
    for index, ((word, own), (following, other)) in enumerate(pairwise(zip(words, spelt, strict=True))):
        if own and other and own["sign"] == "-":
            is_sure = _rival_odds(word) + _rival_odds(following) < MOST_DOUBT
            verdicts[index : index + 2] = [is_sure and _is_ordinary(own["word"] + other["word"], language)] * 2
        if word.text.endswith(".") and following.text[0].islower():  # a comma that has lost its tail, perhaps
            verdicts[index] = False
    return verdicts


def _is_sure_sign(word: OcrWord) -> bool:
    return word.text in LONE_SIGNS and word.confidence > SURE


def _stands(word: OcrWord, spelt: re.Match[str], language: str) -> bool:
    read = spelt["word"]
    if not all(_is_ordinary(part, language) for part in re.split("[-—]", read)):
        return False
    if (doubt := _rival_odds(word)) == 0 or not read.isalpha():
        return doubt < MOST_DOUBT
    uses, doubt = uses_of(read.lower(), language), 0
    for index, letter in enumerate(word.characters[spelt.start("word") : spelt.end("word")]):
        for rival, odds in letter.rivals:
            rival_uses = uses_of((read[:index] + rival + read[index + 1 :]).lower(), language)
            doubt += odds / letter.confidence * math.sqrt(max(rival_uses, UNLISTED) / uses)
    return doubt < MOST_DOUBT


def _rival_odds(word: OcrWord) -> float:
    return sum(odds / each.confidence for each in word.characters if each.text.isalpha() for _, odds in each.rivals)


@lru_cache(maxsize=4096)
def _is_ordinary(word: str, language: str) -> bool:
    is_pronoun = word == "I" and language == "en"
    uses = 0 if set(word) <= LIKE_DIGITS and not is_pronoun else uses_of(word.lower(), language)
    if not 0 < uses < RARE:
        return uses > 0
    return all(uses_of(other.lower(), language) < FAR_COMMONER * uses for other in one_confusion_from(word))
