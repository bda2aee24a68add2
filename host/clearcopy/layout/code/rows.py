"""A page's lines in the order they are painted. A listing is painted line by line, so no columns need be known."""

import re
from collections.abc import Sequence, Set
from functools import cached_property
from itertools import pairwise, takewhile
from operator import attrgetter

from clearcopy.language.characters import is_ideographic
from clearcopy.language.code import (
    ASSIGNMENT,
    COMMENT,
    KEYWORD,
    PRINTED_FOR,
    STATEMENT,
    STEP,
    TYPED_SYNTAX,
    VISIBLE_SPACE,
)
from clearcopy.language.labels import BULLETED
from clearcopy.layout.code.spreading import is_spread
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import SMALLER, WIDEST_GAP, Fragment
from clearcopy.model.glyphs import Style

# Ems off the baseline within which a fraction belongs to its line. A tall bracket or a sum's limit may be twice as far.
SAME_ROW = 0.8
# Ems, beyond the row's letter spacing, that part two words.
WORD_GAP = 0.16
# Different small letters of one width that show a font to be monospaced, whatever it calls itself.
FEWEST_EVEN_LETTERS = 6
# Ems between a line's number and its text.
NUMBER_GAP = 0.25
# Ems. More than a space in any monospaced font.
CELL_GAP = 0.95
# Letters in a proportional font that a monospaced line may have outside its comment, for a symbol or a formula.
MOST_ESCAPED = 7
# Characters. A row of words that is this long is a line of prose.
PROSE_LENGTH = 35
NUMBER = re.compile(r"(\d{1,4})[:.]?")
WORDY = re.compile(r"(?:[^\W\d_]{2,}[,;]? (?:\S+ )?){2}[^\W\d_]{2}")
# Flexible columns leave white on both sides of the stop in "self.name".
PADDED_STOP = re.compile(r"(?<=\w) \. ?(?=[^\W\d])")
_AS_TYPED = str.maketrans(PRINTED_FOR | {VISIBLE_SPACE: " "})


def fixed_fonts(fragments: Sequence[Fragment]) -> set[int]:
    """The fonts whose letters are all as wide, though they don't say that they are monospaced."""
    fonts = set()
    for fragment in fragments:
        chars = fragment.chars
        first = chars[0].glyph
        if len(chars) >= FEWEST_EVEN_LETTERS and first.advance == chars[2].glyph.advance == chars[-1].glyph.advance:
            own = [char for char in chars if char.glyph.style.font == first.style.font and char.text.islower()]
            letters = {char.text for char in own if char.text.isascii()}
            is_even = len({char.glyph.advance for char in own}) == 1 and not letters.isdisjoint("ilftrmw")
            if is_even and len(letters) >= FEWEST_EVEN_LETTERS:
                fonts.add(first.style.font)
    return fonts - {-1}


def is_fixed(style: Style, fonts: Set[int]) -> bool:
    return style.monospaced or style.font in fonts


class PaintedRow:
    """`number` is what may be its line number, and `chars` are the rest."""

    def __init__(self, fragments: list[Fragment], fonts: Set[int]) -> None:
        self.fragments = sorted(fragments, key=attrgetter("x0"))
        self.all_chars = [char for fragment in self.fragments for char in fragment.chars]
        self.number, self.chars = _number_and_rest(self.fragments, self.all_chars)
        own = [fragment for fragment in self.fragments if self.number[-1:] != fragment.chars[-1:]] or self.fragments
        main = max(own, key=lambda fragment: len(fragment.chars))
        self.y, self.size = main.y, max(char.size for char in (self.chars or self.number)[:3])
        self.x0, self.x1 = (self.chars or self.number)[0].x0, max(fragment.x1 for fragment in own)
        self._fonts = fonts

    @property
    def count(self) -> int:
        return int("".join([char.text for char in self.number]).rstrip(":."))

    @cached_property
    def text(self) -> str:
        """With rough spaces, which is enough to tell what it is."""
        if not self.chars:
            return ""
        gaps = [right.x0 - left.x1 for left, right in pairwise(self.chars)]
        spacing = min(max(sorted(gaps)[len(gaps) // 2], 0), WORD_GAP * self.size) if gaps else 0
        widest = 1.5 * spacing + WORD_GAP * self.size
        rest = [" " + char.text if gap > widest else char.text for gap, char in zip(gaps, self.chars[1:], strict=True)]
        return PADDED_STOP.sub(".", (self.chars[0].text + "".join(rest)).translate(_AS_TYPED))

    @cached_property
    def is_fixed(self) -> bool:
        fixed = [is_fixed(char.glyph.style, self._fonts) and not is_ideographic(char.text) for char in self.chars]
        if all(fixed) or not any(fixed):
            return any(fixed) and not self._is_item
        if not fixed[0] and len(self.fragments) > 1 and self.fragments[0].chars == self.chars[:1]:
            return False  # a bullet, or a table's first cell
        comment = COMMENT.search("".join([char.text[0] for char in self.chars]), 1)
        code = list(zip(self.chars, fixed, strict=True))[: comment.start() if comment else None]
        escaped = sum(char.text.isalpha() and not (is_even or char.glyph.style.bold) for char, is_even in code)
        is_quoted = '"' in self.text or "'" in self.text
        return 2 * sum(is_even for _, is_even in code) > len(code) and (escaped <= MOST_ESCAPED or is_quoted)

    @cached_property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.text))

    @cached_property
    def is_statement(self) -> bool:
        if self._is_item:
            return False
        if STATEMENT.search(self.text) and (self.is_fixed or not self._is_sentence):
            return True
        if self.is_fixed:
            return bool(TYPED_SYNTAX.search(self.text) or ASSIGNMENT.match(self.text))
        is_assignment = bool(ASSIGNMENT.match(self.text)) and not self._is_sentence and not self._has_italics
        return is_assignment or is_spread(self.chars)

    @cached_property
    def is_step(self) -> bool:
        """Of an algorithm."""
        if self.chars and self.chars[0].glyph.style.bold and KEYWORD.match(self.text):
            return not all(char.glyph.style.bold for char in self.chars) or self.text.count(" ") < 2
        return bool(STEP.search(self.text))

    @property
    def is_code(self) -> bool:
        return self.is_statement or self.is_step

    @cached_property
    def is_prose(self) -> bool:
        is_long = len(self.text) > PROSE_LENGTH or self.text.endswith((".", ":"))
        return is_long and not self.is_comment and not self.is_code and bool(WORDY.search(self.text))

    @property
    def has_cells(self) -> bool:
        """Wide gaps, and none of the signs that code is aligned by."""
        gaps = (right.x0 - left.x1 for left, right in pairwise(self.chars))
        return max(gaps, default=0) > CELL_GAP * self.size and not re.search(r"[=,;:#{}]|//", self.text)

    @property
    def _is_item(self) -> bool:
        return bool(BULLETED.match(self.text)) or (self.text.startswith("o ") and self.text[2:3] != "=")

    @property
    def _has_italics(self) -> bool:
        name = takewhile(lambda char: char.text != "=", self.chars)
        return any(char.glyph.style.italic or not char.text.isascii() for char in name)

    @property
    def _is_sentence(self) -> bool:
        """Prose that cites some code."""
        code = re.split(r"#|//|/\*|[\"']", self.text)[0]
        return len(re.findall(r"(?<!\S)[^\W\d_]{3,}[,.]?(?!\S)", code)) > max(4, code.count(" ") / 2)


Rows = list[PaintedRow]


def painted_rows(fragments: Sequence[Fragment], fonts: Set[int]) -> list[PaintedRow]:
    groups: list[list[Fragment]] = []
    main = None
    for fragment in sorted(fragments, key=attrgetter("painted")):
        if main and _is_in_row(fragment, groups[-1], main):
            groups[-1].append(fragment)
            main = fragment if len(fragment.chars) > len(main.chars) else main
        else:
            groups.append([fragment])
            main = fragment
    return [PaintedRow(group, fonts) for group in groups]


def _is_in_row(fragment: Fragment, row: list[Fragment], main: Fragment) -> bool:
    rise = abs(fragment.y - main.y) / max(fragment.size, main.size)
    if rise < SAME_ROW or rise > 2 * SAME_ROW:
        return rise < SAME_ROW
    is_sign = (len(fragment.text) <= 2 and not fragment.text.isascii()) or fragment.size < SMALLER**2 * main.size
    return (
        is_sign
        and row[-1].x0 - main.size < fragment.x0 < row[-1].x1 + main.size
        and not NUMBER.fullmatch(fragment.text)
    )


def _number_and_rest(fragments: list[Fragment], chars: list[Char]) -> tuple[list[Char], list[Char]]:
    last = fragments[-1]
    if len(fragments) > 1 and last.painted < fragments[0].painted and NUMBER.fullmatch(last.text):
        return last.chars, chars[: -len(last.chars)]
    length = 0
    for char, following in zip(chars[:5], [*chars[1:6], None], strict=False):
        length += 1
        if not following or following.x0 - char.x1 > min(NUMBER_GAP * following.size, WIDEST_GAP * char.size):
            break
        if following.size != char.size or (char.text in ":." and following.x0 - char.x1 > NUMBER_GAP / 2 * char.size):
            break
    if NUMBER.fullmatch("".join([char.text for char in chars[:length]])):
        return chars[:length], chars[length:]
    return [], chars
