"""Joins a wrapped line to the next: with a space, with nothing, or by taking a hyphen away.

The document's own words decide where they can, and a word list after them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from clearcopy.language.addresses import ADDRESS, is_part_of, splits_address
from clearcopy.language.characters import SOFT_HYPHEN, UNSPACED, is_ideographic
from clearcopy.language.word_lists import is_word, language_of
from clearcopy.language.words import CONJUNCTIONS, HYPHENS, WORD
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import FLUSH
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.page import Page

LAST_WORD = re.compile(r"[^\W\d_]+$")
# Korean has spaces, yet wraps inside words without a hyphen.
HANGUL = re.compile("[가-힣]")
# Characters. Shorter pieces are words by chance: "in-", "be-", "-age".
SHORTEST_TELLING = 4

# Given the pages at hand, the text of the document's other pages, in small letters.
Spellings = Callable[[Sequence[Page]], str]


class LineJoin(Enum):
    SPACE = auto()
    TIGHT = auto()
    UNHYPHENATED = auto()


class Vocabulary:
    """The words of the pages at hand, gathered only if a hyphen calls for them."""

    def __init__(self, pages: Sequence[Page], stanzas: Iterable[Stanza], spellings: Spellings | None) -> None:
        self._pages, self._stanzas, self._spellings = pages, list(stanzas), spellings

    def join(self, before: Line, after: Line, link: str = "") -> LineJoin:
        """`link` is the address that the end of the first line leads to, if any."""
        left, right = before.text.rpartition(" ")[2], after.text.partition(" ")[0]
        if before.chars[-1].formula:  # its minus sign is no hyphen
            return LineJoin.SPACE
        if link and is_part_of(link, left, right):
            return LineJoin.TIGHT
        if HANGUL.match(left[-1]) and HANGUL.match(right) and self._paints_last_blanks:
            return LineJoin.SPACE if before.chars[-1].blank_right else LineJoin.TIGHT
        if left[-1] in HYPHENS and len(left) > 1:
            return self._after_hyphen(left, right)
        if is_ideographic(left[-1]) or is_ideographic(right) or (UNSPACED.match(left[-1]) and UNSPACED.match(right)):
            return LineJoin.TIGHT
        if len(left) > 1 and left[-1] in "–—/־" and left[-2].isalnum():
            return LineJoin.TIGHT
        is_one_address = splits_address(left, right) or self._ends_an_address(left, right)
        return LineJoin.TIGHT if is_one_address or (right[0] in "–—" and len(right) > 1) else LineJoin.SPACE

    def _ends_an_address(self, left: str, right: str) -> bool:
        """Some programs wrap an address between any two letters, which leaves a piece that is no word."""
        if not (left[-1].isalpha() and right.isalpha() and right.islower() and ADDRESS.search(left) and "/" in left):
            return False
        return self._language is not None and self._words[right] < 2 and not is_word(right, self._language)

    def _after_hyphen(self, left: str, right: str) -> LineJoin:
        head, tail = LAST_WORD.search(left[:-1]), WORD.match(right)
        if not head or not tail or ADDRESS.search(left):
            return LineJoin.TIGHT
        first, last = head[0].lower(), tail[0].lower().partition("-")[0]
        plain, compound = self._words[first + last], self._compounds[first, last]
        if plain == compound and not self._is_plainly_one_word(first, last):
            plain, compound = (_count(word, self._elsewhere) for word in (first + last, f"{first}-{last}"))
        if plain != compound:
            return LineJoin.UNHYPHENATED if plain > compound else LineJoin.TIGHT
        if CONJUNCTIONS.fullmatch(right) and left[-1] != SOFT_HYPHEN:
            return LineJoin.SPACE
        if tail[0][0].isupper() != head[0][-1].isupper() or any(map(str.isdigit, left + right[: tail.end() + 1])):
            return LineJoin.TIGHT
        is_chain = "-" in left[:-1] or "-" in tail[0]
        is_real = left[-1] != SOFT_HYPHEN and self._is_compound(first, last, is_chain, head[0].isupper())
        return LineJoin.TIGHT if is_real else LineJoin.UNHYPHENATED

    def _is_plainly_one_word(self, first: str, last: str) -> bool:
        """Most are, which spares reading the rest of the document."""
        language = self._language
        return language is not None and is_word(first + last, language) and not is_word(last, language)

    def _is_compound(self, first: str, last: str, is_chain: bool, in_capitals: bool) -> bool:
        if len(first) == 1 or len(last) == 1:
            return True
        if language := self._language:
            if is_word(first + last, language) or self._has_stem(first + last):
                return False
            is_syllable = min(len(first), len(last)) < 3 and self._hyphenates
            if is_word(first, language) and is_word(last, language) and (is_chain or not is_syllable):
                return True
        elif self._has_stem(first + last):
            return False
        are_words = [self._words[part] > 0 and (len(part) >= SHORTEST_TELLING or is_chain) for part in (first, last)]
        return all(are_words) or (is_chain and any(are_words)) or (not self._hyphenates and (is_chain or in_capitals))

    def _has_stem(self, word: str) -> bool:
        return any(self._words[word[:-cut]] for cut in (1, 2)) or bool(self._words[word + "s"])

    @cached_property
    def _elsewhere(self) -> str:
        return self._spellings(self._pages) if self._spellings else ""

    @cached_property
    def _whole_words(self) -> list[str]:
        text = "\n".join([line.text for stanza in self._stanzas for line in stanza.lines]).lower()
        return WORD.findall(re.sub(f"(?<!\\S)\\S+[{HYPHENS}]\n\\S+", " ", text))

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(" ".join(self._whole_words).replace("-", " ").split())

    @cached_property
    def _compounds(self) -> Counter[tuple[str, str]]:
        return Counter(pair for word in self._whole_words if "-" in word for pair in pairwise(word.split("-")))

    @cached_property
    def _language(self) -> str | None:
        return language_of(self._words)

    @cached_property
    def _paints_last_blanks(self) -> bool:
        return any(line.chars[-1].blank_right for stanza in self._stanzas for line in stanza.lines[:-1])

    @cached_property
    def _hyphenates(self) -> bool:
        """Text that is justified usually is hyphenated too."""
        wrapped = [(stanza, line) for stanza in self._stanzas for line in stanza.lines[:-1]]
        return 2 * sum(stanza.end - line.end < FLUSH * line.size for stanza, line in wrapped) > len(wrapped)


def _count(word: str, text: str) -> int:
    """With its plural."""
    found = re.finditer(rf"{re.escape(word)}s?(?![^\W\d_])", text)
    return sum(not text[each.start() - 1 : each.start()].isalpha() for each in found)
