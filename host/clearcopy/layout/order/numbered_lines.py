"""Gives each line the numbers that stand beside it in the margin, for a copy that keeps line breaks."""

from collections.abc import Sequence

from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.lines.line import Line

# Ems. Single-spaced lines on ruled pleading paper are not level with their numbers.
LEVEL = 0.6
# Ems, up and down, within which a line shows that another is in a second block.
REACH = 4


def attach_numbers(numbers: Sequence[Fragment], lines: Sequence[Line]) -> None:
    """That of an empty line goes with the next line that has text, or else with the last."""
    for number in sorted(numbers, key=lambda number: (round(number.y), number.x0)) if lines else ():
        reached = [line for line in lines if abs(line.y - number.y) < REACH * line.size]
        open_lines = [line for line in lines if line not in reached or not _is_behind(number, line, reached)]
        level = [line for line in open_lines if abs(line.y - number.y) < LEVEL * line.size]
        if level:
            host = min(level, key=lambda line: (_distance(number, line), abs(line.y - number.y)))
        elif below := [line for line in open_lines if line.y > number.y]:
            host = min(below, key=lambda line: (round(line.y), _distance(number, line)))
        else:
            host = lines[-1]
        host.numbers += (number,)


def _is_behind(number: Fragment, line: Line, others: Sequence[Line]) -> bool:
    """As the right half of a caption is. One with a short heading above it is not."""
    return sum(number.x1 < other.start and other.end < line.start for other in others) > 1


def _distance(number: Fragment, line: Line) -> int:
    x0, x1 = sorted((abs(line.start), abs(line.end)))
    return round(max(x0 - number.x1, number.x0 - x1))
