"""The gutters between a page's columns of prose, which no formula crosses."""

from collections import defaultdict
from collections.abc import Sequence

from clearcopy.layout.maths.atoms import Atom, Role
from clearcopy.model.geometry import Box

# Ems: the widest space within a stretch of prose, its least length, and the widest gutter.
WORD_SPACE, SHORTEST_PROSE, WIDEST_GUTTER = 0.85, 7, 6
# Ems above and below the lines that show a gutter, for which it holds. Displays may fill most of a column.
REACH = 25
FEWEST_LINES = 3


class Gutters:
    def __init__(self, painted: Sequence[Atom], size: float) -> None:
        self._size = size
        stretches = _stretches(painted)
        prose = [box for box in stretches if box.width > SHORTEST_PROSE * size]
        by_start: dict[int, list[Box]] = defaultdict(list)
        for box in prose:
            by_start[round(box.x0 / 2)].append(box)
        self._gutters: list[
            tuple[float, list[float], list[float]]
        ] = []  # with the lines that show it, and that cross it
        for key, own in list(by_start.items()):
            lines = own + by_start.get(key + 1, [])
            x = min(box.x0 for box in lines)
            ends = [box for box in prose if 0.5 * size < x - box.x1 < WIDEST_GUTTER * size]
            if len(lines) >= FEWEST_LINES and len(ends) >= FEWEST_LINES - 1:
                edge = x - 0.3 * size
                crossing = [box.y0 for box in stretches if box.x0 < edge < box.x1 and box.width > 3 * size]
                self._gutters.append((edge, [box.y0 for box in lines + ends], crossing))

    def part(self, start: float, end: float, y: float) -> bool:
        """Whether one lies between these two places of a line."""
        for x, showing, crossing in self._gutters:
            if start <= x <= end:
                nearest = min(abs(y - other) for other in showing)
                if nearest < REACH * self._size and all(abs(y - other) > nearest for other in crossing):
                    return True
        return False


def _stretches(painted: Sequence[Atom]) -> list[Box]:
    """What is painted in one go along a baseline, and has words. Each box has no height."""
    stretches: list[list[float]] = []
    for atom in painted:
        last = stretches[-1] if stretches else None
        if last and abs(atom.y - last[1]) < 0.6 * atom.size and -atom.size < atom.x0 - last[2] < WORD_SPACE * atom.size:
            last[2] = max(last[2], atom.x1)
        else:
            stretches.append([atom.x0, atom.y, atom.x1, 0])
        stretches[-1][3] += atom.role in (Role.WORD, Role.EMPHASIS) and len(atom.text) > 2
    return [Box(x0, y, x1, y) for x0, y, x1, words in stretches if words > 1]
