"""Tells verse and addresses, whose lines were all ended by their writer."""

from itertools import pairwise

from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import FLUSH, OWN_LINE, PROSE_WIDTH, SPARE_ROOM, ends_sentence, spare_room


def looks_like_verse(group: list[Line], end: float, prose_end: float) -> bool:
    """Where most lines stop short, the few long ones were not wrapped either."""
    if len(group) < 3 or max(line.width for line in group) > PROSE_WIDTH * group[0].size:
        return False
    is_address = not ends_sentence(group[-1]) and any(character.isdigit() for line in group for character in line.text)
    if is_address and len(group) > 3 and _are_centred(group):
        return True
    if all(spare_room(above, below, prose_end) < SPARE_ROOM for above, below in pairwise(group)):
        return False
    short = sum(spare_room(above, below, end) > SPARE_ROOM for above, below in pairwise(group))
    start_afresh = all(line.text[0].isupper() or line.text[0].isdigit() or OWN_LINE.match(line.text) for line in group)
    is_justified = [line for line in group if end - line.end > FLUSH * line.size] == group[-1:]
    return 2 * short >= len(group) - 1 or (start_afresh and not is_justified and (len(group) > 3 or is_address))


def _are_centred(lines: list[Line]) -> bool:
    middles, starts = [(line.start + line.end) / 2 for line in lines], [line.start for line in lines]
    return max(middles) - min(middles) < FLUSH * lines[0].size < max(starts) - min(starts)
