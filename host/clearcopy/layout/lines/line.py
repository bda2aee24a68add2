"""Lines: the fragments of one row of a region, with their spaces, in the order they are typed in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from clearcopy.language.characters import RIGHT_TO_LEFT, UNSPACED, is_ideographic, reads_right_to_left
from clearcopy.layout.lines.bidi import in_logical_order
from clearcopy.layout.lines.chars import Sign
from clearcopy.layout.lines.fragments import SMALLER, Fragment, is_ornament, on_one_line
from clearcopy.layout.lines.spaces import with_spaces
from clearcopy.layout.lines.syllables import SYLLABIC, in_typed_order
from clearcopy.model.blocks import Shift

# Ems off the baseline. Small capitals and a smaller font stay on it.
LEAST_RAISED, LEAST_LOWERED = 0.18, 0.07
# Ems. A gap this wide, and far wider than the line's other spaces, is a tab stop or a cell's border.
TAB_GAP = 1.8
LONGEST_MARKER = 6  # characters, as in "(viii)"
NOTE_SIGNS = re.compile(r"\d{1,3}|[a-z]")

Row = list[Fragment]


@dataclass(slots=True, eq=False)
class Line:
    """`start` and `end` grow in the direction of reading, so a right-to-left line has them negated."""

    signs: list[Sign]
    text: str
    start: float
    end: float
    y: float
    size: float
    right_to_left: bool
    is_tabbed: bool
    has_shifts: bool

    @property
    def width(self) -> float:
        return self.end - self.start

    @property
    def is_bold(self) -> bool:
        return all(sign.glyph.style.bold for sign in self.signs if sign.text.isalnum()) and any(
            sign.glyph.style.bold for sign in self.signs
        )

    @property
    def is_monospaced(self) -> bool:
        return all(
            sign.glyph.style.monospaced and not is_ideographic(sign.text) for sign in self.signs if sign.index >= 0
        )

    @property
    def first_word_width(self) -> float:
        """How much room the line above needed to take in the start of this one."""
        word = self.signs[:1]
        for sign in self.signs[1:]:
            if sign.text == " " or is_ideographic(word[-1].text) or UNSPACED.match(sign.text):
                break
            word.append(sign)
        return max(sign.x1 for sign in word) - min(sign.x0 for sign in word)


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
    spaced = with_spaces([[sign for fragment in row for sign in fragment.signs] for row in rows])
    return [_line(*each, mostly_right_to_left) for each in zip(rows, spaced, texts, strict=True)]


def _line(row: Row, signs: list[Sign], text: str, in_right_to_left_region: bool) -> Line:
    shifted = sum(_mark_shifts(fragment) for fragment in row) + (len(row) > 1 and _mark_if_raised(row[0], row[1]))
    right_to_left = in_right_to_left_region
    if RIGHT_TO_LEFT.search(text):
        right_to_left = in_right_to_left_region or reads_right_to_left(text)
        signs = in_logical_order(signs, right_to_left)
    elif right_to_left and signs[0].text in ".,:،":  # the end of a right-to-left sentence
        signs = in_logical_order(signs, right_to_left)
    if SYLLABIC.search(text):
        signs = in_typed_order(signs)
    is_tabbed = len(row) > 1 and _is_tabbed(signs)
    main = max(row, key=lambda fragment: len(fragment.signs))
    x0, x1 = row[0].x0, max(fragment.x1 for fragment in row)
    start, end = (-x1, -x0) if right_to_left else (x0, x1)
    text = "".join([sign.text for sign in signs])
    return Line(signs, text, start, end, main.y, main.size, right_to_left, is_tabbed, shifted > 0)


def _mark_shifts(fragment: Fragment) -> int:
    """Returns how many signs are raised or lowered."""
    shifted = 0
    small = SMALLER * fragment.size
    baseline = next((sign.y for sign in fragment.signs if sign.size >= small), fragment.y)
    for at, sign in enumerate(fragment.signs):
        if sign.size >= small:
            baseline = sign.y
        elif sign.y < baseline - LEAST_RAISED * fragment.size:
            sign.shift = Shift.SUPER
            shifted += 1
        elif sign.y > baseline + LEAST_LOWERED * fragment.size or (shifted and _is_denominator(fragment.signs, at)):
            sign.shift = Shift.SUB
            shifted += 1
    return shifted


def _is_denominator(signs: list[Sign], at: int) -> bool:
    """A small digit on the baseline, after a raised one and a slash."""
    before = signs[at - 1]
    if not signs[at].text.isdecimal() or at < 2:
        return False
    return (
        signs[at - 2].shift is Shift.SUPER
        if before.text in "/⁄"
        else before.shift is Shift.SUB and before.y == signs[at].y
    )


def _mark_if_raised(mark: Fragment, text: Fragment) -> bool:
    """A note's mark may stand a tab away from its text."""
    is_small = mark.size < SMALLER * text.size
    if not is_small or mark.y > text.y - LEAST_RAISED * text.size:
        return False
    if not NOTE_SIGNS.fullmatch(mark.text) or text.text[0].isdigit():
        return False
    for sign in mark.signs:
        sign.shift = Shift.SUPER
    return True


def _is_tabbed(signs: list[Sign]) -> bool:
    """The gap after a first short word doesn't count: that is a list's marker."""
    spaces = [(sign.x1 - sign.x0) / sign.size for sign in signs if sign.text == " "]
    first_word = "".join([sign.text for sign in signs[: LONGEST_MARKER + 1]]).partition(" ")[0]
    if len(first_word) == 1 or (len(first_word) <= LONGEST_MARKER and not first_word.isalpha()):
        spaces = spaces[1:]
    widest = max(spaces, default=0.0)
    is_justified = len(spaces) > 1 and sum(space > 0.9 * widest for space in spaces) >= max(len(spaces) - 2, 2)
    return widest > TAB_GAP and not (is_justified and sum(sign.text.isalpha() for sign in signs) > len(signs) / 2)
