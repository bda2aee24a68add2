"""What a word list says of a glyph: which of its likely readings makes words. It only tips a close choice."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from clearcopy.language.plausibility import AROUND_WORDS
from clearcopy.language.word_lists import LISTED_WORDS, is_word, language_of
from clearcopy.recover.decipher.solver import SURE
from clearcopy.recover.shapes.alphabet import ALPHABET, INDEX, family
from clearcopy.recover.specimens import Specimen, SpecimenWord

# Words kept for one glyph, and the readings of it that are tried besides its look-alikes and its votes.
MOST_WORDS, RIVALS = 6, 4
# Letters. Shorter strings are words by chance, and count for less.
TELLING = 4


def note_spellings(asked: Sequence[Specimen], words: Sequence[SpecimenWord], afresh: bool = False) -> list[Specimen]:
    """Fills in each specimen's `spellings`, given what the other glyphs of its words mean now.

    Returns those whose reading this could change or make surer.
    """
    asked = [specimen for specimen in asked if afresh or specimen.words_looked_up < MOST_WORDS]
    distinct = [[letter.specimen for letter in word] for word in words] if asked else []
    language = language_of(Counter(_text(word).lower() for word in distinct), LISTED_WORDS)
    if not language:
        return []
    found: dict[Specimen, list[Sequence[Specimen]]] = {specimen: [] for specimen in asked}
    parts = [part for whole in distinct if not found.keys().isdisjoint(whole) for part in _parts(whole)]
    for word in sorted(parts, key=len, reverse=True):
        for specimen in found.keys() & word:
            if len(found[specimen]) < MOST_WORDS:
                found[specimen].append(word)
    for specimen, own in found.items():
        if len(own) + afresh > specimen.words_looked_up:
            specimen.words_looked_up = len(own)
            specimen.spellings = {
                text: sum(_weight(spelled, language) for spelled in {_text(word, specimen, text) for word in own})
                for text in _rivals(specimen)
            }
    return [specimen for specimen in asked if _is_news(specimen)]


def _is_news(specimen: Specimen) -> bool:
    most = max(specimen.spellings.values(), default=0)
    return most > 0 and (specimen.meaning.confidence < SURE or specimen.spellings.get(specimen.meaning.text, 0) < most)


def _parts(word: Sequence[Specimen]) -> Iterator[Sequence[Specimen]]:
    """Without the punctuation around and within it."""
    start = 0
    for end, specimen in enumerate([*word, None]):
        if not specimen or specimen.meaning.text in AROUND_WORDS + "-–—/":
            if end - start > 1:
                yield word[start:end]
            start = end + 1


def _rivals(specimen: Specimen) -> set[str]:
    assert specimen.likeness
    nearest = [ALPHABET[index] for index in np.argsort(specimen.likeness.placed)[:RIVALS]]
    alike = [text for text in "lIoO" if family(text) == family(specimen.meaning.text)]
    return {
        text for text in (*nearest, *alike, *specimen.votes, specimen.meaning.text) if text in INDEX and text.isalpha()
    }


def _text(word: Sequence[Specimen], changed: Specimen | None = None, to: str = "") -> str:
    return "".join(to if specimen is changed else specimen.meaning.text for specimen in word)


def _weight(text: str, language: str) -> float:
    is_cased = text.isupper() or text[1:] == text[1:].lower()
    return min(len(text) / TELLING, 1) ** 3 if is_cased and text.isalpha() and is_word(text.lower(), language) else 0.0
