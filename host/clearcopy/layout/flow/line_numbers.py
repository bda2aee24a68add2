"""The margin's line numbers, as runs that show only where line breaks are kept."""

from collections.abc import Set

from clearcopy.layout.lines.line import Line
from clearcopy.layout.order.numbered_lines import LEVEL
from clearcopy.model.blocks import Run


def numbers_around(line: Line, selected: Set[int] | None) -> tuple[list[Run], list[Run]]:
    """What comes before the line, and after it. An empty line's number comes only if it is selected itself."""
    before = after = ""
    for number in line.numbers:
        if abs(number.y - line.y) < LEVEL * line.size:
            is_wanted = selected is None or not selected.isdisjoint(line.chars[0].indices + number.chars[0].indices)
            before += f"{number.text} " if is_wanted else ""
        elif selected is None or number.chars[0].index in selected:
            before += f"{number.text}\n" if number.y < line.y else ""
            after += f"\n{number.text}" if number.y > line.y else ""
    return [Run("", printed=before)] if before else [], [Run("", printed=after)] if after else []
