"""What every recogniser does, and the words that it gives."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, line_of


class OcrWord(NamedTuple):
    characters: tuple[Character, ...]  # in logical order
    x0: float
    x1: float
    confidence: float

    @property
    def text(self) -> str:
        return "".join(character.text for character in self.characters)

    def scaled(self, by: float) -> "OcrWord":
        return OcrWord(tuple(each.scaled(by) for each in self.characters), self.x0 * by, self.x1 * by, self.confidence)

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def is_all_letters(self) -> bool:
        """Two or more, with nothing but punctuation round them."""
        core = self.text.strip(".,:;()«»“”।")
        return len(core) > 1 and all(unicodedata.category(character)[0] in "LM" for character in core)

    @property
    def from_left(self) -> list[Character]:
        """The characters as they stand. Some recognisers' boxes are too rough to sort by."""
        if not any(_is_right_to_left(character) for character in self.characters):
            return list(self.characters)
        runs = [list(run) for _, run in groupby(self.characters, lambda character: character.text.isdigit())]
        return [each for run in reversed(runs) for each in (run if run[0].text.isdigit() else reversed(run))]


def _is_right_to_left(character: Character) -> bool:
    return unicodedata.bidirectional(character.text[0]) in ("R", "AL")


class Recogniser(Protocol):
    def read(self, pictures: Sequence[Grey], zoom: float = 1) -> list[tuple[OcrWord, ...]]:
        """The words on each picture of one line, from left to right.

        `zoom` draws the lines out first, which gives a second opinion. Places are in the pictures' own pixels.
        """


def read_characters(recogniser: Recogniser, pictures: Sequence[Grey], zoom: float = 1) -> list[list[Character]]:
    """Each picture's characters from left to right, with a " " between words."""
    return [line_of(word.from_left for word in words) for words in recogniser.read(pictures, zoom)]
