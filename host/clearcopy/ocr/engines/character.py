"""What a recogniser saw on one line."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple


class Character(NamedTuple):
    """A line is a list of these from left to right, with a " " between words."""

    text: str
    x0: float  # in pixels of the line's picture
    x1: float
    confidence: float
    rivals: tuple[tuple[str, float], ...] = ()  # other readings with their probabilities, likeliest first

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    def scaled(self, by: float) -> "Character":
        return Character(self.text, self.x0 * by, self.x1 * by, self.confidence, self.rivals)

    def shifted(self, by: float) -> "Character":
        return Character(self.text, self.x0 + by, self.x1 + by, self.confidence, self.rivals)


def text_of(characters: Iterable[Character]) -> str:
    return "".join(character.text for character in characters)


def words_of(line: Iterable[Character]) -> list[list[Character]]:
    return [list(run) for blank, run in groupby(line, lambda character: character.text == " ") if not blank]


def line_of(words: Iterable[Sequence[Character]]) -> list[Character]:
    line: list[Character] = []
    for word in words:
        if line:
            line.append(Character(" ", line[-1].x1, max(word[0].x0, line[-1].x1), 1.0))
        line += word
    return line


def mean_confidence(characters: Iterable[Character]) -> float:
    confidences = [character.confidence for character in characters if character.text != " "]
    return sum(confidences) / len(confidences) if confidences else 0.0
