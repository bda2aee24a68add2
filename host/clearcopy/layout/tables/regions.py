"""Which phrases make up each table: the detector says roughly where, and rules and alignment say exactly."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.tables.edges import with_exact_edges
from clearcopy.layout.tables.growth import grown, with_rows_outside
from clearcopy.layout.tables.hints import is_gridded
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.rules import Rules, levels, stacked
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model import Box

# The detector's probability from which a place is in a table: with no other evidence, and inside a lattice of rules.
LIKELY, LIKELY_IF_RULED = 0.4, 0.2
# A lattice with text in this share of its cells is a table whatever the detector says. A chart's grid is emptier.
WELL_FILLED = 0.6
# A lattice that holds this share of a patch's phrases is the table, and the rest is its caption and notes.
MOST = 0.7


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


def find_regions(sheet: Sheet, likelihood: Likelihood) -> list[list[Phrase]]:
    ruled = [
        phrases
        for lattice in stacked(sheet.lattices, sheet.em)
        if (phrases := _ruled_table(sheet, lattice, likelihood))
    ]
    unruled = set(sheet.phrases).difference(*ruled)
    likely = [phrase for phrase in sheet.phrases if ruled and phrase in unruled and likelihood.of([phrase]) > LIKELY]
    ruled = [with_rows_outside(sheet, phrases, likely) for phrases in ruled]
    loose: list[list[Phrase]] = []
    for patch in likelihood.patches():
        phrases = _phrases_in(sheet, patch.grown(sheet.em / 4))
        inside = [table for table in ruled if 2 * len(set(phrases).intersection(table)) > len(table)]
        if phrases and not _is_all_ruled(phrases, ruled):
            ruled = [table for table in ruled if table not in inside]
            found = set(grown(sheet, phrases + [phrase for table in inside for phrase in table]))
            touching = [table for table in loose if not found.isdisjoint(table)]
            found.update(*touching)
            loose = [table for table in loose if table not in touching]
            loose.append([phrase for phrase in sheet.phrases if phrase in found])
    tables = [part for phrases in sorted(ruled, key=len) for part in with_exact_edges(sheet, phrases, framed=True)]
    tables += [
        part
        for phrases in sorted(loose, key=len, reverse=True)
        for part in with_exact_edges(sheet, phrases, framed=False)
    ]
    return list(_apart(tables))


def _phrases_in(sheet: Sheet, box: Box) -> list[Phrase]:
    return [phrase for phrase in sheet.phrases if box.holds(phrase.box.centre)]


def _ruled_table(sheet: Sheet, lattice: Rules, likelihood: Likelihood) -> list[Phrase]:
    phrases = _phrases_in(sheet, lattice.box)
    if len(phrases) < 4 or not is_gridded(lattice, sheet.em):
        return []
    return phrases if likelihood.of(phrases) > LIKELY_IF_RULED or _is_well_filled(lattice, phrases, sheet.em) else []


def _is_well_filled(lattice: Rules, phrases: list[Phrase], em: float) -> bool:
    inner = lattice.within(box_of(phrases).grown(-em / 4))
    ys, xs = ([level[0].at for level in levels(rules, em)] for rules in inner)
    filled = {(np.searchsorted(ys, phrase.middle), np.searchsorted(xs, phrase.centre)) for phrase in phrases}
    return len(ys) > 1 and len(xs) > 0 and len(filled) >= WELL_FILLED * (len(ys) + 1) * (len(xs) + 1)


def _is_all_ruled(phrases: list[Phrase], ruled: list[list[Phrase]]) -> bool:
    """Not so where the rules leave out a column, such as that of the rows' labels."""
    outside = set(phrases).difference(*ruled)
    for table in ruled:
        box = box_of(table)
        beside = [phrase for phrase in outside if box.y0 < phrase.middle < box.y1]
        if not set(table).isdisjoint(phrases) and 2 * len(beside) > len({round(phrase.y) for phrase in table}):
            return False
    return len(outside) <= (1 - MOST) * len(phrases)


def _apart(tables: list[list[Phrase]]) -> Iterator[list[Phrase]]:
    """Of tables that overlap, the first stands."""
    taken: set[Phrase] = set()
    for phrases in tables:
        free = [phrase for phrase in phrases if phrase not in taken]
        if len(free) > MOST * len(phrases):
            taken.update(free)
            yield free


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
