"""The things that a formula is built from: glyphs, words, and the structures that were made of others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from clearcopy.model.geometry import Box
from clearcopy.model.maths import Node

# Ems above the baseline: the line on which fraction bars and minus signs lie, and the top of a small letter.
AXIS, X_HEIGHT = 0.25, 0.45
# A script's size is at most this share of its base's.
SCRIPT_SIZE = 0.88
# Italic or bold letters. More are a word, and no product of variables.
LONGEST_PRODUCT = 3
# Points. About a line.
BUCKET = 12


class Role(Enum):
    WORD = auto()  # upright letters
    EMPHASIS = auto()  # italic or bold letters of a text font, which may be variables or words
    VARIABLE = auto()
    DIGIT = auto()
    SIGN = auto()  # also brackets and punctuation
    STRUCTURE = auto()


@dataclass(slots=True, eq=False)
class Atom:
    node: Node
    text: str  # of a glyph or a word, also when it has gained an accent or limits
    role: Role
    x0: float  # the room that it takes up on its line
    x1: float
    y: float  # its baseline
    size: float
    ink: Box
    font: int = -1
    is_maths: bool = False  # its font, its character or its structure is found only in formulas
    floats: bool = False  # it is centred on the axis, so its own baseline and size tell little
    letters: Sequence["Atom"] = ()  # of an italic or bold word, which may turn out to be a product

    @property
    def top(self) -> float:
        """With `bottom`, its ink and at least the band of the small letters."""
        return self.ink.y0 if self.floats else min(self.ink.y0, self.y - X_HEIGHT * self.size)

    @property
    def bottom(self) -> float:
        return self.ink.y1 if self.floats else max(self.ink.y1, self.y)

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def axis(self) -> float:
        return self.y - AXIS * self.size


def extent(atoms: Iterable[Atom]) -> Box:
    return Box.around(Box(atom.x0, atom.top, atom.x1, atom.bottom) for atom in atoms)


def widest_gap(row: Sequence[Atom]) -> float:
    widest, reached = 0.0, row[0].x1
    for atom in row:
        widest, reached = max(widest, atom.x0 - reached), max(reached, atom.x1)
    return widest


def structure(node: Node, box: Box, y: float, size: float, floats: bool = False) -> Atom:
    return Atom(node, "", Role.STRUCTURE, box.x0, box.x1, y, size, box, is_maths=True, floats=floats)


class Pool:
    """A page's atoms and its unused level rules, found by their places."""

    def __init__(self, atoms: Iterable[Atom], bars: Iterable[Box]) -> None:
        self.atoms: dict[Atom, None] = {}
        self.bars = dict.fromkeys(bars)
        self._buckets: dict[int, list[Atom]] = defaultdict(list)
        for atom in atoms:
            self.add(atom)

    def add(self, atom: Atom) -> Atom:
        self.atoms[atom] = None
        for bucket in buckets_of(atom.top, atom.bottom):
            self._buckets[bucket].append(atom)
        return atom

    def replace(self, old: Iterable[Atom], *new: Atom) -> None:
        for atom in old:
            self.atoms.pop(atom, None)
        for atom in new:
            self.add(atom)

    def split(self, word: Atom) -> Sequence[Atom]:
        self.replace([word], *word.letters)
        return word.letters

    def touching(self, box: Box) -> list[Atom]:
        x0, y0, x1, y1 = box
        near = {
            atom: None
            for bucket in buckets_of(y0, y1)
            for atom in self._buckets.get(bucket, ())
            if (atom.x1 >= x0 or atom.ink.x1 >= x0) and (atom.x0 <= x1 or atom.ink.x0 <= x1)
        }
        return [atom for atom in near if atom in self.atoms and atom.bottom >= y0 and atom.top <= y1]

    def within(self, box: Box) -> list[Atom]:
        """Those whose middle is in the box."""
        return [atom for atom in self.touching(box) if box.holds(atom.ink.centre)]

    def bars_in(self, box: Box) -> list[Box]:
        return [
            bar for bar in self.bars if box.y0 <= bar.y1 and bar.y0 <= box.y1 and box.x0 < bar.x1 and bar.x0 < box.x1
        ]


def buckets_of(top: float, bottom: float) -> Sequence[int]:
    return range(int(top // BUCKET), int(bottom // BUCKET) + 1)
