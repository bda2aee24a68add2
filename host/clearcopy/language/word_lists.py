"""Word lists of the larger languages."""

import gzip
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

# The commonest words that each language doesn't share with the others. These write compounds with a hyphen.
TELLING_WORDS = {
    "en": ("the", "and", "of", "is", "with", "that", "to"),
    "fr": ("les", "et", "est", "une", "dans", "pour", "du"),
    "es": ("el", "los", "las", "y", "pero"),
    "it": ("di", "che", "della", "per", "gli"),
    "pt": ("não", "uma", "os", "ao", "em"),
}
# German and Dutch close their compounds up.
LISTED_WORDS = TELLING_WORDS | {"de": ("der", "die", "und", "für", "mit", "ist"), "nl": ("het", "een", "van", "voor")}
# In any text of these languages they make up far more than this share of the words.
LEAST_TELLING = 0.02
# The share of a language's words that the commonest of them makes up, about.
COMMONEST_SHARE = 0.03
BLOCK = 1024  # bytes
BRITISH = (
    ("(?<=..)our", "or"),
    ("(?<=...[iy])s(?=e|ing|ation|able)", "z"),
    ("(?<=..[tb])re(?=s?$)", "er"),
    ("(?<=...)ll(?=ed|ing|er|or|ous)", "l"),
    ("(?<=..en)c(?=es?$)", "s"),
    ("(?<=.)[ao]e(?=..)", "e"),
)
MAY_BE_BRITISH = re.compile("|".join(british for british, _ in BRITISH))


def language_of(words: Counter[str], among: Mapping[str, Sequence[str]] = TELLING_WORDS) -> str | None:
    counts = {language: sum(words[word] for word in telling) for language, telling in among.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > LEAST_TELLING * words.total() else None


def is_word(word: str, language: str) -> bool:
    return _count(word, language) > 0


def uses_of(word: str, language: str) -> float:
    """Roughly how often it stands among a million words, or 0 if it is not listed."""
    count = _count(word, language)
    if not count and language == "en":
        count = _count(_in_american(word), language)
    elif not count and language == "es":  # its list lacks most plurals
        count = _count(word.removesuffix("s"), language) or _count(word.removesuffix("es"), language)
    return 1e6 * COMMONEST_SHARE * count / _commonest(language)


def _in_american(word: str) -> str:
    """The English list lacks most British spellings."""
    if not MAY_BE_BRITISH.search(word):
        return word
    for british, american in BRITISH:
        word = re.sub(british, american, word)
    return word


@cache
def _commonest(language: str) -> int:
    return max(_count(word, language) for word in LISTED_WORDS[language])


def _count(word: str, language: str) -> int:
    listed, wanted = _word_list(language), word.encode()
    entries, offsets = _index(language)
    block = max(bisect_right(entries, wanted) - 1, 0)
    start = listed.find(entry := b'\n"' + wanted + b'":', offsets[block], offsets[block + 1]) + len(entry)
    return int(listed[start : start + 16].split()[0].rstrip(b",}")) if start >= len(entry) else 0


@cache
def _index(language: str) -> tuple[list[bytes], list[int]]:
    """The first word of each block of the list, and where the blocks start and end."""
    listed = _word_list(language)
    offsets = [found for start in range(0, len(listed), BLOCK) if (found := listed.find(b'\n"', start)) >= 0]
    return [listed[offset + 2 : listed.index(b'":', offset)] for offset in offsets], [*offsets, len(listed)]


@cache
def _word_list(language: str) -> bytes:
    """Searched as it is stored, sorted with a word to a line. A `SpellChecker` takes ten times the time and memory."""
    return gzip.decompress((files("spellchecker") / "resources" / f"{language}.json.gz").read_bytes())
