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

SURE = 0.95  # the skimmer's confidence in a word
CLEAN = 0.6  # the share of a page's words that it must be sure of. On worn print its sure words are often wrong
# The odds of a word's other spellings together, weighed by how common they are, at the most.
MOST_DOUBT = 0.03
UNLISTED = 0.1  # the uses in a million words that are put down to a spelling which no list has
# Numbers, codes and words in capitals always go to the recogniser.
SPELLING = r"[^\W\d_][a-zß-öø-ÿœ]+|[aAI]"
# So do single quotation marks, which specks look like.
PLAIN = re.compile(rf"""[(“"]?(?P<word>(?:{SPELLING})(?:[-—](?:{SPELLING}))*)(?:['’]s)?(?P<sign>[-,.;:!?]?)[)”"]?""")
# A word of these letters alone could be a number, above all in old-style figures.
LIKE_DIGITS = frozenset("iIloOzZ")
# Characters. The recogniser tells "1" or "It" from their look-alikes only with the next word beside them.
SHORT = 2
# A word of fewer uses in a million may be a worn form of one that is so many times commoner.
RARE, FAR_COMMONER = 100, 30

Skims = Sequence[Sequence[OcrWord]]


def language_of_clean(skims: Skims) -> str | None:
    """None unless the lines are clean prose, in a language that has a word list."""
    words = [word for line in skims for word in line]
    sure = Counter(word.text.lower() for word in words if word.confidence > SURE and _rival_odds(word) < 1 - SURE)
    return language_of(sure, LISTED_WORDS) if sure.total() > CLEAN * len(words) else None


def trusted_in(skims: Skims) -> list[list[bool]]:
    """For each word of each line."""
    language, words = language_of_clean(skims), [word for line in skims for word in line]
    verdicts = iter(_verdicts(words, language) if language else [False] * len(words))
    return [[next(verdicts) for _ in line] for line in skims]


def _verdicts(words: Sequence[OcrWord], language: str) -> list[bool]:
    spelt = [PLAIN.fullmatch(word.text) if word.confidence > SURE else None for word in words]
    verdicts = [
        own is not None and own["sign"] != "-" and _stands(word, own, language)
        for word, own in zip(words, spelt, strict=True)
    ]
    for index, ((word, own), (following, other)) in enumerate(pairwise(zip(words, spelt, strict=True))):
        if own and other and own["sign"] == "-":
            is_sure = _rival_odds(word) + _rival_odds(following) < MOST_DOUBT
            verdicts[index : index + 2] = [is_sure and _is_ordinary(own["word"] + other["word"], language)] * 2
        if word.text.endswith(".") and following.text[0].islower():  # a comma that has lost its tail, perhaps
            verdicts[index] = False
    short = [
        not stands and len(word.text) <= SHORT and word.text.isalnum()
        for word, stands in zip(words, verdicts, strict=True)
    ]
    return [stands and not is_context for stands, is_context in zip(verdicts, [False, *short], strict=False)]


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
