"""Compares glyphs with the reference shapes, which `python -m training.reference_shapes` builds from open fonts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.pdf.drawing import EM_PIXELS, Ink
from clearcopy.recover.shapes.alphabet import ALPHABET, INDEX, TWINS
from clearcopy.recover.shapes.features import Vectors, describe
from clearcopy.runtime.model_files import load_model

FILE = Path(__file__).with_name("references.npz")
# Goes up when the features or the stored arrays change, which makes an older file meaningless.
FORMAT_VERSION = 1
# Ems. Every reference face is scaled so that its capitals are this tall.
CAPITAL_HEIGHT = 0.7
# Steps to a unit of distance, and to an em, in the stored bytes.
STEPS, STEPS_TO_THE_EM = 24, 100
# Ems by which a glyph's top, bottom and width may be off for one unit of distance.
PLACE_TOLERANCE = np.array([0.075, 0.075, 0.2], np.float32)
# How much a face's misfit on the font's other glyphs counts against its match for this one.
FACE_WEIGHT = 0.5
# Small capitals are rare, and look like Cyrillic lower case.
SMALL_CAPITAL_DISTANCE = 0.35
# Squared distance beyond the nearest, and the most rows: enough for each of a dot's or a dash's many meanings.
CANDIDATES_WITHIN, MOST_CANDIDATES = 1.2, 300


class Likeness(NamedTuple):
    """A glyph's squared distance to each entry of the alphabet. About 1 lies between two fonts' same letter."""

    shape: Vectors  # by the ink alone
    placed: Vectors  # also by its size and height above the baseline
    bearings: tuple[float, float]  # ems of paper to the left and right of the reference that is most like it
    distance: float  # the least of `shape`


class Candidates(NamedTuple):
    """The references that are nearest to some ink, whatever its size, the nearest first."""

    distances: Vectors
    places: Vectors
    texts: list[str]


@dataclass(frozen=True)
class References:
    mean: Vectors
    projection: Vectors
    vectors: Vectors  # sorted by `entries`
    places: Vectors
    bearings: Vectors
    entries: NDArray[np.int16]
    faces: NDArray[np.int16]
    small_capitals: NDArray[np.bool_]

    def embed(self, inks: Sequence[Ink]) -> Vectors:
        return (describe(inks) - self.mean) @ self.projection

    def compare(self, inks: Sequence[Ink], fellows: "Fellows") -> list[Likeness]:
        """The inks are of one font, and `fellows` is what its glyphs so far have shown of it."""
        starts = np.searchsorted(self.entries, np.arange(len(ALPHABET), dtype=np.int16))
        distances = squared_distances(self.embed(inks), self.vectors, self._norms)
        places = np.array([place_of(ink) for ink in inks], np.float32)
        fellows.learn(self, distances, places)
        shapes = _twinned(np.minimum.reduceat(distances, starts, axis=1))
        scaled, columns = fellows.rescaled(places) / PLACE_TOLERANCE, self._place_columns.copy()
        columns[-1] += (FACE_WEIGHT * fellows.misfits()).take(self.faces)
        distances += np.column_stack([-2 * scaled, _norms_of(scaled), np.ones(len(inks), np.float32)]) @ columns
        placed = _twinned(np.minimum.reduceat(distances, starts, axis=1))
        bearings = self.bearings[distances.argmin(axis=1)].tolist()
        return [
            Likeness(*each)
            for each in zip(shapes, placed, map(tuple, bearings), shapes.min(axis=1).tolist(), strict=True)
        ]

    def candidates(self, inks: Sequence[Ink]) -> list[Candidates]:
        found = []
        for distances in squared_distances(self.embed(inks), self.vectors, self._norms_at_full_size):
            rows = np.flatnonzero(distances < distances.min() + CANDIDATES_WITHIN)
            rows = rows[distances[rows].argsort()[:MOST_CANDIDATES]]
            found.append(Candidates(distances[rows], self.places[rows], [ALPHABET[e] for e in self.entries[rows]]))
        return found

    @cached_property
    def _norms(self) -> Vectors:
        return _norms_of(self.vectors)

    @cached_property
    def _norms_at_full_size(self) -> Vectors:
        """Puts out of reach the references that are another character made smaller."""
        is_resized = self.small_capitals | np.isin(self.entries, [INDEX[raised] for raised in "¹²³ªº"])
        return np.where(is_resized, np.float32(np.inf), self._norms)

    @cached_property
    def _place_columns(self) -> Vectors:
        """One product with them gives squared distances. The last row has the norms and the cost of a small capital."""
        scaled = np.asarray(self.places / PLACE_TOLERANCE, np.float32)
        costs = _norms_of(scaled) + SMALL_CAPITAL_DISTANCE * self.small_capitals
        return np.array([*scaled.T, np.ones(len(scaled)), costs], np.float32)


class Fellows:
    """What a font's glyphs tell about each other: the font's true size and baseline, and the faces that are like it."""

    # Squared distance within which a nearest shape is believed, and beyond which all misfits are alike.
    NEAR, FAR = 1.5, 2.0
    # Glyphs. Fewer would let one wrong match, such as a c for a C, set the scale.
    QUORUM = 8

    def __init__(self, is_sized: bool = False) -> None:
        """`is_sized`: its size and baseline are known already."""
        self._is_sized = is_sized
        self._scales: list[float] = []
        self._drops: list[float] = []
        self._misfit = np.zeros(1, np.float32)
        self._count = 0

    def learn(self, references: References, distances: Vectors, places: Vectors) -> None:
        nearest = distances.argmin(axis=1)
        best = distances[np.arange(len(nearest)), nearest]
        for (top, bottom, _), row, distance in zip(places, nearest, best, strict=True):
            their_top, their_bottom, _ = references.places[row]
            if distance < self.NEAR and ALPHABET[references.entries[row]] in SIZED_BY_SHAPE:
                self._scales.append((their_top - their_bottom) / (top - bottom))
                self._drops.append(their_bottom - bottom * self._scales[-1])
        misfit = np.zeros(references.faces.max() + 1, np.float32)
        for row in compress(distances, best < self.NEAR):
            near = np.flatnonzero(row < self.FAR)
            of_face = np.full_like(misfit, self.FAR)
            np.minimum.at(of_face, references.faces[near], row[near])
            misfit += of_face
            self._count += 1
        self._misfit = self._misfit + misfit

    def rescaled(self, places: Vectors) -> Vectors:
        if self._is_sized:
            return places
        prior = [1.03] * 2  # most faces' capitals are a little under CAPITAL_HEIGHT
        scale = np.median(self._scales + prior * (len(self._scales) < self.QUORUM))
        drop = np.median([*self._drops, 0.0, 0.0])
        return np.asarray(places * scale + (drop, drop, 0), np.float32)

    def misfits(self) -> Vectors:
        return np.asarray((self._misfit - self._misfit.min()) / max(self._count, self.QUORUM), np.float32)


# Characters whose shape alone tells how tall they are: none has a larger or smaller double.
SIZED_BY_SHAPE = frozenset("abdefghknrtADEFGLNQR45789αβδεηλσωабёйДאבגדהחטכלמסעפצקשת")


def place_of(ink: Ink) -> tuple[float, float, float]:
    """Its top and bottom above the baseline, and its width, in ems."""
    height, width = ink.pixels.shape
    return ink.top / EM_PIXELS, (ink.top - height) / EM_PIXELS, width / EM_PIXELS


def squared_distances(these: Vectors, those: Vectors, their_norms: Vectors | None = None) -> Vectors:
    distances: Vectors = (-2 * these) @ those.T
    distances += _norms_of(those) if their_norms is None else their_norms
    distances += _norms_of(these)[:, None]
    return distances


def _norms_of(vectors: Vectors) -> Vectors:
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors), np.float32)


def _twinned(distances: Vectors) -> Vectors:
    for group in TWINS.split():
        columns = [INDEX[twin] for twin in group]
        distances[:, columns] = distances[:, columns].min(axis=1, keepdims=True)
    return np.maximum(distances, 0)


@cache
def references() -> References:
    stored = load_model(FILE, FORMAT_VERSION)
    assert "\n".join(ALPHABET) == str(stored["alphabet"]), "the alphabet changed: build the references again"
    return References(
        stored["mean"],
        stored["projection"].astype(np.float32),
        stored["vectors"] * np.float32(1 / STEPS),
        stored["places"] * np.float32(1 / STEPS_TO_THE_EM),
        stored["bearings"] * np.float32(1 / STEPS_TO_THE_EM),
        stored["entries"],
        stored["faces"],
        stored["small_capitals"],
    )
