"""One picture of a character, and one place where it is put. Lengths are points, along and down from the line."""

from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from clearcopy.pdf.drawing import FontGlyph
from clearcopy.recover.shapes.alphabet import RARITY
from clearcopy.recover.shapes.features import Vectors
from clearcopy.recover.shapes.references import PLACE_TOLERANCE, SIZED_BY_SHAPE, Candidates, Fellows

# Squared distance for each nat that a character is rare: an i that stands low is a subscript, not an upturned ?.
RARITY_WEIGHT = 0.4


@dataclass(eq=False)
class Face:
    """Bitmaps of one design and size. Together they stand for a font of their own."""

    size: float  # 0 until it is settled
    members: list["Bitmap"] = field(default_factory=list)
    is_mixed: bool = False  # it takes in the strays of its size, so it may hold a character twice
    lower_case_of: float = 0.0  # for small capitals, the size of the text that they stand in

    @property
    def letters(self) -> set[str]:
        return {bitmap.guess for bitmap in self.members if bitmap.tells_size}

    @property
    def likely_size(self) -> float:
        return self.size or median(bitmap.own_size for bitmap in self.members)

    def take(self, bitmap: "Bitmap") -> None:
        bitmap.face = self
        self.members.append(bitmap)


@dataclass(eq=False)
class Bitmap:
    font_glyph: FontGlyph  # the first that drew it
    width: float
    height: float
    candidates: Candidates
    stated_depth: float | None  # None in a font that has no baseline
    face: Face | None = None
    depth: float = 0.0  # of its foot below the baseline

    @property
    def guess(self) -> str:
        return self.candidates.texts[0]

    @property
    def distance(self) -> float:
        return float(self.candidates.distances[0])

    @property
    def is_familiar(self) -> bool:
        return self.distance < Fellows.NEAR

    @cached_property
    def tells_size(self) -> bool:
        return self.is_familiar and self.guess in SIZED_BY_SHAPE

    @cached_property
    def own_size(self) -> float:
        """If it is what it looks like most."""
        alike = self.candidates.places[:5][[text == self.guess for text in self.candidates.texts[:5]]]
        return self.height / max(float(np.median(alike[:, 0] - alike[:, 1])), 0.02)

    @cached_property
    def _costs(self) -> Vectors:
        rarities = [RARITY_WEIGHT * RARITY[text] for text in self.candidates.texts]
        return np.asarray(self.candidates.distances + rarities, np.float32)

    def misfit(self, size: float, depth: float) -> float:
        """The squared distance to the reference that suits it best, were it of this size and at this depth."""
        place = np.array([self.height - depth, -depth, self.width], np.float32) / size
        apart = (self.candidates.places - place) / PLACE_TOLERANCE
        return float((self._costs + (apart**2).sum(axis=1)).min())

    def own_depth(self, size: float) -> float:
        """Where it stands on a baseline of its own, were it of this size."""
        if self.stated_depth is not None:
            return self.stated_depth
        tops, feet, _ = self.candidates.places.T
        apart = (tops - feet - self.height / size) / PLACE_TOLERANCE[0]
        return -size * float(feet[(self._costs + apart**2).argmin()])


class Impression(NamedTuple):
    bitmap: Bitmap
    left: float
    foot: float

    @property
    def baseline(self) -> float:
        return self.foot - self.bitmap.depth

    def gap_to(self, other: "Impression") -> float:
        return max(other.left - self.left - self.bitmap.width, self.left - other.left - other.bitmap.width)
