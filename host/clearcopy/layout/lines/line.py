"""Lines: the fragments of one row of a region, with their spaces, in the order they are typed in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from clearcopy.language.characters import RIGHT_TO_LEFT, UNSPACED, is_ideographic, reads_right_to_left
from clearcopy.layout.lines.bidi import in_logical_order
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import SMALLER, Fragment, is_ornament, on_one_line
from clearcopy.layout.lines.spaces import with_spaces
from clearcopy.layout.lines.syllables import SYLLABIC, in_typed_order
from clearcopy.model.blocks import Shift
from clearcopy.model.reasons import Reason

# Ems off the baseline. Small capitals and a smaller font stay on it.
LEAST_RAISED, LEAST_LOWERED = 0.18, 0.07
# Ems. A gap this wide, and far wider than the line's other spaces, is a tab stop or a cell's border.
TAB_GAP = 1.8
# Ems. Even gaps that are wider than this part the headings of a table.
WIDEST_JUSTIFIED = 8
LONGEST_MARKER = 6  # characters, as in "(viii)"
NOTE_SIGNS = re.compile(r"\d{1,3}|[a-z]")

Row = list[Fragment]
_size = attrgetter("size")


@dataclass(slots=True, eq=False)
class Line:
    """`start` and `end` grow in the direction of reading, so a right-to-left line has them negated."""

    chars: list[Char]
    text: str
    start: float
    end: float
    y: float
    size: float
    right_to_left: bool
    is_tabbed: bool
    has_shifts: bool
    wrap: Reason | None = None  # why it goes on from the line above or doesn't, once paragraphs are found
    numbers: tuple[Fragment, ...] = ()  # in the margin: its own, and those of the empty lines next to it
    _first_word_width: float | None = field(default=None, init=False, repr=False)

    @property
    def width(self) -> float:
        return self.end - self.start

    @property
    def is_bold(self) -> bool:
        return all(char.glyph.style.bold for char in self.chars if char.text.isalnum()) and any(
            char.glyph.style.bold for char in self.chars
        )

    @property
    def is_monospaced(self) -> bool:
        return all(
            char.glyph.style.monospaced and not is_ideographic(char.text) for char in self.chars if char.index >= 0
        )

    @property
    def first_word_width(self) -> float:
        """How much room the line above needed to take in the start of this one."""
        if self._first_word_width is None:
            word = self._first_word()
            self._first_word_width = max([char.x1 for char in word]) - min([char.x0 for char in word])
        return self._first_word_width

    def _first_word(self) -> list[Char]:
        word = self.chars[:1]
        for char in self.chars[1:]:
            if char.text == " " or is_ideographic(word[-1].text) or UNSPACED.match(char.text):
                break
            word.append(char)
        return word


def rows_of(fragments: Iterable[Fragment]) -> list[Row]:
    rows: list[Row] = []
    main = None
    for fragment in sorted(fragments, key=attrgetter("y")):
        if main and _share_a_row(main, fragment):
            rows[-1].append(fragment)
            main = fragment if fragment.size > main.size else main
        else:
            rows.append([fragment])
            main = fragment
    return [sorted(row, key=attrgetter("x0")) for row in rows]


def _share_a_row(main: Fragment, other: Fragment) -> bool:
    is_apart = main.size != other.size and (is_ornament(main, other) or is_ornament(other, main))
    return not is_apart and on_one_line(main.y, main.size, other.y, other.size)


def lines_of(rows: list[Row]) -> list[Line]:
    """The rows are one region's, which settles the direction of those that mix scripts."""
    texts = ["".join([fragment.text for fragment in row]) for row in rows]
    mostly_right_to_left = any(map(RIGHT_TO_LEFT.search, texts)) and reads_right_to_left("".join(texts))
    spaced = with_spaces([[char for fragment in row for char in fragment.chars] for row in rows])
    return [_line(*each, mostly_right_to_left) for each in zip(rows, spaced, texts, strict=True)]


def _line(row: Row, chars: list[Char], text: str, in_right_to_left_region: bool) -> Line:
    shifted = sum(_mark_shifts(fragment) for fragment in row) + (len(row) > 1 and _mark_if_raised(row[0], row[1]))
    right_to_left = in_right_to_left_region
    if RIGHT_TO_LEFT.search(text):
        right_to_left = in_right_to_left_region or reads_right_to_left(text)
        chars = in_logical_order(chars, right_to_left)
    elif right_to_left and chars[0].text in ".,:،":  # the end of a right-to-left sentence
        chars = in_logical_order(chars, right_to_left)
    if SYLLABIC.search(text):
        chars = in_typed_order(chars)
    is_tabbed = len(row) > 1 and _is_tabbed(chars)
    main = max(row, key=lambda fragment: len(fragment.chars))
    x0, x1 = row[0].x0, max(fragment.x1 for fragment in row)
    start, end = (-x1, -x0) if right_to_left else (x0, x1)
    text = "".join([char.text for char in chars])
    return Line(chars, text, start, end, main.y, main.size, right_to_left, is_tabbed, shifted > 0)


def _mark_shifts(fragment: Fragment) -> int:
    """Returns how many chars are raised or lowered."""
    shifted = 0
    small = SMALLER * fragment.size
    if min(map(_size, fragment.chars)) >= small:
        return 0
    baseline = next((char.y for char in fragment.chars if char.size >= small), fragment.y)
    for at, char in enumerate(fragment.chars):
        if char.size >= small:
            baseline = char.y
        elif char.y < baseline - LEAST_RAISED * fragment.size:
            char.shift = Shift.SUPER
            shifted += 1
        elif char.y > baseline + LEAST_LOWERED * fragment.size or (shifted and _is_denominator(fragment.chars, at)):
            char.shift = Shift.SUB
            shifted += 1
    return shifted


def _is_denominator(chars: list[Char], at: int) -> bool:
    """A small digit on the baseline, after a raised one and a slash."""
    before = chars[at - 1]
    if not chars[at].text.isdecimal() or at < 2:
        return False
    return (
        chars[at - 2].shift is Shift.SUPER
        if before.text in "/⁄"
        else before.shift is Shift.SUB and before.y == chars[at].y
    )


def _mark_if_raised(mark: Fragment, text: Fragment) -> bool:
    """A note's mark may stand a tab away from its text."""
    is_small = mark.size < SMALLER * text.size
    if not is_small or mark.y > text.y - LEAST_RAISED * text.size:
        return False
    if not NOTE_SIGNS.fullmatch(mark.text) or text.text[0].isdigit():
        return False
    for char in mark.chars:
        char.shift = Shift.SUPER
    return True


def _is_tabbed(chars: list[Char]) -> bool:
    """The gap after a first short word doesn't count: that is a list's marker."""
    spaces = [(char.x1 - char.x0) / char.size for char in chars if char.text == " "]
    first_word = "".join([char.text for char in chars[: LONGEST_MARKER + 1]]).partition(" ")[0]
    if len(first_word) == 1 or (len(first_word) <= LONGEST_MARKER and not first_word.isalpha()):
        spaces = spaces[1:]
    widest = max(spaces, default=0.0)
    is_justified = len(spaces) > 1 and sum(space > 0.9 * widest for space in spaces) >= max(len(spaces) - 2, 2)
    is_justified &= widest < WIDEST_JUSTIFIED
    return widest > TAB_GAP and not (is_justified and sum(char.text.isalpha() for char in chars) > len(chars) / 2)
