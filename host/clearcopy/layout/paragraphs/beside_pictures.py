"""Finds the lines that were wrapped early because a picture stands beside them, by their shape alone.

Letter case can't tell: most scripts have none, and German starts every noun with a capital.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import INDENT, NARROWEST_FLOW, SPARE_ROOM, ends_sentence, spare_room

# Ems, and lines: the least that the text beside a picture has.
NARROWEST, FEWEST_LINES = 11, 3
# A sentence that ends inside a line shows that the writer didn't choose where the lines end.
INNER_STOP = re.compile(r"[^\W\d]{3}\W?[.!?؟।] \w|[。！？]\w")


def wrapped_early(group: Sequence[Line], start: float, end: float) -> set[Line]:
    """Those of evenly spaced lines that go on in the next. `start` and `end` are the margins of the widest."""

    def is_narrowed(at: int) -> bool:
        return max(end - group[at].end, group[at].start - start) > NARROWEST_FLOW * group[at].size

    wrapped: set[Line] = set()
    for narrowed, places in groupby(range(len(group)), is_narrowed):
        first, *_, last = 2 * list(places)
        if narrowed and last - first >= FEWEST_LINES - 1:
            wrapped |= _full_lines(
                group[max(first - 1, 0) : first], group[first : last + 1], group[last + 1 : last + 2]
            )
    return wrapped


def _full_lines(before: Sequence[Line], run: Sequence[Line], after: Sequence[Line]) -> set[Line]:
    """`before` and `after` hold the wide line on that side, if there is one."""
    width = sorted(line.width for line in run)[-2]
    pairs = list(pairwise([*run, *after]))
    # Below the picture a paragraph's last line is short too, but starts further out.
    beside = [(line, following) for line, following in pairs if abs(line.start - run[0].start) < INDENT * line.size]
    edge = max((line.end for line, _ in beside), default=0.0)
    full = [(line, following) for line, following in beside if spare_room(line, following, edge) < 1.5 * SPARE_ROOM]
    unfinished = sum(not ends_sentence(line) for line, _ in full)
    is_prose = (
        any(not ends_sentence(line) for line in before)
        or any(following in after and not ends_sentence(line) for line, following in full)
        or any(INNER_STOP.search(line.text) for line in run)
    )
    if (
        not is_prose
        or width < NARROWEST * run[0].size
        or len(full) < max(len(beside) - 1, 2)
        or 2 * unfinished < len(full)
    ):
        return set()
    entering = {line for line in before if not ends_sentence(line)}
    return entering | {line for line, following in full if following.start - line.start < INDENT * line.size}
