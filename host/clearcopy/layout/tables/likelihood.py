"""What the detector saw."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.tables.phrases import Phrase
from clearcopy.model.geometry import Box

# The probability from which a place is in a table, with no other evidence.
LIKELY = 0.4


@dataclass(frozen=True)
class Likelihood:
    """The probability of a table at each place of `box`."""

    values: NDArray[np.float32]
    box: Box

    def of(self, phrases: list[Phrase]) -> float:
        return float(np.mean([self._within(phrase.box) for phrase in phrases]))

    def patches(self) -> Iterator[Box]:
        across, down = self._scale
        for left, top, right, bottom in _islands(self.values > LIKELY, 0, 0):
            x, y = self.box.x0, self.box.y0
            yield Box(x + left / across, y + top / down, x + right / across, y + bottom / down)

    @property
    def _scale(self) -> tuple[float, float]:
        return self.values.shape[1] / self.box.width, self.values.shape[0] / self.box.height

    def _within(self, box: Box) -> float:
        across, down = self._scale
        left, right = (max(int((x - self.box.x0) * across), 0) for x in (box.x0, box.x1))
        top, bottom = (max(int((y - self.box.y0) * down), 0) for y in (box.y0, box.y1))
        values = self.values[top : bottom + 1, left : right + 1]
        return float(values.mean()) if values.size else 0.0


def _islands(mask: NDArray[np.bool_], left: int, top: int) -> Iterator[tuple[int, int, int, int]]:
    """Cuts at empty rows and columns until there are none."""
    rows, cols = (_stretches(np.asarray(mask.any(axis))) for axis in (1, 0))
    for y0, y1 in rows:
        for x0, x1 in cols:
            if len(rows) == len(cols) == 1:
                yield left + x0, top + y0, left + x1, top + y1
            else:
                yield from _islands(mask[y0:y1, x0:x1], left + x0, top + y0)


def _stretches(flags: NDArray[np.bool_]) -> list[list[int]]:
    stretches: list[list[int]] = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()
    return stretches
