"""A listing's lines, with one char for each of their spaces."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from clearcopy.language.code import COMMENT, STEP, WRAP_MARK
from clearcopy.layout.code.columns import OFF_COLUMN, Spacing
from clearcopy.layout.code.listing import Listing
from clearcopy.layout.code.scans import is_scanned
from clearcopy.layout.code.signs import as_typed
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import SMALLER, Fragment
from clearcopy.layout.lines.line import LEAST_LOWERED, LEAST_RAISED, Line, lines_of
from clearcopy.model.blocks import Shift
from clearcopy.model.reasons import Reason

# Ems. A listing is at least this wide before its lines have to be wrapped, and a wrapped one leaves at most this much.
NARROWEST_WRAPPED, MOST_LEFT = 15, 3.0
# Ems. In pseudocode, a gap this wide sets a comment off.
COMMENT_GAP = 1.5


class CodeWrap(Reason):
    """Does this line of a listing go on with the one above?"""

    MARKED = True, "An arrow says that it goes on."
    UNNUMBERED = True, "The line above is full, and this one has no number of its own."
    BETWEEN_COLUMNS = True, "The line above is full, and this one is indented by no whole number of spaces."
    SENTENCE = True, "The line above is full, and its step's sentence goes on."
    OWN_LINE = False, "It is a line of a listing."


class Indenting(NamedTuple):
    """How a listing's indents are measured."""

    unit: float  # the width of a space
    numbers_end: float | None  # the right edge of the line numbers on its left
    is_pseudocode: bool


def listed_lines(listing: Listing) -> tuple[list[Line], Indenting]:
    columns = Spacing(listing)
    lines = _pseudocode(listing) if listing.is_pseudocode and not columns.width else _code(listing, columns)
    left = min(line.start for line, row in zip(lines, listing.rows, strict=True) if not row.lacks_number)
    right = max(line.end for line in lines)
    is_wide = right - left > NARROWEST_WRAPPED * columns.size
    lines[0].wrap = CodeWrap.OWN_LINE
    for (above, line), row in zip(pairwise(lines), listing.rows[1:], strict=True):
        may_go_on = is_wide and _is_full(above, line, right) and not COMMENT.match(line.text)
        line.wrap = _wrap(above, line, row.lacks_number, listing.is_pseudocode) if may_go_on else CodeWrap.OWN_LINE
    for line in lines:
        line.start = max(line.start, left)
    unit = columns.indent_unit([line.start - left for line in lines if line.wrap is CodeWrap.OWN_LINE])
    is_exact = columns.width == unit and not listing.numbers and not is_scanned(lines[0].chars[0])
    for above, line in pairwise(lines) if is_exact else ():
        indent = (line.start - left) / unit
        if is_wide and _is_full(above, line, right) and abs(indent - round(indent)) > OFF_COLUMN:
            line.wrap = CodeWrap.BETWEEN_COLUMNS
    edge = max((number[-1].x1 for number in listing.numbers if number[-1].x1 < left + unit), default=None)
    return lines, Indenting(unit, edge, listing.is_pseudocode)


def _is_full(line: Line, following: Line, right: float) -> bool:
    width = 3 * MOST_LEFT * line.size if WRAP_MARK.match(following.text) else following.first_word_width
    return line.end + width > right - MOST_LEFT * line.size


def _wrap(above: Line, line: Line, lacks_number: bool, is_pseudocode: bool) -> CodeWrap:
    """For a line that follows a full one."""
    if WRAP_MARK.match(line.text):
        return CodeWrap.MARKED
    if is_pseudocode and (line.chars[0].glyph.style.bold or STEP.search(line.text) or above.text.endswith((";", "."))):
        return CodeWrap.OWN_LINE
    if lacks_number:
        return CodeWrap.UNNUMBERED
    is_outdented = line.start < above.start - line.size / 2 and not line.chars[0].glyph.style.italic
    are_words = above.text[-1] in ",-" and line.text[0].islower()
    return CodeWrap.SENTENCE if is_pseudocode and is_outdented and are_words else CodeWrap.OWN_LINE


def _code(listing: Listing, columns: Spacing) -> list[Line]:
    lines = []
    for row, typed in zip(listing.rows, as_typed([row.chars for row in listing.rows]), strict=True):
        start, counts = columns.start_and_spaces(row.chars)
        typed = [_with_shift(char, row.y, columns.size) for char in typed]
        chars = typed[:1]
        for (left, right), count in zip(pairwise(typed), counts, strict=True):
            chars += [*(_space(left, right, is_first=not at) for at in range(count)), right]
        text = "".join([char.text for char in chars])
        lines.append(Line(chars, text, start, chars[-1].x1, row.y, columns.size, False, False, False))
    return lines


def _with_shift(char: Char, baseline: float, size: float) -> Char:
    """A formula within code has its subscripts."""
    if (
        is_scanned(char)
        or char.size >= SMALLER * size
        or -LEAST_RAISED * size < char.y - baseline < LEAST_LOWERED * size
    ):
        return char
    return replace(char, shift=Shift.SUPER if char.y < baseline else Shift.SUB)


def _space(left: Char, right: Char, is_first: bool) -> Char:
    blank = (left.blank_right or right.blank_left) if is_first else None
    return Char(" ", left.x1, right.x0, left.y, left.size, blank.index if blank else -1, (blank or left).glyph)


def _pseudocode(listing: Listing) -> list[Line]:
    """It is spaced like prose, and keeps its signs and subscripts."""
    sizes = [max(char.size for char in row.chars) for row in listing.rows]
    lines = lines_of(
        [
            [Fragment(row.chars, row.chars[0].x0, max(char.x1 for char in row.chars), row.y, size, row.chars[0].index)]
            for row, size in zip(listing.rows, sizes, strict=True)
        ]
    )
    for line in lines:
        for at, char in reversed(list(enumerate(line.chars))):
            if char.text == " " and char.x1 - char.x0 > COMMENT_GAP * line.size:
                line.chars.insert(at, _space(char, char, is_first=False))
        line.text = "".join([char.text for char in line.chars])
    return lines
