"""Tells a phrase that spans columns from neighbouring cells so full that they touch."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import median

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.tables.gutters import Gutter
from clearcopy.layout.tables.phrase_gaps import KERNING
from clearcopy.layout.tables.phrases import Phrase, is_spaced
from clearcopy.model.glyphs import Source

# Ems. Wider than a word space: headings that are this far apart, over different columns, are two.
WIDE_SPACE = 0.45
# Ems between the edges or centres of a heading and of its column's text: roughly, and exactly.
ALIGNED, FLUSH = 0.6, 0.25
# Ems. Cells that a program aligns differ by less.
EXACT = 0.05


def cells_in(phrase: Phrase, crossed: list[Gutter], columns: list[list[Phrase]]) -> list[Phrase]:
    """`columns` holds the other phrases of each column that this one reaches into."""
    starts = {
        right
        for gutter in crossed
        for left, right in pairwise(phrase.chars)
        if left.x1 <= gutter.x1 and right.x0 >= gutter.x0 and _is_wide(left, right)
    }
    if starts:
        return phrase.cut(lambda _, right: right in starts)
    if cut_off := _at_seam(phrase, columns[1]):
        return cut_off if len(crossed) == 1 else [cut_off[0], *cells_in(cut_off[1], crossed[1:], columns[1:])]
    col_of = {char: _col(word, crossed) for word in phrase.words for char in word}
    pieces = phrase.cut(lambda left, right: col_of[left] != col_of[right])
    return pieces if len(pieces) == len(columns) and _are_cells(pieces, columns) else [phrase]


def _at_seam(phrase: Phrase, column: list[Phrase]) -> list[Phrase]:
    """A spreadsheet cuts long text off where the next cell starts, with no rule or gap to show it."""
    painted = sorted(phrase.chars, key=attrgetter("index"))
    for at, (last, first) in enumerate(pairwise(painted), 1):
        is_seam = abs(first.x0 - last.x1) > KERNING * last.size or (last.text.islower() and not first.text.islower())
        if is_seam and first.text.isalnum() and not (last.blank_right or first.glyph.source is Source.OCR):
            rest = Phrase.of(painted[at:])
            starts = sum(abs(other.x0 - rest.x0) < EXACT * rest.size for other in column)
            ends = sum(abs(other.x1 - rest.x1) < EXACT * rest.size for other in column) if rest.is_number else 0
            if 2 * max(starts, ends) > len(column):
                return [Phrase.of(painted[:at]), rest]
    return []


def _are_cells(pieces: list[Phrase], columns: list[list[Phrase]]) -> bool:
    """The words of a spanning heading may line up with its columns by chance, so rough alignment is not enough."""
    offsets = [_offset(piece, column) for piece, column in zip(pieces, columns, strict=False)]
    has_sign = all(piece.is_number for piece in pieces) or all(_starts_anew(*pair) for pair in pairwise(pieces))
    return max(offsets) < (ALIGNED if has_sign else FLUSH if len(pieces) > 2 else 0)


def _col(word: Sequence[Char], gutters: list[Gutter]) -> int:
    return bisect_right(gutters, Phrase.of(word).centre, key=lambda gutter: gutter.at)


def _is_wide(left: Char, right: Char) -> bool:
    is_between_digits = left.text.isdigit() and right.text.isdigit() and is_spaced(left, right)
    return is_between_digits or (right.x0 - left.x1 > WIDE_SPACE * left.size and not left.glyph.style.monospaced)


def _offset(piece: Phrase, column: list[Phrase]) -> float:
    """Ems from the column's usual left edge, right edge or centre, whichever is nearest."""
    offsets = [(other.x0 - piece.x0, other.x1 - piece.x1, other.centre - piece.centre) for other in column]
    return min(abs(float(median(each))) for each in zip(*offsets, strict=True)) / piece.size


def _starts_anew(left: Phrase, right: Phrase) -> bool:
    """A capital after no blank, or after the end of a wrapped heading."""
    last, first = left.chars[-1], right.chars[0]
    has_blank = last.blank_right or first.blank_left or first.glyph.source is Source.OCR
    return not first.text.islower() and (not has_blank or (left.text.islower() and first.text.isupper()))
