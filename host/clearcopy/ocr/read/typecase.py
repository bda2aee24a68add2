"""The shapes of a document's type, each with the text that the recogniser gave it.

A printed page has few distinct shapes, so most of its words can be read by comparing them with words already read.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from clearcopy.language.word_lists import LISTED_WORDS, language_of, uses_of
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.letter_shapes import FEATURES, MOST_PIECES, InkRun, LetterShapes

# Squared distances. A shape is known if it is this near to an example, and so much further from any of another text.
ALIKE, CLEARLY = 0.12, 1.4
SAME = 0.001  # any less is rounding
# With fewer, a letter may not have met its look-alike yet. Of more, the latest are kept.
FEWEST_EXAMPLES, MOST_EXAMPLES = 120, 1800
SURE = 0.9  # the confidence from which a letter is an example
MATCHED = 0.99  # the confidence of a letter that was read by its shape
# Pieces of ink. The recogniser tells "I" or "It" from their look-alikes only with the next word beside them.
SHORT = 2
# Numbers, codes and quotation marks are always left to the recogniser.
PLAIN_WORD = re.compile(r"([^\W\d_][a-zß-öø-ÿ]+|a)[,.]?")
# A word of these letters alone could be a number, above all in old-style figures.
LIKE_DIGITS = frozenset("iIloOzZ")


@dataclass
class Typecase:
    examples: NDArray[np.float32] = field(default_factory=lambda: np.empty((0, FEATURES), np.float32))
    texts: NDArray[np.str_] = field(default_factory=lambda: np.empty(0, str))
    words: Counter[str] = field(default_factory=Counter)  # that the recogniser was sure of

    def copy(self) -> "Typecase":
        return Typecase(self.examples, self.texts, self.words.copy())

    def take_over(self, other: "Typecase") -> None:
        self.examples, self.texts, self.words = other.examples, other.texts, other.words

    def learn(self, shapes: LetterShapes, words: Sequence[Sequence[Letter]]) -> None:
        """From words that the recogniser read."""
        for word in words:
            if all(letter.character.confidence > SURE for letter in word):
                self.words["".join(letter.text for letter in word).strip(",.").lower()] += 1
        sure = {letter.box.x0: letter for word in words for letter in word if letter.character.confidence > SURE}
        texts = {}
        for (start, end), index in shapes.runs.items():
            box, text = shapes.boxes[index], ""
            x = box.x0
            while (letter := sure.get(x)) and x < letter.box.x1 < box.x1 + 0.01:
                text, x = text + letter.text, letter.box.x1
            if x > box.x1 - 0.01 and (len(text) == 1 or end - start == 1):
                texts[index] = text
        if texts:
            self.examples = np.vstack([self.examples, shapes.rows[list(texts)]])[-MOST_EXAMPLES:]
            self.texts = np.append(self.texts, list(texts.values()))[-MOST_EXAMPLES:]

    def words_among(self, shapes: LetterShapes) -> list[list[Character]]:
        """The ordinary words whose every shape is known, and that can be spelt in one way only."""
        if len(self.texts) < FEWEST_EXAMPLES:
            return []
        texts, language, found = self._texts_of(shapes.rows), language_of(self.words, LISTED_WORDS), []
        needs_context = False
        for word in shapes.words:
            ways = {"".join(texts[index] for index in way): way for way in _ways(word, shapes, texts)}
            ordinary = [way for text, way in ways.items() if self._is_ordinary(text, language)]
            if len(ordinary) == 1 and not needs_context:
                found.append([each for index in ordinary[0] for each in _characters(texts[index], shapes.boxes[index])])
            needs_context = len(ordinary) != 1 and word[1] - word[0] <= SHORT
        return found

    def _is_ordinary(self, text: str, language: str | None) -> bool:
        spelt = PLAIN_WORD.fullmatch(text)
        if not spelt or set(spelt[1]) <= LIKE_DIGITS:
            return False
        if text != spelt[1] and not ("," in self.texts and "." in self.texts):
            return False
        return spelt[1].lower() in self.words or bool(language and uses_of(spelt[1].lower(), language))

    def _texts_of(self, rows: NDArray[np.float32]) -> list[str]:
        """Empty for a shape that is not known."""
        apart = (-2 * rows) @ self.examples.T + np.einsum("ij,ij->i", self.examples, self.examples)
        nearest, least, own = apart.argmin(axis=1), apart.min(axis=1), np.einsum("ij,ij->i", rows, rows)
        known = np.flatnonzero(least + own < ALIKE)
        bounds = CLEARLY * np.maximum(least[known] + own[known], SAME) - own[known]
        row, example = np.nonzero(apart[known] <= bounds[:, np.newaxis])
        disputed = known[row[self.texts[example] != self.texts[nearest[known[row]]]]]
        texts = np.full(len(rows), "", self.texts.dtype)
        texts[known] = self.texts[nearest[known]]
        texts[disputed] = ""
        return list(map(str, texts.tolist()))


def _ways(word: InkRun, shapes: LetterShapes, texts: Sequence[str]) -> list[list[int]]:
    """Each series of known shapes that covers the word."""
    ways: dict[int, list[list[int]]] = {word[0]: [[]]}
    for end in range(word[0] + 1, word[1] + 1):
        ways[end] = [
            [*way, index]
            for start in range(max(end - MOST_PIECES, word[0]), end)
            if (index := shapes.runs.get((start, end))) is not None and texts[index]
            for way in ways[start][:8]  # a row of specks could be read in thousands of ways
        ]
    return ways[word[1]]


def _characters(text: str, box: Box) -> list[Character]:
    edges = [box.x0 + box.width * index / len(text) for index in range(len(text) + 1)]
    return [Character(letter, x0, x1, MATCHED) for letter, (x0, x1) in zip(text, pairwise(edges), strict=True)]
