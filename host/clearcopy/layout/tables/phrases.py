"""Phrases: the stretches of one line that surely belong to one cell."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from statistics import median

from clearcopy.layout.lines.chars import Sign
from clearcopy.layout.lines.fragments import on_one_line
from clearcopy.model.geometry import Box

# Ems. The narrowest word space.
WORD_GAP = 0.17
# Ems above and below the baseline that capitals and digits fill, with a little air.
RISE, DROP = 0.72, 0.12

CURRENCY = "$€£¥₹₩₽₪₺¢"
NUMBER = re.compile(
    rf"[(\[<>≤≥~±+\-−–{CURRENCY} ]*[.,]?\d[\d.,:/'’ \-−–{CURRENCY}]*[%‰{CURRENCY})\]*†‡ ]*(\([\d.,%\-−– ]+\))?\**"
)
# What stands in a column of numbers where there is none.
NO_NUMBER = re.compile(r"[-−–—.…*†‡#xX]{1,3}|\(?[nN][./]?[aAdD]\.?\)?")
YEAR = re.compile(r"(19|20)\d\d([-–/]\d{2,4})?")
BULLET = re.compile(r"[•◦▪■□●○‣⁃·➢➤►\ue000-\uf8ff]")
LIST_MARKER = re.compile(rf"{BULLET.pattern}|[-−–—*o]|\(?(\d{{1,3}}(\.\d+)*|[a-zA-Z]|[ivxIVX]+)[.)]|\[\d+\]")


@dataclass(frozen=True, eq=False)
class Phrase:
    signs: Sequence[Sign]  # from left to right
    x0: float
    x1: float
    y: float  # the baseline
    size: float

    @staticmethod
    def of(signs: Sequence[Sign]) -> "Phrase":
        size = median([sign.size for sign in signs])
        y = median([sign.y for sign in signs if sign.size >= size])
        return Phrase(signs, signs[0].x0, max(sign.x1 for sign in signs), y, size)

    @cached_property
    def text(self) -> str:
        return " ".join("".join([sign.text for sign in word]) for word in self.words)

    @cached_property
    def words(self) -> list[Sequence[Sign]]:
        return _cut(self.signs, is_spaced)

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
        return 2 * sum(sign.glyph.style.bold for sign in self.signs) > len(self.signs)

    @property
    def glyphs(self) -> list[int]:
        """With the blanks beside them, which tell where the spaces are."""
        blanks = [blank for sign in self.signs for blank in (sign.blank_left, sign.blank_right) if blank]
        return [index for sign in (*self.signs, *blanks) for index in sign.indices]

    def cut(self, parts: Callable[[Sign, Sign], bool]) -> list["Phrase"]:
        pieces = _cut(self.signs, parts)
        return [Phrase.of(piece) for piece in pieces] if len(pieces) > 1 else [self]

    def joined(self, other: "Phrase") -> "Phrase":
        main = max(self, other, key=lambda phrase: len(phrase.signs))
        return Phrase([*self.signs, *other.signs], self.x0, other.x1, main.y, main.size)


Line = list[Phrase]


def is_spaced(left: Sign, right: Sign) -> bool:
    return bool(left.blank_right or right.blank_left) or right.x0 - left.x1 > WORD_GAP * max(left.size, right.size)


def lines_of(phrases: Iterable[Phrase]) -> list[Line]:
    lines: list[Line] = []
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


def middle_of(line: Line) -> float:
    return median([phrase.middle for phrase in line])


def _cut(signs: Sequence[Sign], parts: Callable[[Sign, Sign], bool]) -> list[Sequence[Sign]]:
    cuts = [at for at, pair in enumerate(pairwise(signs), 1) if parts(*pair)]
    return [signs[start:end] for start, end in pairwise([0, *cuts, len(signs)])]
