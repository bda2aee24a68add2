"""The words of a cell, which a line that the user draws keeps whole."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from clearcopy.language.characters import is_ideographic
from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import turned_box
from clearcopy.model.page import Page

# Ems. The narrowest word space, and how far a raised or lowered glyph's middle is from its line's.
WORD_SPACE, SAME_LINE = 0.17, 0.6
# Amounts and dates may touch their neighbours, and are known by their shape.
WHOLE_VALUE = re.compile(r"[-−(]?[$€£¥]?(\d{1,3}([,.'’]\d{3})*|\d+)[.,]\d+\)?%?|\d\d([-./])\d\d\3\d{4}")
ONE_NUMBER = re.compile(r"\W*(\d{1,3}([,.'’]\d{3})*|\d+)([.,]\d+)?\W*")


class PlacedGlyph(NamedTuple):
    at: int  # in the page's glyphs
    text: str
    box: Box  # upright
    size: float


class CellWord(NamedTuple):
    glyphs: tuple[PlacedGlyph, ...]  # with the blanks that follow it
    box: Box

    @property
    def size(self) -> float:
        return self.glyphs[0].size


def words_of(page: Page, indices: Iterable[int], angle: float, new_lines: Sequence[float]) -> list[CellWord]:
    glyphs = ((index, page.glyphs[index]) for index in indices)
    placed = [PlacedGlyph(at, glyph.text, turned_box(glyph.box, angle), glyph.style.size) for at, glyph in glyphs]
    words = (part for line in _lines(placed) for word in _words(line) for part in _cut(word, new_lines))
    return [CellWord(tuple(word), Box.around(each.box for each in _inked(word) or word)) for word in words]


def _inked(word: list[PlacedGlyph]) -> list[PlacedGlyph]:
    return [glyph for glyph in word if glyph.text.strip()]


def _lines(glyphs: list[PlacedGlyph]) -> Iterator[list[PlacedGlyph]]:
    lines: list[list[PlacedGlyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.box.centre.y):
        if not lines or glyph.box.centre.y - lines[-1][0].box.centre.y > SAME_LINE * glyph.size:
            lines.append([])
        lines[-1].append(glyph)
    return (sorted(line, key=lambda glyph: glyph.box.centre.x) for line in lines)


def _words(line: list[PlacedGlyph]) -> list[list[PlacedGlyph]]:
    words = [[line[0]]]
    for left, right in pairwise(line):
        is_spaced = not left.text.strip() or right.box.x0 - left.box.x1 > WORD_SPACE * right.size
        if right.text.strip() and (is_spaced or is_ideographic(left.text) or is_ideographic(right.text)):
            words.append([])
        words[-1].append(right)
    return words


def _cut(word: list[PlacedGlyph], lines: Sequence[float]) -> Iterator[list[PlacedGlyph]]:
    """Only where it is no one number, and a whole value stands on one side of the line."""
    for line in lines:
        left = [glyph for glyph in word if glyph.box.centre.x < line]
        before, after = ("".join(glyph.text for glyph in part).strip() for part in (left, word[len(left) :]))
        is_two = WHOLE_VALUE.fullmatch(before) or WHOLE_VALUE.fullmatch(after)
        if (
            before
            and after
            and is_two
            and not any(each.fullmatch(before + after) for each in (ONE_NUMBER, WHOLE_VALUE))
        ):
            yield left
            word = word[len(left) :]
    yield word
