"""Finds a copy in a viewer's text of the whole document."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clearcopy.selection.skeleton import SWALLOWED, skeleton, skeleton_ends

# Characters. A shorter copy must match exactly, or any near thing would do for it.
SHORTEST_LOOSE_COPY = 24
# How many probes vote on where a loose copy lies.
PROBES = 40
# Matches in a row that make the end of a loose match believable.
SURE_RUN = 3


class Tolerance(NamedTuple):
    share: float  # of a copy, that may differ from the page
    probe: int  # characters in a row that are likely to be right


# A viewer's version is rarely our library's.
VERSIONS = Tolerance(share=0.06, probe=10)


class PageSpan(NamedTuple):
    """The characters `start` to `end` of one page's text."""

    page: int
    start: int
    end: int


Match = tuple[PageSpan, ...]


class TextIndex:
    def __init__(
        self, pages: Sequence[str], full_text: Callable[[int], str] | None = None, tolerance: Tolerance = VERSIONS
    ) -> None:
        """Matches count the characters of a page's `full_text`, which has the same skeleton."""
        self._pages, self._tolerance = pages, tolerance
        self._text = full_text or (lambda number: pages[number - 1])
        skeletons = [skeleton(page) for page in pages]
        self._skeleton = "".join(skeletons)
        self._page_ends = list(accumulate(map(len, skeletons)))

    def find(self, copied: str) -> list[Match]:
        """Every place that the copy could come from."""
        wanted = skeleton(copied)
        if not wanted:
            return self._find_verbatim(copied.strip("\r\n"))
        spans = [(start, start + len(wanted)) for start in _occurrences(self._skeleton, wanted)]
        matches = [self._with_edges(self._stretches(*span), copied) for span in spans or self._find_loosely(wanted)]
        # Spaces and hyphens were ignored so far. In a broken font they may stand for letters.
        if len(matches) == 1:
            return matches
        spaced = _spaced(copied)
        return [match for match in matches if _spaced(self.text_of(match)) == spaced] or matches

    def pages_with(self, text: str) -> set[int]:
        found = _occurrences(self._skeleton, skeleton(text)) if skeleton(text) else ()
        return {bisect_right(self._page_ends, start) + 1 for start in found}

    def surely_holds(self, copied: str) -> bool:
        """Exactly, and at such a length that it is no chance."""
        return len(wanted := skeleton(copied)) >= SHORTEST_LOOSE_COPY and wanted in self._skeleton

    def is_whole_pages(self, match: Match) -> bool:
        first, last = match[0], match[-1]
        return not skeleton(self._text(first.page)[: first.start] + self._text(last.page)[last.end :])

    def text_of(self, match: Match) -> str:
        return "\n".join(self._text(page)[start:end] for page, start, end in match)

    def _find_verbatim(self, copied: str) -> list[Match]:
        return [
            (PageSpan(number, start, start + len(copied)),)
            for number in range(1, len(self._pages) + 1 if copied.strip(" ") else 0)
            for start in _occurrences(self._text(number), copied)
        ]

    def _find_loosely(self, wanted: str) -> list[tuple[int, int]]:
        if len(wanted) < SHORTEST_LOOSE_COPY:
            return []
        share, probe = self._tolerance
        slack = max(int(share * len(wanted)), 2)
        votes: Counter[int] = Counter()
        for offset in range(0, len(wanted) - probe + 1, max(len(wanted) // PROBES, 1)):
            votes.update(found - offset for found in _occurrences(self._skeleton, wanted[offset : offset + probe]))
        spans = set()
        for guess, _ in votes.most_common(8):
            start = max(guess - slack, 0)
            window = self._skeleton[start : guess + len(wanted) + slack]
            if span := _aligned(wanted, window, slack):
                spans.add((span[2], start + span[0], start + span[1]))
        return [(start, end) for distance, start, end in sorted(spans) if distance == min(spans)[0]]

    def _stretches(self, start: int, end: int) -> Match:
        first, last = bisect_right(self._page_ends, start), bisect_left(self._page_ends, end)
        stretches = []
        for index in range(first, last + 1):
            text, before = self._text(index + 1), self._page_ends[index - 1] if index else 0
            low = bisect_right(_ends(text), start - before) if index == first else 0
            high = bisect_left(_ends(text), end - before) + 1 if index == last else len(text)
            stretches.append(PageSpan(index + 1, low, high))
        return tuple(stretches)

    def _with_edges(self, match: Match, copied: str) -> Match:
        """Takes in the characters that the copy has before and after its skeleton, such as a minus sign."""
        first = match[0]
        before = self._text(first.page)[max(first.start - len(copied), 0) : first.start]
        match = (first._replace(start=first.start - _shared(_edge(copied)[::-1], before[::-1])), *match[1:])
        last = match[-1]
        after = self._text(last.page)[last.end : last.end + len(copied)]
        return (*match[:-1], last._replace(end=last.end + _shared(_edge(copied[::-1])[::-1], after)))


_ends = lru_cache(maxsize=16)(skeleton_ends)


def _occurrences(text: str, wanted: str) -> Iterator[int]:
    start = text.find(wanted)
    while start >= 0:
        yield start
        start = text.find(wanted, start + 1)


def _aligned(wanted: str, window: str, slack: int) -> tuple[int, int, int] | None:
    """Where the wanted text starts and ends in the window, and in how many characters it differs."""
    steps = Levenshtein.editops(wanted, window, score_hint=3 * slack).as_matching_blocks()
    blocks = [block for block in steps if block.size >= SURE_RUN]
    if not blocks:
        return None
    start = max(blocks[0].b - blocks[0].a, 0)
    end = min(blocks[-1].b + len(wanted) - blocks[-1].a, len(window))
    distance = Levenshtein.distance(wanted, window[start:end], score_cutoff=slack)
    return (start, end, distance) if distance <= slack else None


def _edge(text: str) -> str:
    """The start of a text, up to its first character that has a skeleton."""
    return text[: next(index for index, character in enumerate(text) if skeleton(character))]


def _shared(edge: str, page: str) -> int:
    """How many of the page's characters the copy's edge accounts for. Both run away from the match."""
    taken = 0
    for character in edge:
        at = taken
        while at < len(page) and page[at] != character and (page[at] in SWALLOWED or page[at] == "\r"):
            at += 1
        if at < len(page) and not skeleton(page[at]) and page[at].isspace() == character.isspace():
            taken = at + 1
        elif not character.isspace():
            break
    return taken


def _spaced(text: str) -> str:
    return re.sub(r"[ \r\n\xa0]+", " ", "".join(c for c in text if c not in SWALLOWED)).strip(" ")
