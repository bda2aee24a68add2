"""Counts a listing's spaces from the columns that its letters stand in."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from clearcopy.language.characters import is_ideographic
from clearcopy.layout.code.flexible import flexible_columns
from clearcopy.layout.code.listing import Listing
from clearcopy.layout.code.rows import is_fixed
from clearcopy.layout.code.scans import is_scanned, scanned_column
from clearcopy.layout.code.spreading import SAME_LENGTH, column_width, even_words, length_of
from clearcopy.layout.lines.chars import Char
from clearcopy.model.glyphs import Style

# The share of the words that must agree on the width of a column.
AGREEING = 0.6
# Ems. The narrowest space between letters that are set as they come, and the usual one.
NARROWEST_SPACE, USUAL_SPACE = 0.14, 0.33
# Columns by which an indent may be off a whole number of them.
OFF_COLUMN = 0.15
# What `listings` indents by where its columns are flexible: in ems, and in monospaced letters.
FLEXIBLE_EMS, FLEXIBLE_LETTERS = 0.47, 0.9
# Ems. On a scan, less than this is the white beside a narrow letter.
SCANNED_INDENT = 0.6

Extent = tuple[float, float]


class Spacing:
    def __init__(self, listing: Listing) -> None:
        chars = [char for row in listing.rows for char in row.chars]
        self.size = median(char.size for char in chars)
        self._fonts = listing.fixed_fonts
        letters = [(char.x1 - char.x0) / len(char.text) for char in chars if self._is_fixed(char)]
        self._letter = max(median(letters), self.size / 4) if 4 * len(letters) > len(chars) else 0.0
        words = [word for row in listing.rows for word in even_words(row.chars)]
        widths = [column_width(word) for word in words]
        usual = median(widths) if widths else 0.0
        fits = [abs(width - usual) < SAME_LENGTH * self.size for width in widths]
        is_solid = not self._letter and 2 * sum(abs(w[1].x0 - w[0].x1) < SAME_LENGTH * self.size for w in words) > len(
            words
        )
        is_even = not is_solid and len(widths) > 2 and sum(fits) > AGREEING * len(fits) and usual > self.size / 4
        self._is_scanned = is_scanned(chars[0])
        is_even &= not self._is_scanned
        self.width = usual if is_even else self._letter  # 0 where there are no columns
        if self._is_scanned:
            self.width = scanned_column([row.chars for row in listing.rows])
        votes = Counter[Style]()
        for word, fit in zip(words, fits, strict=True):
            votes[word[0].glyph.style] += 1 if fit else -1
        self._votes = votes if is_even else Counter()
        self._is_spread = is_even and abs(usual - self._letter) > SAME_LENGTH * self.size
        blanks = [char.blank_right.x1 - char.blank_right.x0 for char in chars if char.blank_right]
        self._blank = median(blanks) if blanks else 0.0
        leading = [blank.x1 - blank.x0 for row in listing.rows if (blank := row.chars[0].blank_left)]
        self._leading_blank = median(leading) if leading else 0.0
        may_be_flexible = not (self._is_scanned or self.width or blanks or listing.is_pseudocode)
        self._flexible = flexible_columns([row.chars for row in listing.rows], self.size) if may_be_flexible else None

    def start_and_spaces(self, chars: Sequence[Char]) -> tuple[float, list[int]]:
        """Where a row's first column starts, and the spaces before each char but the first."""
        if self._flexible:
            (indent, *counts), _ = self._flexible.spaces(chars)
            return self._flexible.margin + indent * self._flexible.column, counts
        if self._is_scanned:
            return chars[0].centre - self.width / 2 if self.width else chars[0].x0, [
                self._scanned_spaces(left, right) for left, right in pairwise(chars)
            ]
        extents = self._extents(chars)
        return extents[0][0], [
            self._count(start - end, self._is_in_column(left) and self._is_in_column(right))
            for (left, (_, end)), (right, (start, _)) in pairwise(zip(chars, extents, strict=True))
        ]

    def _extents(self, chars: Sequence[Char]) -> list[Extent]:
        """The room that each char takes up, with its share of the white in its word."""
        extents: list[Extent] = []
        while (at := len(extents)) < len(chars):
            char = chars[at]
            if not self._is_in_column(char):
                extents.append((char.x0, char.x1))
                continue
            word = chars[at : at + 1] if self._is_fixed(char) else self._spread_word(chars[at:])
            start = (word[0].x0 + word[-1].x1 - self.width * length_of(word)) / 2
            for each in word:
                extents.append((start, start + self.width * len(each.text)))
                start = extents[-1][1]
        return extents

    def indent_unit(self, indents: Sequence[float]) -> float:
        """The width of one space at the start of a line."""
        if self._flexible:
            return self._flexible.column
        if self._is_scanned:
            deep = [indent for indent in indents if indent > SCANNED_INDENT * self.size]
            step = median([indent for indent in deep if indent < 1.3 * min(deep)] or [self.size])
            return step / max(round(step / (self.width or FLEXIBLE_EMS * self.size)), 1)
        deep = [indent for indent in indents if indent > NARROWEST_SPACE * self.size]
        for unit in (self._leading_blank, self.width, self._blank):
            fitting = sum(abs(indent / unit - round(indent / unit)) < OFF_COLUMN for indent in deep) if unit else -1
            if fitting >= (0.5 if self._is_spread else 0.9) * len(deep):
                return unit
        guess = FLEXIBLE_LETTERS * self._letter or FLEXIBLE_EMS * self.size
        step = min(deep, default=guess)
        return step / max(round(step / guess), 1)

    def _scanned_spaces(self, left: Char, right: Char) -> int:
        """OCR has said where there are any."""
        if not (left.blank_right or right.blank_left or right.x0 - left.x1 > self.size / 2):
            return 0
        return max(round((right.centre - left.centre) / self.width) - 1, 0) if self.width else 1

    def _count(self, gap: float, is_between_columns: bool) -> int:
        if is_between_columns:
            return max(round(gap / self.width), 0)
        space = self.width or self._blank or USUAL_SPACE * self.size
        return max(round(gap / space - 0.2), 1) if gap > NARROWEST_SPACE * self.size else 0

    def _is_fixed(self, char: Char) -> bool:
        return is_fixed(char.glyph.style, self._fonts) and not is_ideographic(char.text)

    def _is_in_column(self, char: Char) -> bool:
        if not self.width or char.formula or is_ideographic(char.text):
            return False
        votes = self._votes[char.glyph.style]
        return self._is_fixed(char) or (self._is_spread and votes >= 0)

    def _spread_word(self, chars: Sequence[Char]) -> Sequence[Char]:
        """The longest run at their start whose even gaps make it fill its columns."""
        gaps = [right.x0 - left.x1 for left, right in pairwise(chars[:80])]
        even = next((at for at, gap in enumerate(gaps) if abs(gap - gaps[0]) > SAME_LENGTH * self.size), len(gaps))
        for length in range(even + 1, 1, -1):
            if abs(column_width(chars[:length]) - self.width) < SAME_LENGTH * self.size:
                return chars[:length]
        return chars[:1]
