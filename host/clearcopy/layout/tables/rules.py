"""Drawn lines, mended where they were drawn in pieces, and the lattices that they form."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from clearcopy.model.geometry import Box

# Ems. The two strokes of a double rule are closer than this, and no text fits between them.
SAME_RULE = 0.35
# Ems. Pieces of one rule, and rules that meet, leave at most this gap. Rules under two groups of columns leave more.
WIDEST_BREAK = 0.25
# Ems. Two tables stand further apart than the widest double rule.
DOUBLE_RULE = 0.7
# In each direction. No table has more; a map has, and comparing them all would take seconds.
MOST_RULES = 400


class Rule(NamedTuple):
    at: float  # y of a horizontal rule, x of a vertical one
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start

    def shared(self, start: float, end: float) -> float:
        return max(min(self.end, end) - max(self.start, start), 0)


class Rules(NamedTuple):
    across: list[Rule]
    down: list[Rule]

    @property
    def box(self) -> Box:
        return Box.around(
            [Box(rule.start, rule.at, rule.end, rule.at) for rule in self.across]
            + [Box(rule.at, rule.start, rule.at, rule.end) for rule in self.down]
        )

    def within(self, box: Box) -> "Rules":
        return Rules(
            [rule for rule in self.across if box.y0 <= rule.at <= box.y1 and rule.shared(box.x0, box.x1)],
            [rule for rule in self.down if box.x0 <= rule.at <= box.x1 and rule.shared(box.y0, box.y1)],
        )


def rules_of(boxes: Sequence[Box], em: float) -> Rules:
    across = mended((Rule(box.centre.y, box.x0, box.x1) for box in boxes if box.width >= box.height), em)
    down = mended((Rule(box.centre.x, box.y0, box.y1) for box in boxes if box.width < box.height), em)
    return Rules(_longest(across), _longest(down))


def _longest(rules: list[Rule]) -> list[Rule]:
    return sorted(sorted(rules, key=lambda rule: -rule.length)[:MOST_RULES])


def mended(pieces: Iterable[Rule], em: float) -> list[Rule]:
    rules: list[Rule] = []
    for level in levels(pieces, em):
        whole: list[Rule] = []
        for piece in sorted(level, key=lambda piece: piece.start):
            if whole and piece.start <= whole[-1].end + WIDEST_BREAK * em:
                longer = max(whole[-1], piece, key=lambda rule: rule.length)
                whole[-1] = Rule(longer.at, whole[-1].start, max(whole[-1].end, piece.end))
            else:
                whole.append(piece)
        rules += [rule for rule in whole if rule.length > 0.8 * em]
    return rules


def levels(rules: Iterable[Rule], em: float) -> list[list[Rule]]:
    """The rules that lie on one straight line, in order."""
    found: list[list[Rule]] = []
    for rule in sorted(rules):
        if found and rule.at - found[-1][0].at <= SAME_RULE * em:
            found[-1].append(rule)
        else:
            found.append([rule])
    return found


def lattices(rules: Rules, em: float) -> list[Rules]:
    """The sets of rules that cross or touch each other."""
    reach = 2 * WIDEST_BREAK * em
    found: list[tuple[set[Rule], list[Rule]]] = []
    for down in rules.down:
        met = {
            across
            for across in rules.across
            if across.start - reach <= down.at <= across.end + reach
            and down.start - reach <= across.at <= down.end + reach
        }
        if met:
            touched = [lattice for lattice in found if not met.isdisjoint(lattice[0])]
            found = [lattice for lattice in found if met.isdisjoint(lattice[0])]
            met.update(*(across for across, _ in touched))
            found.append((met, [down, *(rule for _, others in touched for rule in others)]))
    return [Rules(sorted(across), sorted(down)) for across, down in found]


def stacked(found: Sequence[Rules], em: float) -> list[Rules]:
    """Lattices of one width with no room for text between them are one table, with a double rule."""
    merged: list[Rules] = []
    for lattice in sorted(found, key=lambda lattice: lattice.box.y0):
        box = lattice.box
        for at, upper in enumerate(each.box for each in merged):
            if max(abs(upper.x0 - box.x0), abs(upper.x1 - box.x1)) < em and 0 <= box.y0 - upper.y1 < DOUBLE_RULE * em:
                merged[at] = Rules(merged[at].across + lattice.across, merged[at].down + lattice.down)
                break
        else:
            merged.append(lattice)
    return merged
