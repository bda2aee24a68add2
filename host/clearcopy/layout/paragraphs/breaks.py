"""Decides where a region's lines were wrapped, and where their writer ended them."""

import math
from collections import Counter
from itertools import pairwise

from clearcopy.language.characters import is_ideographic
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.beside_pictures import wrapped_early
from clearcopy.layout.paragraphs.cues import (
    DEEPEST_INDENT,
    FLUSH,
    INDENT,
    NARROWED_WIDTH,
    PROSE_WIDTH,
    SAME_SIZE,
    SPARE_ROOM,
    ends_sentence,
    runs_on,
    spare_room,
)
from clearcopy.layout.paragraphs.hanging_indents import Hang, hangs_of
from clearcopy.layout.paragraphs.labels import BULLET, FIELD, LEADER, list_label_length
from clearcopy.layout.paragraphs.line_spacing import evenly_spaced
from clearcopy.layout.paragraphs.stanza import Stanza, tag_of
from clearcopy.layout.paragraphs.verse import looks_like_verse
from clearcopy.model.blocks import Shift


def stanzas_of(lines: list[Line]) -> list[Stanza]:
    stanzas: list[Stanza] = []
    _untab_justified(lines)
    prose_end = max((above.end for above, below in pairwise(lines) if runs_on(above, below)), default=math.inf)
    hangs = hangs_of(lines)
    for group in evenly_spaced(lines):
        start, end = _edges(group, lines)
        is_verse = looks_like_verse(group, end, prose_end)
        early = wrapped_early(group, start, end)
        stanzas.append(Stanza(group[:1], start, end))
        for line in group[1:]:
            if _wraps(stanzas[-1], line, is_verse, hangs, early):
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


def _wraps(stanza: Stanza, line: Line, is_verse: bool, hangs: set[Hang], early: set[Line]) -> bool:
    last = stanza.lines[-1]
    if last.right_to_left != line.right_to_left or LEADER.search(last.text[-24:]) or _starts_item(stanza, line):
        return False
    goes_on = runs_on(last, line)
    if line.is_tabbed or (last.is_tabbed and not (goes_on and line.start > last.start + line.size)):
        return False
    if last in early and not _changes_tag(stanza, line) and not (FIELD.match(last.text) and FIELD.match(line.text)):
        return True
    if len(stanza.lines) == 1 and not goes_on and _is_title_of(last, line, stanza.end):
        return False
    if not goes_on and (_starts_entry(stanza, line) or _changes_tag(stanza, line)):
        return False
    is_centred = abs(last.start + last.end - line.start - line.end) < FLUSH * line.size < abs(last.start - line.start)
    room = (
        spare_room(last, line, _local_end(stanza, line, goes_on)) + is_centred * (last.start - stanza.start) / line.size
    )
    if room > (SPARE_ROOM if is_centred and not goes_on else _tolerated_room(stanza, line, goes_on)):
        return False
    first = stanza.lines[0]
    is_back_out = first is not last and any(hang.fits(first, last) and hang.fits(line, last) for hang in hangs)
    if goes_on:
        return not (is_back_out and room > 0)  # an entry may start with a small letter too: "de Vries"
    hangs_here = last is first and room < SPARE_ROOM and any(hang.fits(first, line) for hang in hangs)
    if is_verse or (not is_centred and not hangs_here and _changes_indent(stanza, line)):
        return False
    return not (last.is_bold and not line.chars[0].glyph.style.bold and all(each.is_bold for each in stanza.lines))


def _starts_entry(stanza: Stanza, line: Line) -> bool:
    """Lines that stand for themselves, however little room the one above has left."""
    last = stanza.lines[-1]
    if line.is_bold and not last.is_bold and ends_sentence(last) and not ends_sentence(line):
        return stanza.end - line.end > DEEPEST_INDENT * line.size
    if len(stanza.lines) > 1:
        return False
    step = abs(line.start - last.start) / line.size
    if step > INDENT:  # set flush right, as a signature is
        is_short = last.width < NARROWED_WIDTH * last.size and not list_label_length(last)
        return is_short and step > DEEPEST_INDENT and abs(last.end - line.end) < FLUSH * line.size
    words, others = last.text.split()[:2], line.text.split()[:2]
    is_series = words[0] == others[0] and words[-1][0].isdigit() and others[-1][0].isdigit()  # "Form 12", "Form 14"
    return is_series or bool(FIELD.match(last.text) and FIELD.match(line.text) and not _is_full_prose(stanza, line))


def _is_full_prose(stanza: Stanza, line: Line) -> bool:
    last = stanza.lines[-1]
    return last.width > PROSE_WIDTH * last.size and spare_room(last, line, stanza.end) < 0


def _changes_tag(stanza: Stanza, line: Line) -> bool:
    """Programs that add tags afterwards cut paragraphs up, even at a long, full line in the middle of a sentence."""
    last = stanza.lines[-1]
    tags = tag_of(last), tag_of(line)
    if tags[0] == tags[1]:
        return False
    return not (
        _is_full_prose(stanza, line) and last.text[-1].isalpha() and all(tag and tag[-1].role == "P" for tag in tags)
    )


def _local_end(stanza: Stanza, line: Line, goes_on: bool) -> float:
    """Beside a picture or a box, a paragraph has a nearer margin for some lines."""
    recent = stanza.lines[-3:]
    if ends_sentence(recent[-1]) and len(recent) < 3:
        return stanza.end
    if len(recent) == 3 and all(each.width > NARROWED_WIDTH * each.size for each in recent):
        end = max(each.end for each in recent)
        if goes_on:
            return min(end, max(recent[-1].end, line.end))
        if stanza.end - end > NARROWED_WIDTH * line.size / 2:
            return end
    indent = min(max(recent[-1].start - line.start, 0), DEEPEST_INDENT * line.size)
    is_long = recent[-1].width + indent + line.first_word_width / 2 > NARROWED_WIDTH * line.size
    return max(recent[-1].end, line.end) if goes_on and is_long else stanza.end


def _is_title_of(line: Line, following: Line, end: float) -> bool:
    """A short line in a font that the next one doesn't use."""
    fonts = [{char.glyph.style.font for char in each.chars if char.text.isalpha()} for each in (line, following)]
    is_comparable = all(fonts) and not line.right_to_left  # where scripts mix, each has its own font
    return is_comparable and fonts[0].isdisjoint(fonts[1]) and end - line.end > line.size and not line.is_bold


def _tolerated_room(stanza: Stanza, line: Line, goes_on: bool) -> float:
    """Ragged text is often broken early, to even out its lines or to keep a number with its unit."""
    last = stanza.lines[-1]
    measure = (stanza.end - stanza.start) / last.size
    if goes_on:
        return max(0.35 * measure, SPARE_ROOM)
    if is_ideographic(line.text):
        return SPARE_ROOM if ends_sentence(last) else 3 * SPARE_ROOM  # some marks may not start a line
    if not ends_sentence(last):
        return max(0.15 * measure, SPARE_ROOM)
    is_justified = len(stanza.lines) > 1 and all(
        stanza.end - each.end < FLUSH * each.size for each in stanza.lines[:-1]
    )
    if is_justified and len(stanza.lines) > 2 and stanza.end - last.end > INDENT * last.size:
        return float("-inf")
    return SPARE_ROOM * (2 if len(stanza.lines) > 1 and stanza.is_set_off else 1)


def _starts_item(stanza: Stanza, line: Line) -> bool:
    if BULLET.match(line.text) or (line.chars[0].shift is Shift.SUPER and ends_sentence(stanza.lines[-1])):
        return True
    if not list_label_length(line):
        return False
    first, last = stanza.lines[0], stanza.lines[-1]
    is_sibling = list_label_length(first) > 0 and abs(first.start - line.start) < INDENT * line.size
    is_hanging = len(stanza.lines) > 1 and last.start - line.start > INDENT * line.size
    is_same_series = is_sibling and first.text[0].isalnum() == line.text[0].isalnum()
    if is_same_series or is_hanging or last.text.endswith((";", ":")):
        return True
    is_flush = max(stanza.end - last.end, stanza.end - line.end, line.start - stanza.start) < FLUSH * line.size
    return ends_sentence(last) and not (is_flush and not list_label_length(first))  # a date or a clause that is cited


def _changes_indent(stanza: Stanza, line: Line) -> bool:
    """A paragraph's first line may stand in or out; the others are flush with each other."""
    last = stanza.lines[-1]
    step = (line.start - last.start) / line.size
    if len(stanza.lines) > 1:
        return abs(step) > INDENT and (ends_sentence(last) or stanza.end - last.end > FLUSH * last.size or step < -1.5)
    if list_label_length(last):
        return False
    are_both_first = abs(step) < FLUSH and INDENT < (last.start - stanza.start) / last.size < DEEPEST_INDENT
    if ends_sentence(last):
        return are_both_first or step > INDENT
    return are_both_first and spare_room(last, line, stanza.end) > 0  # else something beside them stands out
