"""Gives each line the numbers that stand beside it in the margin, for a copy that keeps line breaks."""

from collections.abc import Sequence

from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.lines.line import Line

# Ems. Single-spaced lines on ruled pleading paper are not level with their numbers.
LEVEL = 0.6


def attach_numbers(numbers: Sequence[Fragment], lines: Sequence[Line]) -> None:
    """That of an empty line goes with the next line that has text, or else with the last."""
    for number in sorted(numbers, key=lambda number: number.y) if lines else ():
        level = [line for line in lines if abs(line.y - number.y) < LEVEL * line.size]
        if level:
            host = min(level, key=lambda line: (_distance(number, line), abs(line.y - number.y)))
        elif below := [line for line in lines if line.y > number.y]:
            host = min(below, key=lambda line: (round(line.y), _distance(number, line)))
        else:
            host = lines[-1]
        host.numbers += (number,)


def _distance(number: Fragment, line: Line) -> int:
    x0, x1 = sorted((abs(line.start), abs(line.end)))
    return round(max(x0 - number.x1, number.x0 - x1))
