"""How much room a paragraph's last line had left for the next word, and how much a wrapped line may leave."""

import math

from clearcopy.language.characters import is_ideographic
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import (
    DEEPEST_INDENT,
    FLUSH,
    INDENT,
    NARROWED_WIDTH,
    SPARE_ROOM,
    ends_sentence,
    spare_room,
)
from clearcopy.layout.paragraphs.stanza import Stanza

# Shares of the column's width that ragged text may leave: where the words run on, and where no sentence has ended.
RAGGED_IF_RUNNING_ON, RAGGED = 0.35, 0.15
# Lines that show a margin of their own.
RECENT_LINES = 3


def room_left(stanza: Stanza, line: Line, goes_on: bool, is_centred: bool) -> float:
    """In ems, had the stanza's last line taken in this line's first word."""
    last = stanza.lines[-1]
    before = (last.start - stanza.start) / line.size if is_centred else 0
    return spare_room(last, line, _local_end(stanza, line, goes_on)) + before


def tolerated_room(stanza: Stanza, line: Line, goes_on: bool) -> float:
    """Ragged text is often broken early, to even out its lines or to keep a number with its unit."""
    *earlier, last = stanza.lines
    start = max(stanza.start, min(last.start, line.start) - DEEPEST_INDENT * last.size)  # a column of cells has its own
    measure = (stanza.end - start) / last.size
    if goes_on:
        return max(RAGGED_IF_RUNNING_ON * measure, SPARE_ROOM)
    if is_ideographic(line.text):
        return SPARE_ROOM if ends_sentence(last) else 3 * SPARE_ROOM  # some marks may not start a line
    if not ends_sentence(last):
        return max(RAGGED * measure, SPARE_ROOM)
    is_justified = len(earlier) > 1 and all(stanza.end - each.end < FLUSH * each.size for each in earlier)
    if is_justified and stanza.end - last.end > INDENT * last.size:
        return -math.inf
    return SPARE_ROOM * (2 if earlier and stanza.is_set_off else 1)


def _local_end(stanza: Stanza, line: Line, goes_on: bool) -> float:
    """Beside a picture or a box, a paragraph has a nearer margin for some lines."""
    recent = stanza.lines[-RECENT_LINES:]
    last = recent[-1]
    if ends_sentence(last) and len(recent) < RECENT_LINES:
        return stanza.end
    if len(recent) == RECENT_LINES and all(each.width > NARROWED_WIDTH * each.size for each in recent):
        end = max(each.end for each in recent)
        if goes_on:
            return min(end, max(last.end, line.end))
        if stanza.end - end > NARROWED_WIDTH * line.size / 2:
            return end
    indent = min(max(last.start - line.start, 0), DEEPEST_INDENT * line.size)
    is_long = last.width + indent + line.first_word_width / 2 > NARROWED_WIDTH * line.size
    return max(last.end, line.end) if goes_on and is_long else stanza.end
