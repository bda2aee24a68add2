"""Gathers chars into fragments: stretches of one line with no gap wide enough to be a gutter."""

from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.overprinting import DOUBLE_PRINT_SHIFT, overprints, without_doubles
from clearcopy.model.glyphs import ASCENT

# Ems. Wider than a word space, even in a monospaced font, and narrower than the gutters of a newspaper.
WIDEST_GAP = 0.7
# Ems between the baselines of neighbours: on one line, and as a superscript or a subscript.
SAME_BASELINE, MOST_RAISED, MOST_LOWERED = 0.3, 0.7, 0.4
# Ems between the baselines of glyphs that were painted as one string.
LEVEL = 0.08
# A superscript's size is at most this share of its line's.
SMALLER = 0.9
# A dropped initial is at least this many times as large as its text.
INITIAL_SCALE = 1.8
# An ornament is this many times as large, and the text beside it has more chars than a subscript would.
ORNAMENT_SCALE, LONGEST_SCRIPT = 1.5, 7
# Ems of its text that part an icon from it.
ICON_GAP = 0.45

_left = attrgetter("x0")


@dataclass(slots=True, eq=False)
class Fragment:
    chars: list[Char]  # from left to right
    x0: float
    x1: float
    y: float  # the baseline and the size of its main text
    size: float
    painted: int  # the place of its first glyph in the painted order
    _text: tuple[int, str] = field(default=(0, ""), init=False, repr=False)  # with the number of chars that it is of

    @property
    def top(self) -> float:
        """With `bottom`, the band of the small letters, so that tightly set lines don't touch."""
        return self.y - 0.6 * self.size

    @property
    def bottom(self) -> float:
        return self.y

    @property
    def text(self) -> str:
        if self._text[0] != len(self.chars):
            self._text = len(self.chars), "".join([char.text for char in self.chars])
        return self._text[1]


@dataclass(slots=True, eq=False)
class Inset(Fragment):
    """Holds the place of a table or another block while the page is put in order. Its one char is their first."""

    height: float
    is_display: bool = False  # a formula, which is part of the running text

    @property
    def top(self) -> float:
        return self.y - self.height


def find_fragments(chars: list[Char]) -> list[Fragment]:
    """`chars` are in painted order, which keeps overprinted texts apart but is not relied on otherwise."""
    strings = sorted(_painted_strings(chars), key=_left)
    step = sorted(string.size for string in strings)[len(strings) // 2]
    by_height: dict[int, list[_Growing]] = defaultdict(list)
    growing: list[_Growing] = []
    for string in strings:
        level = int(string.y // step)
        reach = string.x0 - 2 * string.size
        near = [
            other
            for at in (level, level - 1, level + 1)
            for other in by_height[at]
            if other.fragment.x1 > reach and other.accepts(string)
        ]
        if near:
            host = min(near, key=lambda other: abs(other.fragment.y - string.y))
            host.add(string)
        else:
            host = _Growing(string)
            growing.append(host)
        if host not in by_height[level]:
            by_height[level].append(host)
    return _with_initials_joined([each.finished() for each in growing])


def on_one_line(y: float, size: float, other_y: float, other_size: float) -> bool:
    if other_size > size:
        y, size, other_y, other_size = other_y, other_size, y, size
    if other_size < SMALLER * size:
        return -MOST_RAISED * size < other_y - y < MOST_LOWERED * size
    return abs(other_y - y) < SAME_BASELINE * size


def is_ornament(large: Fragment, text: Fragment) -> bool:
    """A large char beside a few lines, such as an icon or a quotation mark. They are not its super- and subscripts."""
    return _towers_over(large, text) and abs(large.y - text.y) > MOST_LOWERED * text.size


def _towers_over(large: Fragment, text: Fragment) -> bool:
    return large.size > ORNAMENT_SCALE * text.size and len(large.chars) <= 2 and len(text.chars) > LONGEST_SCRIPT


def _painted_strings(chars: list[Char]) -> list[Fragment]:
    strings: list[list[Char]] = []
    last = None
    for char in chars:
        if (
            last
            and last.size == char.size
            and abs(char.y - last.y) < LEVEL * char.size
            and last.x0 + DOUBLE_PRINT_SHIFT * (last.x1 - last.x0) <= char.x0 < last.x1 + WIDEST_GAP * char.size
        ):
            strings[-1].append(char)
        else:
            strings.append([char])
        last = char
    return [Fragment(s, s[0].x0, s[-1].x1, s[len(s) // 2].y, s[0].size, s[0].index) for s in strings]


class _Growing:
    """A fragment that strings are added to, from left to right."""

    def __init__(self, string: Fragment) -> None:
        self.fragment = string
        self._main_length = len(string.chars)
        self._end = string.chars[-1]  # the last char on the main baseline, which drifts on a scan
        self._overlaps = False

    def accepts(self, string: Fragment) -> bool:
        fragment = self.fragment
        if string.x0 - fragment.x1 > WIDEST_GAP * max(min(fragment.size, string.size), SMALLER * self._end.size / 2):
            return False
        if _is_initial(fragment, string) or not on_one_line(
            self._end.y, self._end.size, string.chars[0].y, string.size
        ):
            return False
        if is_ornament(fragment, string) or is_ornament(string, fragment) or _is_icon(fragment, string):
            return False
        if max(fragment.size, string.size) > INITIAL_SCALE**2 * min(fragment.size, string.size):
            return False
        return string.x0 > fragment.x1 - string.size or not overprints(string.chars, fragment.chars)

    def add(self, string: Fragment) -> None:
        fragment = self.fragment
        last = fragment.chars[-1]
        is_main, is_beside = _towers_over(fragment, string), _towers_over(string, fragment)
        self._overlaps |= string.x0 < last.x0 + DOUBLE_PRINT_SHIFT * (last.x1 - last.x0)
        fragment.chars += string.chars
        fragment.x1 = max(fragment.x1, string.x1)
        fragment.painted = min(fragment.painted, string.painted)
        is_shifted = (
            string.size < SMALLER * fragment.size and abs(string.chars[0].y - self._end.y) > LEVEL * string.size
        )
        if is_main or not (is_shifted or is_beside):
            self._end = string.chars[-1]
            if len(string.chars) > self._main_length or (
                fragment.size < SMALLER * string.size and abs(fragment.y - string.y) > LEVEL * string.size
            ):
                fragment.y, fragment.size, self._main_length = string.y, string.size, len(string.chars)

    def finished(self) -> Fragment:
        if self._overlaps:
            self.fragment.chars = _unstacked(without_doubles(sorted(self.fragment.chars, key=_left)), self.fragment)
        return self.fragment


def _unstacked(chars: list[Char], fragment: Fragment) -> list[Char]:
    """Keeps a subscript and the superscript above it from being shuffled together."""
    ordered: list[Char] = []
    raised: list[Char] = []
    reached = fragment.x0
    for char in chars:
        is_small = char.size < SMALLER * fragment.size
        if is_small and char.y < fragment.y - LEVEL * fragment.size:
            raised.append(char)
            continue
        if raised and not (is_small and char.y > fragment.y and char.x0 < max(raised[-1].x1, reached) + char.size / 2):
            ordered += raised
            raised = []
        ordered.append(char)
        reached = char.x1
    return ordered + raised


def _is_icon(sign: Fragment, text: Fragment) -> bool:
    """A large sign with text beside it, which stands too far off for a subscript."""
    is_off = abs(sign.y - text.y) > LEVEL * text.size and text.x0 - sign.x1 > ICON_GAP * text.size
    return len(sign.chars) == 1 and sign.size > ORNAMENT_SCALE * text.size and is_off


def _is_initial(initial: Fragment, text: Fragment) -> bool:
    return initial.size > INITIAL_SCALE * text.size and len(initial.chars) <= 2 and initial.chars[-1].text.isupper()


def _with_initials_joined(fragments: list[Fragment]) -> list[Fragment]:
    """A dropped initial stands on the baseline of a later line, but belongs to the first."""
    usual = sorted(fragments, key=attrgetter("size"))[len(fragments) // 2 - 1]
    joined = set()
    for initial in [fragment for fragment in fragments if _is_initial(fragment, usual)]:
        beside = [
            text
            for text in fragments
            if _is_initial(initial, text)
            and initial.y - ASCENT * initial.size < text.y < initial.y + text.size / 2
            and -text.size < text.x0 - initial.x1 < text.size
        ]
        if beside:
            first = min(beside, key=attrgetter("y"))
            for char in initial.chars:
                char.y, char.size = first.y, first.size
            initial.chars[0].is_initial = True
            initial.chars[-1].x1 = first.chars[0].x0
            first.chars[:0] = initial.chars
            for text in beside:
                text.x0 = initial.x0
            joined.add(initial)
    return [fragment for fragment in fragments if fragment not in joined]
