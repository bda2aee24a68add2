"""Hanging indents, as in a bibliography: an entry's first line stands out, and the others stand in."""

from itertools import pairwise
from typing import NamedTuple

from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import DEEPEST_INDENT, FLUSH, INDENT, SPARE_ROOM, ends_sentence, spare_room


class Hang(NamedTuple):
    outer: float
    inner: float

    def fits(self, first: Line, other: Line) -> bool:
        return max(abs(first.start - self.outer), abs(other.start - self.inner)) < FLUSH * first.size


def hangs_of(lines: list[Line]) -> set[Hang]:
    """A full line that goes on further in, in the middle of a sentence, shows one."""
    end = max(line.end for line in lines)
    return {
        Hang(round(above.start), round(below.start))
        for above, below in pairwise(lines)
        if INDENT < (below.start - above.start) / above.size < DEEPEST_INDENT
        and spare_room(above, below, end) < SPARE_ROOM
        and not (ends_sentence(above) or above.is_tabbed)
    }
