"""What a glyph's neighbours in its words say it is: a digit among digits, Cyrillic among Cyrillic."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from clearcopy.language.scripts import script_of
from clearcopy.recover.shapes.alphabet import ALPHABET
from clearcopy.recover.shapes.features import Vectors
from clearcopy.recover.specimens import Specimen

KINDS = ("lower", "upper", "digit", "joiner", "opener", "closer", "sign", "edge")
# Nats for a row's kind to stand just before a column's. Mild for digits beside letters, as codes mix them.
FOLLOWING = (
    (0.0, 3.5, 1.8, 1.0, 3.0, 1.2, 3.0, 0.0),
    (0.2, 0.8, 1.0, 1.0, 3.0, 1.5, 2.5, 0.8),
    (1.8, 1.2, 0.0, 0.5, 3.0, 1.0, 1.8, 0.3),
    (1.2, 1.2, 0.6, 2.0, 2.5, 1.5, 2.5, 0.0),
    (0.5, 0.5, 0.7, 2.5, 2.5, 3.0, 2.0, 1.5),
    (3.0, 3.0, 3.0, 0.7, 3.0, 1.5, 2.5, 0.0),
    (2.5, 2.0, 1.0, 2.0, 2.5, 2.0, 2.0, 0.5),
    (0.0, 0.7, 0.7, 2.0, 0.7, 1.5, 1.0, 0.0),
)
# Nats for two alphabets to meet within a word.
MIXING = 5.0
# Glyphs from a glyph's words that are enough to tell their alphabet.
MOST_FELLOWS = 12


class Sort(NamedTuple):
    kind: str
    script: str = ""


EDGE = Sort("edge")


@cache
def sort_of(text: str) -> Sort:
    if script := script_of(text):
        return Sort("upper" if text[-1].isupper() else "lower", script)
    if text.isdecimal():
        return Sort("digit")
    if text in (".", ",", ":", "-", "–", "/", "'", "’"):
        return Sort("joiner")
    category = unicodedata.category(text[:1] or " ")
    if text in ("«", "»", "“", '"'):  # open in some languages and close in others
        return Sort("sign")
    if category in ("Ps", "Pi") or text in ("¿", "¡"):
        return Sort("opener")
    return Sort("closer" if category in ("Pe", "Pf") or text in ("!", "?", ";", "%") else "sign")


def meet_neighbours(word: Sequence[Specimen]) -> None:
    for left, right in pairwise([None, *word, None]):
        if left and left.is_open:
            left.after.add(right)
            if len(left.fellows) < MOST_FELLOWS:
                left.fellows.update(word)
        if right and right.is_open:
            right.before.add(left)


def context_costs(before: Iterable[Sort], after: Iterable[Sort]) -> Vectors:
    """Nats for each entry of the alphabet. A glyph's words are far from independent, so many count as their root."""
    sides = [*(_costs(sort, True) for sort in before), *(_costs(sort, False) for sort in after)]
    return sum(sides, np.zeros(len(ALPHABET), np.float32)) / np.float32(math.sqrt(max(len(sides), 2) / 2))


@cache
def _costs(neighbour: Sort, comes_first: bool) -> Vectors:
    pairs = ((neighbour, sort_of(text)) if comes_first else (sort_of(text), neighbour) for text in ALPHABET)
    return np.array([_cost(*pair) for pair in pairs], np.float32)


@cache
def _cost(first: Sort, second: Sort) -> float:
    mixed = bool(first.script and second.script and first.script != second.script)
    return FOLLOWING[KINDS.index(first.kind)][KINDS.index(second.kind)] + MIXING * mixed
