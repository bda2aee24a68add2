"""The other spellings that a word's ink could have."""

import heapq
import unicodedata
from collections.abc import Iterator, Sequence

from clearcopy.ocr.confusable import CONFUSIONS
from clearcopy.ocr.proofread.spelling.tokens import SURE, spelling_of
from clearcopy.ocr.read.alignment import Letter

# The odds of such a confusion where the recogniser itself gave it none.
UNSUSPECTED = 0.001
LEAST_ODDS = 2e-6
MOST_SPELLINGS = 150


def other_spellings(letters: Sequence[Letter]) -> dict[str, float]:
    """Each with its odds against what was read, as far as the first reading tells."""
    ways: list[dict[str, float]] = [{"": 1.0}, *({} for _ in letters)]
    for start in range(len(letters)):
        likeliest = heapq.nlargest(MOST_SPELLINGS, ways[start].items(), key=lambda way: way[1])
        for taken, text, odds in _readings(letters[start:]):
            further = ways[start + taken]
            for before, so_far in likeliest:
                if so_far * odds < LEAST_ODDS:
                    break
                further[before + text] = max(further.get(before + text, 0), so_far * odds)
    read = spelling_of(letters)
    return {spelling: odds for spelling, odds in ways[-1].items() if _could_replace(spelling, read)}


def _readings(ahead: Sequence[Letter]) -> Iterator[tuple[int, str, float]]:
    """How many letters each reading of the next ink takes, its text and its odds."""
    text, _, _, confidence, rivals = ahead[0].character
    confidence = max(confidence, 0.05)
    yield 1, text, 1
    yield from ((1, rival, odds / confidence) for rival, odds in rivals)
    unexplained = max(1 - confidence - sum(odds for _, odds in rivals), 0) / confidence
    if unexplained > UNSUSPECTED and not ahead[0].apart:  # or it has ink of its own
        yield 1, "", min(unexplained, 1) / 2
    floor = UNSUSPECTED / confidence**4
    bare = [unicodedata.normalize("NFD", text)[0]] if confidence < SURE else []  # a speck passes for an accent
    yield from ((1, other, min(floor, 0.1)) for other in [*CONFUSIONS.get(text, ()), *bare])
    if len(ahead) > 1 and ahead[1].text == text and not ahead[0].apart:
        yield 2, text, min(floor, 0.1)
    if len(ahead) > 1:
        yield from ((2, other, min(floor, 0.1)) for other in CONFUSIONS.get(text + ahead[1].text, ()))


def _could_replace(spelling: str, read: str) -> bool:
    """It keeps the word's capitals, except where I or O was taken for its look-alike."""
    if len(spelling) < 2 or not spelling.isalpha() or spelling.lower() == read.lower():
        return False
    starts_alike = spelling[0].isupper() == read[0].isupper() or {spelling[0], read[0]} <= set("Il10Oo")
    return starts_alike and (spelling[1:].islower() or (spelling.isupper() and not read[1:].islower()))
