"""A first sketch of where a table's lines have text and where they are white."""

import numpy as np

from clearcopy.layout.tables.cells.judges import ABSENT, Clues, Floats, Ints
from clearcopy.layout.tables.cells.typeset import Typeset

STEPS_IN_EM = 12
# A page that is one very long line has no more steps than this.
MOST_STEPS = 4000
# Of the lines. Fewer cross a channel between two columns.
CROSSED = 0.3


class White:
    def __init__(self, x0: Floats, x1: Floats, line: Ints, typeset: Typeset) -> None:
        self._origin, self._em = typeset.box.x0, typeset.em
        self._step = max(self._em / STEPS_IN_EM, typeset.box.width / MOST_STEPS)
        self._width = int(typeset.box.width / self._step) + 2
        changes = np.zeros((line[-1] + 1, self._width), np.int16)
        np.add.at(changes, (line, self._steps(x0)), 1)
        np.add.at(changes, (line, self._steps(x1)), -1)
        self._ink = changes.cumsum(axis=1) > 0
        before, after = np.logical_or.accumulate(self._ink, 1), np.logical_or.accumulate(self._ink[:, ::-1], 1)
        self._parted = before & after[:, ::-1] & ~self._ink
        self._cover = self._ink.sum(axis=0)
        self._starts, self._ends = self._columns(x0, x1)
        self.columns = len(self._starts)

    def at_gaps(self, x0: Floats, x1: Floats, line: Ints) -> Clues:
        """What the other lines have at the whitest place of each gap."""
        starts, stops = self._steps(x0), self._steps(x1)
        at = np.array([a + self._cover[a : max(b, a + 1)].argmin() for a, b in zip(starts, stops, strict=True)])
        lines = len(self._ink)
        changes = np.r_[0, np.flatnonzero(np.diff(self._cover)) + 1, self._width]
        after = np.searchsorted(changes, at, "right")
        gutters = (self._starts[1:] - self._ends[:-1]) / self._em
        found = {
            "channel": (changes[after] - changes[after - 1]) * self._step / self._em,
            "in gutters": (x1 - x0) / self._em / max(np.median(gutters), 0.05) if len(gutters) else ABSENT,
            "in narrowest gutters": (x1 - x0) / self._em / max(gutters.min(), 0.05) if len(gutters) else ABSENT,
            "columns": self.columns,
        }
        for name, flags in (("ink", self._ink), ("gap", self._parted)):
            sums, own = flags.cumsum(axis=0), flags[line, at]
            above, below = sums[line, at] - own, sums[-1, at] - sums[line, at]
            found[f"{name} in lines"] = above + below
            found[f"{name} share"] = (above + below) / max(lines - 1, 1)
            found[f"{name} above"] = np.where(line, above / np.maximum(line, 1), ABSENT)
            found[f"{name} below"] = np.where(line < lines - 1, below / np.maximum(lines - 1 - line, 1), ABSENT)
            found[f"{name} at top"] = np.where(
                line > 1, flags[:2, at].sum(axis=0) + flags[0, at], np.where(line, 3 * flags[0, at], ABSENT)
            )
            for by in (-1, 1, 2):
                found[f"{name} {by} down"] = np.pad(flags, ((2, 2), (0, 0)))[line + 2 + by, at]
        return found

    def in_columns(self, x0: Floats, x1: Floats) -> Clues:
        """How text lies in the columns that it reaches into."""
        first = np.minimum(np.searchsorted(self._ends, x0), self.columns - 1)
        last = np.maximum(np.searchsorted(self._starts, x1) - 1, 0)
        before, after = (x0 - self._starts[first]) / self._em, (self._ends[last] - x1) / self._em
        return {
            "columns": last + 1 - first,
            "first": first,
            "before": before,
            "after": after,
            "off centre": abs(before - after) / 2,
        }

    def _columns(self, x0: Floats, x1: Floats) -> tuple[Floats, Floats]:
        """The extents of the text between the channels that far more lines leave white than cross."""
        is_open = (self._cover <= CROSSED * len(self._ink)) & (self._parted.sum(axis=0) > 2 * self._cover)
        stretches = np.flatnonzero(np.diff(is_open, prepend=False, append=False)).reshape(-1, 2)
        cuts = [start + self._cover[start:stop].argmin() for start, stop in stretches]
        first, last = np.searchsorted(cuts, self._steps(x0)), np.searchsorted(cuts, self._steps(x1))
        own = [is_in for col in range(len(cuts) + 1) if (is_in := (first == col) & (last == col)).any()] or [first >= 0]
        return np.array([x0[is_in].min() for is_in in own]), np.array([x1[is_in].max() for is_in in own])

    def _steps(self, xs: Floats) -> Ints:
        steps: Ints = np.clip(np.rint((xs - self._origin) / self._step), 0, self._width - 1).astype(int)
        return steps
