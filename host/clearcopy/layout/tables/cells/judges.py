"""The trained judges: a forest of small decision trees for each question. `python -m training.tables` builds them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clearcopy.layout.tables.phrases import Phrase
from clearcopy.runtime.model_files import load_model

FORESTS = Path(__file__).with_name("judges.npz")
# Goes up when a measure comes to mean something else, which makes older trees meaningless.
FORMAT_VERSION = 1
DEPTH = 7
# Stands for a measure that can't be taken, such as the distance to a line that isn't there.
ABSENT = -99.0

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Booleans = NDArray[np.bool_]
# By name, a value for each case, or one for them all.
Clues = Mapping[str, ArrayLike]


class Question(StrEnum):
    GAP = auto()  # Are these two words of a line in different cells?
    WRAP = auto()  # Is this phrase in one cell with the one above it?
    ROW = auto()  # Does this line start a row?
    HEADER = auto()  # Is this line in the header?
    ACROSS = auto()  # Does this cell span just these columns?
    DOWN = auto()  # Does this cell span just these rows?


class Cases(Protocol):
    """What is asked about. The judges look only at the measures, and training also at the phrases."""

    def __len__(self) -> int: ...


class Judge(Protocol):
    def __call__(self, question: Question, cases: Cases, measures: Clues) -> Floats:
        """For each case, the probability of a yes."""


Pairs = Sequence[tuple[Phrase, Phrase]]


class Forest(NamedTuple):
    """The nodes of all its trees. A node's children stand side by side, and a leaf leads to itself."""

    names: NDArray[np.str_]  # of the measures
    roots: Ints
    measure: Ints
    threshold: Floats
    child: Ints  # for a measure that is not above the threshold
    score: Floats

    def odds(self, rows: NDArray[np.float32]) -> Floats:
        nodes = np.tile(self.roots, (len(rows), 1))
        starts = np.arange(len(rows), dtype=np.int32)[:, np.newaxis] * np.int32(rows.shape[1])
        for _ in range(DEPTH):
            nodes = self.child.take(nodes) + (rows.take(starts + self.measure.take(nodes)) > self.threshold.take(nodes))
        odds: Floats = 1 / (1 + np.exp(-self.score.take(nodes).sum(axis=1, dtype=np.float64)))
        return odds


def trained_judge(question: Question, cases: Cases, measures: Clues) -> Floats:
    forest = _forests()[question]
    return forest.odds(as_rows(measures, forest.names.tolist(), len(cases)))


def as_rows(measures: Clues, names: Sequence[str], count: int) -> NDArray[np.float32]:
    rows = np.empty((count, len(names)), np.float32)
    for at, name in enumerate(names):
        rows[:, at] = measures[name]
    return rows


def named(prefix: str, measures: Clues) -> dict[str, ArrayLike]:
    return {f"{prefix} {name}": values for name, values in measures.items()}


def sureness(odds: Floats) -> float:
    """The probability that the likelier answer is right every time."""
    return float(np.maximum(odds, 1 - odds).prod())


@cache
def _forests() -> dict[Question, Forest]:
    arrays = load_model(FORESTS, FORMAT_VERSION)
    return {question: Forest(*(arrays[f"{question} {part}"] for part in Forest._fields)) for question in Question}
