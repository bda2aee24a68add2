"""The compartments into which rules divide a form, and the order in which they are read."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.tables.rules import Rule, Rules
from clearcopy.model.geometry import Box

# Points between rules that are one, or that meet.
SAME_PLACE = 2.0
# Squares of the grid that all the rules would make. A plan or graph paper has more.
MOST_SQUARES = 4000
# More compartments are the cells of a table.
MOST_COMPARTMENTS = 200
# Two sides are read across if this share of their rules run through both.
SHARED_RULES = 0.5

Square = tuple[int, int]  # its row and column


@dataclass(eq=False)
class Compartment:
    box: Box
    chars: list[Char] = field(default_factory=list)
    is_notched: bool = False  # it doesn't fill its box


def compartments_of(lattice: Rules, chars: Iterable[Char]) -> list[Compartment]:
    """A rule that doesn't close anything off, such as a tick before the cents, parts nothing."""
    whole = lattice.box
    xs = _places([whole.x0, whole.x1, *(rule.at for rule in lattice.down)])
    ys = _places([whole.y0, whole.y1, *(rule.at for rule in lattice.across)])
    if len(xs) * len(ys) > MOST_SQUARES:
        return []
    floors, walls = _barriers(lattice.across, ys, xs), _barriers(lattice.down, xs, ys)
    owners: dict[Square, Compartment] = {}
    outside: set[Compartment] = set()
    for start in ((row, col) for row in range(len(ys) - 1) for col in range(len(xs) - 1)):
        if start in owners:
            continue
        compartment = owners[start] = Compartment(whole)
        squares = [start]
        for row, col in squares:
            for other, is_barred in (
                ((row - 1, col), (row, col) in floors),
                ((row + 1, col), (row + 1, col) in floors),
                ((row, col - 1), (col, row) in walls),
                ((row, col + 1), (col + 1, row) in walls),
            ):
                if (
                    not is_barred
                    and other not in owners
                    and 0 <= other[0] < len(ys) - 1
                    and 0 <= other[1] < len(xs) - 1
                ):
                    owners[other] = compartment
                    squares.append(other)
        rows, cols = zip(*squares, strict=True)
        compartment.box = Box(xs[min(cols)], ys[min(rows)], xs[max(cols) + 1], ys[max(rows) + 1])
        # The paper round a form with a stepped top is no part of it.
        is_open = any(row == 0 and (0, col) not in floors for row, col in squares)
        compartment.is_notched = len(squares) < len(set(rows)) * len(set(cols))
        if is_open and compartment.is_notched:
            outside.add(compartment)
    if len(set(owners.values())) > MOST_COMPARTMENTS:
        return []
    owners = {square: each for square, each in _with_enclaves_joined(owners).items() if each not in outside}
    for char in chars:
        if owner := owners.get((bisect_right(ys, char.y - char.size / 3) - 1, bisect_right(xs, char.centre) - 1)):
            owner.chars.append(char)
    return list(dict.fromkeys(owners.values()))


def _with_enclaves_joined(owners: dict[Square, Compartment]) -> dict[Square, Compartment]:
    """A few closed boxes within a section of a form are read with its lines."""
    notched = sorted(
        (each for each in dict.fromkeys(owners.values()) if each.is_notched), key=lambda each: -each.box.area
    )
    hosts = {
        each: next((o for o in notched if o.box.overlap(each.box) == each.box), each) for each in set(owners.values())
    }
    return {square: hosts[each] for square, each in owners.items()}


def _places(positions: Iterable[float]) -> list[float]:
    places: list[float] = []
    for position in sorted(positions):
        if not places or position - places[-1] > SAME_PLACE:
            places.append(position)
    return places


def _barriers(rules: Iterable[Rule], own: Sequence[float], crossing: Sequence[float]) -> set[tuple[int, int]]:
    """Each piece of the grid's lines that is drawn: the line's number, and the piece's along it."""
    return {
        (bisect_right(own, rule.at) - 1, piece)
        for rule in rules
        for piece in range(
            bisect_left(crossing, rule.start - 2 * SAME_PLACE), bisect_right(crossing, rule.end + 2 * SAME_PLACE) - 1
        )
    }


def in_reading_order(compartments: list[Compartment]) -> list[Compartment]:
    """Row by row, unless the form has halves whose rows have nothing to do with each other."""
    if len(compartments) < 2:
        return compartments
    rows, columns = _cut(compartments, 1), _cut(compartments, 0)
    for at in range(1, len(columns)):
        halves = [[each for column in part for each in column] for part in (columns[:at], columns[at:])]
        left, right = ({each.box.y0 for each in half} for half in halves)
        if len(rows) == 1 or len(left & right) < SHARED_RULES * max(len(left), len(right)):
            return in_reading_order(halves[0]) + in_reading_order(halves[1])
    if len(rows) == 1:
        return sorted(compartments, key=lambda each: (each.box.y0, each.box.x0))
    # Halves may start under a title that spans them.
    return in_reading_order(rows[0]) + in_reading_order([each for row in rows[1:] for each in row])


def _cut(compartments: list[Compartment], axis: int) -> list[list[Compartment]]:
    """At each line that no compartment crosses."""
    ordered = sorted(compartments, key=lambda each: each.box[axis])
    reached = list(accumulate((each.box[axis + 2] for each in ordered), max))
    cuts = [at for at in range(1, len(ordered)) if ordered[at].box[axis] >= reached[at - 1]]
    return [ordered[start:end] for start, end in pairwise([0, *cuts, len(ordered)])]
