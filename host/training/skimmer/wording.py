"""Made-up prose: real words in no order, with misprints and nonsense among them, so that the ink has to be read."""

import random
import string
from functools import cache
from itertools import accumulate

from clearcopy.ocr.engines.skimmer.network import ACCENTED, ALPHABET
from spellchecker import SpellChecker

LANGUAGES = {"en": 9, "fr": 2, "de": 2, "es": 2, "it": 1, "pt": 2, "nl": 1}
# A word is drawn as often as it is used, to this power.
FLATTENING = 0.75
# What the skimmer must notice and not read: other languages' letters, signs, and the marks of footnotes.
STRANGERS = "ąćčęěğıłńňőřśšşůűýźżžåøæþāēīōūÅØŠŽŁ¹²³⁴⁵¹²³***†‡§°®™©&%$£€#@+=<>[][]{}«»„¿¡_|\\…•·ºªαβγδλμπσωбгджзилфя"
CLOSING = [*",,,,,,.....;;::!?)--”’\"'", "’s", "'s", ",”", ".”", '."', "),", ").", " ;", " :", " ?", " !", " »", "]"]
OPENING = [*"((““‘\"'[«„¿", "“ ", "« ", "l’", "d'"]
LONE_SIGNS = "«»«»&&•●■□▪◦→§@%#*†+=<>|×°€£$©αδσ"
JOINING = [*"---——–/", " – ", " - ", " — "]


def phrase(chance: random.Random, length: int) -> str:
    (language,) = chance.choices(list(LANGUAGES), list(LANGUAGES.values()))
    in_capitals, text = chance.random() < 0.06, ""
    while len(text) < length:
        text += _dressed(_word(chance, language), chance) + (chance.choice(JOINING) if chance.random() < 0.04 else " ")
    return text.upper().strip() if in_capitals else text.strip()


def _word(chance: random.Random, language: str) -> str:
    words, weights = _vocabulary(language)
    kind, (word,) = chance.random(), chance.choices(words, cum_weights=weights)
    if kind < 0.06:
        return "".join(chance.choices(string.digits + "011", k=chance.randint(1, 4)))
    if kind < 0.075:
        return chance.choice(LONE_SIGNS)
    if kind < 0.095:
        return "".join(chance.choices(string.ascii_letters + string.digits, k=chance.randint(1, 6)))
    if kind < 0.35:
        at = chance.randrange(len(word))
        letters = chance.choices([string.ascii_lowercase, "ceoilnuhbrtf", ACCENTED + "ß", STRANGERS], [7, 5, 5, 3])[0]
        return word[:at] + chance.choice(letters) + word[at + chance.randint(0, 1) :]
    return word


def _dressed(word: str, chance: random.Random) -> str:
    case = chance.random()
    word = word.upper() if case < 0.02 else word[0].upper() + word[1:] if case < 0.24 else word
    opening = chance.choice(OPENING) if chance.random() < 0.06 else ""
    closing = chance.choice(CLOSING) if chance.random() < 0.28 else ""
    return opening + word + closing + (chance.choice("¹²³⁴⁵*†") if chance.random() < 0.015 else "")


@cache
def _vocabulary(language: str) -> tuple[list[str], list[float]]:
    known, counts = set(ALPHABET), SpellChecker(language=language).word_frequency.dictionary
    words = [word for word in counts if known.issuperset(word)]
    return words, list(accumulate(counts[word] ** FLATTENING for word in words))
