"""Cuts a region's lines into paragraphs."""

import math
from collections import Counter
from itertools import pairwise

from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.beside_pictures import wrapped_early
from clearcopy.layout.paragraphs.cues import (
    FLUSH,
    PROSE_WIDTH,
    SAME_SIZE,
    runs_on,
)
from clearcopy.layout.paragraphs.hanging_indents import hangs_of
from clearcopy.layout.paragraphs.line_spacing import evenly_spaced
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.layout.paragraphs.verse import looks_like_verse
from clearcopy.layout.paragraphs.wrapping import Surroundings, Wrap, wrap_before

# Ems: most spaces in a typed line are wider than the first, and none is as wide as the second.
TYPED_SPACE, WIDEST_TYPED_SPACE = 0.5, 5.0
FEWEST_SPACES = 4


def stanzas_of(lines: list[Line]) -> list[Stanza]:
    stanzas: list[Stanza] = []
    _untab_justified(lines)
    _untab_typed(lines)
    prose_end = max((above.end for above, below in pairwise(lines) if runs_on(above, below)), default=math.inf)
    hangs = hangs_of(lines)
    for group in evenly_spaced(lines):
        start, end = _edges(group, lines)
        around = Surroundings(looks_like_verse(group, end, prose_end), hangs, wrapped_early(group, start, end))
        group[0].wrap = Wrap.SET_OFF if stanzas else Wrap.FIRST_IN_REGION
        stanzas.append(Stanza(group[:1], start, end))
        for line in group[1:]:
            line.wrap = wrap_before(line, stanzas[-1], around)
            if line.wrap.holds:
                stanzas[-1].lines.append(line)
            else:
                stanzas.append(Stanza([line], start, end, is_set_off=False))
    wrapped = sum(len(stanza.lines) - 1 for stanza in stanzas)
    for stanza in stanzas:
        stanza.is_in_prose = wrapped > 1
    return stanzas


def _untab_justified(lines: list[Line]) -> None:
    """Justifying two or three words leaves gaps as wide as a table's, but among lines that reach the same margin."""
    end = max(line.end for line in lines)
    flush = [line for line in lines if end - line.end < FLUSH * line.size]
    if sum(not line.is_tabbed for line in flush) >= max(2, len(lines) / 4):
        for line in flush:
            spaces = [char.x1 - char.x0 for char in line.chars if char.text == " "] if line.is_tabbed else []
            line.is_tabbed = len(spaces) > 2 and max(spaces) > 2 * sorted(spaces)[-2]


def _untab_typed(lines: list[Line]) -> None:
    """A typescript's spaces are wide, and an old OCR layer makes some wider still, but its sentences run on."""
    for above, below in pairwise(lines):
        if (above.is_tabbed or below.is_tabbed) and runs_on(above, below) and _is_loose_prose(above):
            above.is_tabbed = False
            below.is_tabbed &= not _is_loose_prose(below, fewest_spaces=1)


def _is_loose_prose(line: Line, fewest_spaces: int = FEWEST_SPACES) -> bool:
    spaces = sorted((char.x1 - char.x0) / line.size for char in line.chars if char.text == " ")
    if len(spaces) < fewest_spaces or 4 * sum(map(str.isalpha, line.text)) < 3 * (len(line.text) - len(spaces)):
        return False
    return spaces[len(spaces) // 2] > TYPED_SPACE and spaces[-1] < WIDEST_TYPED_SPACE


def _edges(group: list[Line], region: list[Line]) -> tuple[float, float]:
    """A quotation or an abstract has margins of its own. The longest line of an address is no margin."""
    alike = [line for line in region if line.right_to_left == group[0].right_to_left]
    size = group[0].size
    start, end = min(line.start for line in group), max(line.end for line in group)
    flush = sum(end - line.end < FLUSH * size for line in group)
    run_on = sum(runs_on(above, below) for above, below in pairwise(group))
    if len(group) > 1 and (
        flush > max(1, len(group) / 2) or end - start > PROSE_WIDTH * size or 2 * run_on >= len(group)
    ):
        ends = Counter(round(line.end / size / FLUSH) for line in group)
        usual, count = ends.most_common(1)[0]
        return start, usual * size * FLUSH if count > max(2, len(group) / 2) else end  # but for an overfull line
    peers = [line.end for line in alike if line.size < SAME_SIZE * size]  # a title may span further than its text
    return start, max(peers if len(peers) > len(group) else [line.end for line in alike])
