"""Phrases: the stretches of one line that surely belong to one cell."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median

from clearcopy.language.labels import BULLET
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import on_one_line
from clearcopy.model.geometry import Box

# Ems. The narrowest word space.
WORD_GAP = 0.17
# Ems above and below the baseline that capitals and digits fill, with a little air.
RISE, DROP = 0.72, 0.12
# Ems between baselines. The lines of one cell are closer.
LOOSEST_WRAP = 1.65
# Characters. Shorter text before a gap may be a list's marker.
LONGEST_MARKER = 4

CURRENCY = "$€£¥₹₩₽₪₺¢"
NUMBER = re.compile(
    rf"[(\[<>≤≥~±+\-−–{CURRENCY} ]*[.,]?\d[\d.,:/'’ \-−–{CURRENCY}]*[%‰{CURRENCY})\]*†‡ ]*(\([\d.,%\-−– ]+\))?\**"
)
# What stands in a column of numbers where there is none.
NO_NUMBER = re.compile(r"[-−–—.…*†‡#xX]{1,3}|\(?[nN][./]?[aAdD]\.?\)?")
# A number that no group of thousands can follow.
AMOUNT = re.compile(rf"[-−{CURRENCY}]?(\d{{1,3}}([.,]\d{{3}})+([.,]\d{{1,2}})?|\d+[.,]\d+)%?")
YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?")
LIST_MARKER = re.compile(rf"{BULLET.pattern}|[-−–—*o]|\(?(\d{{1,3}}(\.\d+)*|[a-zA-Z]|[ivxIVX]+)[.)]|\[\d+\]")


@dataclass(frozen=True, eq=False)
class Phrase:
    chars: Sequence[Char]  # from left to right
    x0: float
    x1: float
    y: float  # the baseline
    size: float
    turned_length: float = 0  # of text that runs up or down from its place on the line

    @staticmethod
    def of_words(words: Sequence["Phrase"]) -> "Phrase":
        if len(words) == 1:
            return words[0]
        main = max(words, key=lambda word: len(word.chars))
        chars = [char for word in words for char in word.chars]
        return Phrase(
            chars, min(word.x0 for word in words), max(word.x1 for word in words), main.y, main.size, main.turned_length
        )

    @staticmethod
    def of(chars: Sequence[Char]) -> "Phrase":
        size = median([char.size for char in chars])
        y = median([char.y for char in chars if char.size >= size])
        return Phrase(chars, chars[0].x0, max(char.x1 for char in chars), y, size)

    @cached_property
    def text(self) -> str:
        return " ".join("".join([char.text for char in word]) for word in self.words)

    @cached_property
    def words(self) -> list[Sequence[Char]]:
        return _cut(self.chars, is_spaced)

    @cached_property
    def box(self) -> Box:
        return Box(self.x0, self.y - RISE * self.size, self.x1, self.y + DROP * self.size)

    @cached_property
    def middle(self) -> float:
        return self.box.centre.y

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @cached_property
    def is_number(self) -> bool:
        return bool(NUMBER.fullmatch(self.text) or NO_NUMBER.fullmatch(self.text))

    @property
    def is_value(self) -> bool:
        """A number that is unlikely to be a column's heading."""
        return self.is_number and not YEAR.fullmatch(self.text)

    @cached_property
    def is_bold(self) -> bool:
        return 2 * sum(char.glyph.style.bold for char in self.chars) > len(self.chars)

    @property
    def glyphs(self) -> list[int]:
        """With the blanks beside them, which tell where the spaces are."""
        blanks = [blank for char in self.chars for blank in (char.blank_left, char.blank_right) if blank]
        return [index for char in (*self.chars, *blanks) for index in char.indices]

    def cut(self, parts: Callable[[Char, Char], bool]) -> list["Phrase"]:
        pieces = _cut(self.chars, parts)
        return [Phrase.of(piece) for piece in pieces] if len(pieces) > 1 else [self]

    def as_words(self) -> list["Phrase"]:
        if self.turned_length or len(self.words) == 1:
            return [self]
        return [Phrase(word, word[0].x0, max(char.x1 for char in word), self.y, self.size) for word in self.words]


PhraseLine = list[Phrase]


def is_spaced(left: Char, right: Char) -> bool:
    return bool(left.blank_right or right.blank_left) or right.x0 - left.x1 > WORD_GAP * max(left.size, right.size)


def phrase_lines(phrases: Iterable[Phrase]) -> list[PhraseLine]:
    lines: list[PhraseLine] = []
    main = None
    for phrase in sorted(phrases, key=attrgetter("y")):
        if main and on_one_line(main.y, main.size, phrase.y, phrase.size):
            lines[-1].append(phrase)
            main = max(main, phrase, key=attrgetter("size"))
        else:
            lines.append([phrase])
            main = phrase
    return [sorted(line, key=attrgetter("x0")) for line in lines]


def box_of(phrases: Iterable[Phrase]) -> Box:
    return Box.around(phrase.box for phrase in phrases)


def middle_of(line: PhraseLine) -> float:
    return median([phrase.middle for phrase in line])


def _cut(chars: Sequence[Char], parts: Callable[[Char, Char], bool]) -> list[Sequence[Char]]:
    cuts = [at for at, pair in enumerate(pairwise(chars), 1) if parts(*pair)]
    return [chars[start:end] for start, end in pairwise([0, *cuts, len(chars)])]
