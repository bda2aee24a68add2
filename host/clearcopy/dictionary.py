"""Word lists, for the languages that write compounds with a hyphen between small letters."""

import gzip
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files

# The commonest words that each language doesn't share with the others. German and Dutch close their compounds up.
TELLING_WORDS = {
    "en": ("the", "and", "of", "is", "with", "that", "to"),
    "fr": ("les", "et", "est", "une", "dans", "pour", "du"),
    "es": ("el", "los", "las", "y", "pero"),
    "it": ("di", "che", "della", "per", "gli"),
    "pt": ("não", "uma", "os", "ao", "em"),
}
# In any text of these languages they make up far more than this share of the words.
LEAST_TELLING = 0.02


def language_of(words: Counter[str]) -> str | None:
    counts = {language: sum(words[word] for word in telling) for language, telling in TELLING_WORDS.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > LEAST_TELLING * words.total() else None


@lru_cache(maxsize=4096)
def is_word(word: str, language: str) -> bool:
    return f'"{word}":'.encode() in _word_list(language)


@cache
def _word_list(language: str) -> bytes:
    """Searched as it is stored: loading it as a `SpellChecker` takes ten times the time and the memory."""
    return gzip.decompress((files("spellchecker") / "resources" / f"{language}.json.gz").read_bytes())
