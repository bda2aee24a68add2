"""How likely a spelling is on this page, before its ink is looked at."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from clearcopy.language.word_lists import LISTED_WORDS, language_of, uses_of

# A listed word weighs its uses in a million words, to this power: the lists are made from films, not from documents.
FLATTENING, RAREST = 0.5, 0.05
# What a spelling that no list knows weighs: in small letters, as a name, and as an abbreviation.
UNLISTED, NAME, ABBREVIATION = 0.004, 0.05, 1.0
LONGEST_ABBREVIATION = 3
# Those are for five letters. With each further one there are so many times more strings to share the weight.
PER_LETTER, USUAL_LENGTH, LONGEST_COUNTED = 2, 5, 10
# Each other place where the page surely has a spelling adds so much to a listed word, and multiplies any other's.
SEEN, SEEN_UNLISTED, MOST_SEEN = 8, 2, 3
# On a worn page the recogniser is surer than it should be. Its odds count with a power that falls to this.
LEAST_TRUST = 0.6
WORN = 0.8  # the share of its words that a worn page has sure, at the most
# Shorter strings are in a list by chance.
SHORTEST_TELLING = 4
# The share of a page's surely read words that its language's list holds, at the least, and on a usual page.
LEAST_LISTED, USUALLY_LISTED = 0.4, 0.9
FEWEST_WORDS = 4
LETTERS_PER_EDIT, MOST_EDITS = 3, 3


class Lexicon:
    def __init__(self, sure_words: Sequence[str], unsure_words: Sequence[str]) -> None:
        self.trust = max(len(sure_words) / (len(sure_words) + len(unsure_words) or 1), LEAST_TRUST)
        self.is_worn = self.trust < WORN and len(unsure_words) >= FEWEST_WORDS
        self._seen = Counter(word.lower() for word in sure_words)
        telling = [word for word in self._seen if len(word) >= SHORTEST_TELLING]
        likeliest = language_of(self._seen, LISTED_WORDS)
        self.language, listed = None, 0.0
        for language in [likeliest] if likeliest else LISTED_WORDS if len(telling) >= FEWEST_WORDS else []:
            listed = sum(uses_of(word, language) > 0 for word in telling) / (len(telling) or 1)
            if listed >= LEAST_LISTED:
                self.language = language
                break
        # A page of jargon, or in a kindred language, has many right words that the list lacks.
        self._strangeness = max((1 - listed) / (1 - USUALLY_LISTED), 1)

        self._seen.update(
            word.lower() for word in unsure_words if len(word) > SHORTEST_TELLING and self.is_listed(word)
        )

    def seen_like(self, spelling: str) -> dict[str, int]:
        """The page's words that are a few edits away, in the spelling's capitals, with the number of edits."""
        most, read = min(len(spelling) // LETTERS_PER_EDIT, MOST_EDITS), spelling.lower()
        near = process.extract(read, list(self._seen), scorer=Levenshtein.distance, score_cutoff=most, limit=4)
        cased = str.upper if spelling.isupper() else str.capitalize if spelling[0].isupper() else str.lower
        return {cased(word): int(edits) for word, edits, _ in near if edits}

    def is_listed(self, spelling: str) -> bool:
        return self.uses(spelling) > 0

    def uses(self, spelling: str) -> float:
        """In a million words of the language."""
        return uses_of(spelling.lower(), self.language) if self.language else 0

    def times_seen(self, spelling: str) -> int:
        return self._seen[spelling.lower()]

    def weight(self, spelling: str, counts_itself: bool = False) -> float:
        elsewhere = min(max(self.times_seen(spelling) - counts_itself, 0), MOST_SEEN)
        unlisted = (NAME if spelling[0].isupper() else UNLISTED) / PER_LETTER ** (
            min(len(spelling), LONGEST_COUNTED) - USUAL_LENGTH
        )
        if spelling.isupper() and len(spelling) <= LONGEST_ABBREVIATION:
            unlisted = ABBREVIATION
        listed = (
            max(uses, RAREST) ** FLATTENING + SEEN * elsewhere * (uses > RAREST) if (uses := self.uses(spelling)) else 0
        )
        return float(max(listed, unlisted * self._strangeness * (1 + SEEN_UNLISTED * elsewhere)))
