"""Decides whether a line was wrapped from the one above, or its writer started it."""

from typing import NamedTuple

from clearcopy.language.labels import BULLETED, FIELD, LEADER, TYPED_RULE
from clearcopy.layout.lines.line import TAB_GAP, Line
from clearcopy.layout.paragraphs.cues import (
    DEEPEST_INDENT,
    FLUSH,
    INDENT,
    NARROWED_WIDTH,
    PROSE_WIDTH,
    SPARE_ROOM,
    ends_sentence,
    runs_on,
    spare_room,
)
from clearcopy.layout.paragraphs.form_lines import starts_form_entry
from clearcopy.layout.paragraphs.hanging_indents import Hang
from clearcopy.layout.paragraphs.labels import list_label_length
from clearcopy.layout.paragraphs.room import room_left, tolerated_room
from clearcopy.layout.paragraphs.stanza import Stanza, tag_of
from clearcopy.model.blocks import Shift
from clearcopy.model.reasons import Reason

# Characters at a line's end that are enough to show a leader and its page number.
LEADER_REACH = 24
# Ems. A line that steps out this far starts an entry, even after a full line.
CLEAR_OUTDENT = 1.5


class Wrap(Reason):
    """Does this line go on with the paragraph above?"""

    SENTENCE_GOES_ON = True, "The line above is full, and its sentence goes on."
    FULL_LINE = True, "The line above had no room for this line's first word."
    BESIDE_A_PICTURE = True, "The line above is as long as the picture beside it allows."
    FIRST_IN_REGION = False, "It is the first line of its column or region."
    SET_OFF = False, "White space or a change of size comes before it."
    OTHER_DIRECTION = False, "It is written in the other direction than the line above."
    AFTER_A_LEADER = False, "The line above ends in dots that lead to a page number."
    RULE = False, "It or the line above is a typed rule."
    LIST_ITEM = False, "It starts with a bullet, a number or a note's mark."
    TABBED = False, "It or the line above has a gap as wide as a table's."
    AFTER_A_TITLE = False, "The line above is short, and in a font of its own."
    BOLD_TITLE = False, "It is a short bold line after the end of a sentence."
    FLUSH_RIGHT = False, "It and the line above are short and set flush right."
    FIELD = False, "It and the line above each start with a label and a colon."
    FORM_ENTRY = False, "It starts with a check box, or the line above is a label with its blank or value."
    OTHER_TAG = False, "The PDF's tags put it in another paragraph."
    ROOM_LEFT = False, "Its first word would have fitted on the line above."
    VERSE = False, "Most lines around it stop short, as in verse or an address."
    IN_A_BLOCK = False, "It is a line of an address or a like block, which stands beside another."
    INDENT = False, "Its indent differs from that of the line above."
    AFTER_BOLD = False, "The lines above are all bold, and this one is not."


class Surroundings(NamedTuple):
    """What the lines around a break show."""

    is_verse: bool
    hangs: set[Hang]
    beside_pictures: set[Line]


def wrap_before(line: Line, above: Stanza, around: Surroundings) -> Wrap:
    goes_on = runs_on(above.lines[-1], line)
    return (
        _plain_break(above, line, goes_on)
        or _beside_a_picture(above, line, around)
        or (None if goes_on else _new_entry(above, line))
        or _by_room(above, line, goes_on, around)
    )


def _plain_break(stanza: Stanza, line: Line, goes_on: bool) -> Wrap | None:
    last = stanza.lines[-1]
    if last.right_to_left != line.right_to_left:
        return Wrap.OTHER_DIRECTION
    if LEADER.search(last.text[-LEADER_REACH:]):
        return Wrap.AFTER_A_LEADER
    if TYPED_RULE.fullmatch(line.text) or TYPED_RULE.fullmatch(last.text):
        return Wrap.RULE
    if _starts_item(stanza, line):
        return Wrap.LIST_ITEM
    if _has_value_apart(last) and FIELD.match(line.text):
        return Wrap.FIELD
    if starts_form_entry(last, line, is_second=len(stanza.lines) == 1):
        return Wrap.FORM_ENTRY
    hangs_under_a_tab = goes_on and line.start > last.start + line.size
    return Wrap.TABBED if line.is_tabbed or (last.is_tabbed and not hangs_under_a_tab) else None


def _beside_a_picture(stanza: Stanza, line: Line, around: Surroundings) -> Wrap | None:
    last = stanza.lines[-1]
    if last in around.beside_pictures and not _changes_tag(stanza, line) and not _are_fields(last, line):
        return Wrap.BESIDE_A_PICTURE
    return None


def _new_entry(stanza: Stanza, line: Line) -> Wrap | None:
    """Lines that stand for themselves, however little room the one above has left."""
    last, is_second = stanza.lines[-1], len(stanza.lines) == 1
    if is_second and _is_title_of(last, line, stanza.end):
        return Wrap.AFTER_A_TITLE
    if line.is_bold and not last.is_bold and ends_sentence(last) and not ends_sentence(line):
        if stanza.end - line.end > DEEPEST_INDENT * line.size:
            return Wrap.BOLD_TITLE
    elif is_second and (entry := _second_entry(stanza, line)):
        return entry
    return Wrap.OTHER_TAG if _changes_tag(stanza, line) else None


def _second_entry(stanza: Stanza, line: Line) -> Wrap | None:
    last = stanza.lines[-1]
    step = abs(line.start - last.start) / line.size
    if step > INDENT:
        is_short = last.width < NARROWED_WIDTH * last.size and not list_label_length(last)
        is_flush_right = step > DEEPEST_INDENT and abs(last.end - line.end) < FLUSH * line.size
        return Wrap.FLUSH_RIGHT if is_short and is_flush_right else None
    return Wrap.FIELD if _are_fields(last, line) and not _is_full_prose(stanza, line) else None


def _by_room(stanza: Stanza, line: Line, goes_on: bool, around: Surroundings) -> Wrap:
    first, last = stanza.lines[0], stanza.lines[-1]
    is_centred = abs(last.start + last.end - line.start - line.end) < FLUSH * line.size < abs(last.start - line.start)
    room = room_left(stanza, line, goes_on, is_centred)
    if room > (SPARE_ROOM if is_centred and not goes_on else tolerated_room(stanza, line, goes_on)):
        return Wrap.ROOM_LEFT
    if goes_on:
        return Wrap.SENTENCE_GOES_ON
    if around.is_verse:
        return Wrap.VERSE
    hangs_here = last is first and room < SPARE_ROOM and any(hang.fits(first, line) for hang in around.hangs)
    if not is_centred and not hangs_here and _changes_indent(stanza, line):
        return Wrap.INDENT
    ends_bold = last.is_bold and not line.chars[0].glyph.style.bold and all(each.is_bold for each in stanza.lines)
    return Wrap.AFTER_BOLD if ends_bold else Wrap.FULL_LINE


def _are_fields(line: Line, following: Line) -> bool:
    return bool(FIELD.match(line.text) and FIELD.match(following.text))


def _has_value_apart(line: Line) -> bool:
    """A label, and then more white than a space."""
    label = FIELD.match(line.text)
    gap = line.chars[label.end() - 1] if label and label.end() <= len(line.chars) else None
    return bool(gap and gap.text == " " and gap.x1 - gap.x0 > TAB_GAP * line.size)


def _is_full_prose(stanza: Stanza, line: Line) -> bool:
    last = stanza.lines[-1]
    return last.width > PROSE_WIDTH * last.size and spare_room(last, line, stanza.end) < 0


def _changes_tag(stanza: Stanza, line: Line) -> bool:
    """Programs that add tags afterwards cut paragraphs up, even at a long, full line in the middle of a sentence."""
    last = stanza.lines[-1]
    tags = tag_of(last), tag_of(line)
    if tags[0] == tags[1]:
        return False
    are_plain = all(tag and tag[-1].role == "P" for tag in tags)
    return not (_is_full_prose(stanza, line) and last.text[-1].isalpha() and are_plain)


def _is_title_of(line: Line, following: Line, end: float) -> bool:
    """A short line in a font that the next one doesn't use."""
    fonts = [{char.glyph.style.font for char in each.chars if char.text.isalpha()} for each in (line, following)]
    is_comparable = all(fonts) and not line.right_to_left  # where scripts mix, each has its own font
    return is_comparable and fonts[0].isdisjoint(fonts[1]) and end - line.end > line.size and not line.is_bold


def _starts_item(stanza: Stanza, line: Line) -> bool:
    first, last = stanza.lines[0], stanza.lines[-1]
    if BULLETED.match(line.text) or (line.chars[0].shift is Shift.SUPER and ends_sentence(last)):
        return True
    if not list_label_length(line):
        return False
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
        stops_short = stanza.end - last.end > FLUSH * last.size
        return abs(step) > INDENT and (ends_sentence(last) or stops_short or step < -CLEAR_OUTDENT)
    if list_label_length(last):
        return False
    are_both_first = abs(step) < FLUSH and INDENT < (last.start - stanza.start) / last.size < DEEPEST_INDENT
    if ends_sentence(last):
        return are_both_first or step > INDENT
    return are_both_first and spare_room(last, line, stanza.end) > 0  # else something beside them stands out
