"""Gathers atoms into rows: what stands on one baseline, with its scripts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from typing import NamedTuple

from clearcopy.layout.maths.atoms import AXIS, SCRIPT_SIZE, Atom, Role, buckets_of

# Ems by which two atoms must overlap in height. The ink of two lines may touch.
OVERLAP = 0.1
# Ems. How far a script's baseline may be above and below that of a small letter.
HIGHEST_SCRIPT, LOWEST_SCRIPT = 0.62, 0.42
# Atoms to the left that are looked at. More cannot be within reach and the only link to a row.
LOOK_BACK = 10
# Ems off the baseline for an atom of the row's size, as LibreOffice sets a formula, and for a smaller one.
ON_BASELINE, SMALL_ON_BASELINE = 0.27, 0.075
# Points. Scripts of smaller type may be no smaller than it, as in a fraction within an exponent.
SMALLEST_TEXT = 7.3
# Ems from such type to its script.
SCRIPT_GAP = 0.2
# Ems off the axis, and the share of its height that a tall atom may be off on top of that.
ON_AXIS, TALL_SLACK = 0.19, 0.17

left_edge = attrgetter("x0")


class MainLine(NamedTuple):
    y: float
    size: float

    def holds(self, atom: Atom) -> bool:
        if not atom.floats:
            may_be_script = atom.size < SCRIPT_SIZE * self.size or self.size < SMALLEST_TEXT
            return abs(atom.y - self.y) < (SMALL_ON_BASELINE if may_be_script else ON_BASELINE) * self.size
        height = atom.ink.height / self.size
        is_small = height < 0.8 and atom.size < SCRIPT_SIZE * self.size
        slack = ON_AXIS / 2 if is_small else ON_AXIS + TALL_SLACK * max(height - 1, 0) * (atom.text != "")
        return abs(atom.axis - (self.y - AXIS * self.size)) < slack * self.size


def main_line(atoms: Sequence[Atom]) -> MainLine:
    """The atoms are one row's, from left to right."""
    first, standing = atoms[0], [atom for atom in atoms if not atom.floats]
    if standing:
        largest = max([atom.size for atom in standing])
        main = next(atom for atom in standing if atom.size > SCRIPT_SIZE * largest)
        line = MainLine(main.y, main.size)
        floating = next((atom for atom in atoms if atom.floats), None)
        if not floating or floating.x0 > main.x0 or floating.size < SCRIPT_SIZE * main.size or line.holds(floating):
            return line
        first = floating
    return MainLine(first.y, first.size)


@dataclass(slots=True, eq=False)
class _Row:
    atoms: list[Atom]
    main: Atom | None  # the largest that stands on a baseline

    def takes(self, other: "_Row") -> bool:
        """Two lines of text stay two, even where their scripts touch."""
        if not self.main or not other.main or self.main.size < SCRIPT_SIZE * other.main.size:
            return True
        return (
            other.main.size < SCRIPT_SIZE * self.main.size
            or abs(self.main.y - other.main.y) < HIGHEST_SCRIPT * self.main.size
        )


def rows_of(atoms: Iterable[Atom], reach: float = math.inf) -> list[list[Atom]]:
    """Each from left to right. A gap wider than `reach` ems ends a row."""
    row_of: dict[Atom, _Row] = {}
    recent: dict[int, list[tuple[Atom, float, float]]] = defaultdict(list)
    for atom in sorted(atoms, key=left_edge):
        top, bottom, size = atom.top, atom.bottom, atom.size
        row = row_of[atom] = _Row([atom], None if atom.floats else atom)
        links = []
        for bucket in buckets_of(min(top, atom.y - HIGHEST_SCRIPT * size), bottom):
            for other, its_top, its_bottom in recent[bucket][-LOOK_BACK:]:
                if (gap := atom.x0 - other.x1) <= reach * size or gap <= reach * other.size:
                    overlap = min(bottom, its_bottom) - max(top, its_top)
                    if overlap > OVERLAP * min(size, other.size) or _is_script(atom, other):
                        links.append((abs(atom.y - other.y) + max(gap, 0), other))
            recent[bucket].append((atom, top, bottom))
        for _, other in sorted(links, key=itemgetter(0)):
            if (host := row_of[other]) is not row and (host.takes(row) or _is_nested(atom, other)):
                host.atoms += row.atoms
                if row.main and (not host.main or host.main.size < row.main.size):
                    host.main = row.main
                row_of.update(dict.fromkeys(row.atoms, host))
                row = host
    return [sorted(row.atoms, key=left_edge) for row in dict.fromkeys(row_of.values())]


def _is_script(atom: Atom, other: Atom) -> bool:
    small, large = (atom, other) if atom.size < other.size else (other, atom)
    is_smaller = small.size < SCRIPT_SIZE * large.size and large.role is not Role.STRUCTURE
    is_smallest = large.size < SMALLEST_TEXT and abs(atom.x0 - other.x1) < SCRIPT_GAP * large.size
    if is_smallest and abs(atom.y - other.y) < HIGHEST_SCRIPT * large.size:
        return True
    return is_smaller and -LOWEST_SCRIPT < (large.y - small.y) / large.size < HIGHEST_SCRIPT


def _is_nested(atom: Atom, other: Atom) -> bool:
    """The two scripts of a tall bracket are far apart, and each may be all that their row has on a baseline."""
    return other.floats and atom.size < SCRIPT_SIZE * other.size and other.top < atom.y < other.bottom + atom.size
