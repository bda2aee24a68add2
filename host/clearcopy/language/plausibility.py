"""Whether text makes words, in any language that is written in Latin, Cyrillic or Greek letters."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

VOWELS = re.compile("[aeiouyæøœıаеиоуыэюяієъαεηιουω]")
# They make up well over half of any text in these alphabets, and under two fifths of the alphabets.
COMMON_LETTERS = frozenset("eaionrstlu" + "оеаинтсрвл" + "αοιετνσςρη")
AROUND_WORDS = ".,;:!?()[]{}'\"‘’“”„«»¿¡*…"
# Numbers with their units, codes and abbreviations in capitals, and rows of one sign say nothing either way.
NO_WORD = re.compile(r"[-+−±$€£(]*\d[-+−–±×%.,:/()\d]*[^\W\d_]{0,2}|[A-Z\d./-]*\d[A-Z\d./-]*|[A-Z]{,4}s?|(.)\1*")
# A word or a name in a program changes between small letters, capitals and other signs once in so many letters.
LETTERS_A_CHANGE = 3.5
# Words, and letters, below which a share means little.
FEWEST_WORDS, FEWEST_LETTERS = 8, 100


class Wording(NamedTuple):
    words: int = 0
    others: int = 0  # strings that are no word, number or code
    letters: int = 0
    common_letters: int = 0

    @property
    def word_share(self) -> float:
        return self.words / (self.words + self.others) if self.words + self.others >= FEWEST_WORDS else 1.0

    @property
    def common_share(self) -> float:
        return self.common_letters / self.letters if self.letters >= FEWEST_LETTERS else 1.0


def wording_of(strings: Iterable[str]) -> Wording:
    """A script without case or with few vowels counts for nothing."""
    words = others = 0
    letters = ""
    for string in (string.strip(AROUND_WORDS) for string in strings):
        if len(string) < 4 or NO_WORD.fullmatch(string) or _is_uncased(string):
            continue
        bare = "".join(c for c in unicodedata.normalize("NFKD", string) if not unicodedata.combining(c))
        is_word = _changes(bare) * LETTERS_A_CHANGE < len(bare) and bool(VOWELS.search(bare.lower()))
        words, others = words + is_word, others + (not is_word)
        letters += "".join(filter(str.isalpha, bare.lower()))
    return Wording(words, others, len(letters), sum(letter in COMMON_LETTERS for letter in letters))


def _changes(string: str) -> int:
    """The step from a capital to a small letter is the usual one, and so is any after a hyphen or the like."""
    kinds = ["a" if c.islower() else "A" if c.isupper() else "-" if c in "-‐–—/'’._" else "#" for c in string]
    return sum(left + right in ("aA", "a#", "A#", "##", "--") for left, right in pairwise(kinds)) + (kinds[0] == "#")


def _is_uncased(string: str) -> bool:
    return not string.isascii() and 2 * sum(unicodedata.category(c) in ("Lo", "Mc") for c in string) >= len(string) - 1
