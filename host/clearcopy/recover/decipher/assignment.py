"""Gives each glyph of a font an entry of the alphabet, at a price for two glyphs that share one."""

from collections.abc import Sequence

import numpy as np

from clearcopy.recover.shapes.features import Vectors

MOST_SWEEPS = 3


class Assignment:
    """Starts from each row's cheapest column, then moves and swaps for as long as that pays."""

    def __init__(self, costs: Vectors, glyph_ids: Sequence[int], sharing: float) -> None:
        self._costs, self._glyph_ids, self._sharing = costs, np.array(glyph_ids), sharing
        self.choices = costs.argmin(axis=1)
        for _ in range(MOST_SWEEPS):
            if not sum(self._improve(row) for row in reversed(range(len(costs)))):
                break

    def changes(self, row: int) -> Vectors:
        """How the total cost changes if this row takes each column, sharing it or swapping with its holder."""
        costs, own = self._costs, self.choices[row]
        others = np.flatnonzero(self._glyph_ids != self._glyph_ids[row])
        held = self.choices[others]
        relief = self._sharing * (own in held)
        changes: Vectors = costs[row] - costs[row, own] - relief
        changes[held] += np.minimum(costs[others, own] - costs[others, held] + relief, self._sharing)
        changes[own] = 0
        return changes

    def _improve(self, row: int) -> bool:
        changes = self.changes(row)
        wanted, own = changes.argmin(), self.choices[row]
        if changes[wanted] > -1e-3:
            return False
        relief = self._sharing * ((self.choices == own).sum() > 1)
        for holder in np.flatnonzero(self.choices == wanted)[-1:]:
            if self._costs[holder, own] - self._costs[holder, wanted] + relief < self._sharing:
                self.choices[holder] = own
        self.choices[row] = wanted
        return True
