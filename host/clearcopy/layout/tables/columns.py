"""Gives each phrase of a table its columns."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from clearcopy.layout.signs import Sign
from clearcopy.layout.tables.gutters import OVERHANG, Gutter, find_gutters
from clearcopy.layout.tables.joints import numbers_apart, with_signs_attached
from clearcopy.layout.tables.phrases import Line, Phrase, box_of, is_spaced
from clearcopy.layout.tables.rules import Rule
from clearcopy.model import Source

# Ems. Wider than a word space: headings that are this far apart, over different columns, are two.
WIDE_SPACE = 0.45
# Ems between the edges or centres of a heading and of its column's text: roughly, and exactly.
ALIGNED, FLUSH = 0.6, 0.25


@dataclass(eq=False)
class Entry:
    """A phrase, and the columns in which it stands."""

    phrase: Phrase
    first: int
    last: int

    @property
    def cols(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True)
class Columns:
    gutters: list[Gutter]
    extents: list[tuple[float, float]]  # of the text in each column
    lines: list[list[Entry]]

    def __len__(self) -> int:
        return len(self.extents)


def find_columns(lines: list[Line], down: list[Rule], em: float) -> Columns:
    lines = [with_signs_attached([part for phrase in line for part in numbers_apart(phrase)], down) for line in lines]
    gutters = _without_idle(find_gutters(lines, down, em), lines)
    own = _own_phrases(lines, gutters)
    lines = [[part for phrase in line for part in _apart_at(phrase, gutters, own)] for line in lines]
    boxes = [box_of(phrases) for phrases in _own_phrases(lines, gutters)]
    placed = [[_placed(phrase, gutters) for phrase in line] for line in lines]
    return Columns(gutters, [(box.x0, box.x1) for box in boxes], placed)


def _placed(phrase: Phrase, gutters: list[Gutter]) -> Entry:
    slack = min(OVERHANG * phrase.size, phrase.width / 2)
    first = bisect_right(gutters, phrase.x0 + slack, key=lambda gutter: gutter.x0)
    last = bisect_right(gutters, phrase.x1 - slack, key=lambda gutter: gutter.x1)
    if first > last:
        first = last = bisect_right(gutters, phrase.centre, key=lambda gutter: gutter.at)
    if ruled := [at for at in range(first, last) if gutters[at].is_ruled_at(phrase.middle)]:
        # It overflows its cell: text does so to the right, and a number to the left.
        first = last = ruled[0] + (phrase.is_number and phrase.centre > gutters[ruled[0]].at)
    return Entry(phrase, first, last)


def _own_phrases(lines: list[Line], gutters: list[Gutter]) -> list[list[Phrase]]:
    """For each column, those that stand in no other."""
    own: list[list[Phrase]] = [[] for _ in range(len(gutters) + 1)]
    for entry in (_placed(phrase, gutters) for line in lines for phrase in line):
        if entry.first == entry.last:
            own[entry.first].append(entry.phrase)
    return own


def _without_idle(gutters: list[Gutter], lines: list[Line]) -> list[Gutter]:
    line_of = {phrase: at for at, line in enumerate(lines) for phrase in line}
    kept = list(gutters)
    while kept:
        used = [{line_of[phrase] for phrase in phrases} for phrases in _own_phrases(lines, kept)]
        if not (idle := [gutter for at, gutter in enumerate(kept) if _is_idle(gutter, at, *used[at : at + 2])]):
            break
        kept.remove(min(idle, key=lambda gutter: (sum(rule.length for rule in gutter.rules), gutter.x1 - gutter.x0)))
    return kept


def _is_idle(gutter: Gutter, at: int, left: set[int], right: set[int]) -> bool:
    """A heading that is set off from its numbers, or an indented label, doesn't make a column of its own."""
    if not (left and right):
        return True
    is_heading = max(left) < min(right) or max(right) < min(left)
    return not gutter.rules and left.isdisjoint(right) and (is_heading or at == 0)


def _apart_at(phrase: Phrase, gutters: list[Gutter], own: list[list[Phrase]]) -> list[Phrase]:
    """Neighbouring cells may be so full that only a space parts them."""
    entry = _placed(phrase, gutters)
    if not (crossed := gutters[entry.first : entry.last]):
        return [phrase]
    starts = {
        right
        for gutter in crossed
        for left, right in pairwise(phrase.signs)
        if left.x1 <= gutter.x1 and right.x0 >= gutter.x0 and _is_wide(left, right)
    }
    if starts:
        return phrase.cut(lambda _, right: right in starts)
    col_of = {sign: _col(word, gutters) for word in phrase.words for sign in word}
    pieces = phrase.cut(lambda left, right: col_of[left] != col_of[right])
    return pieces if len(pieces) == len(entry.cols) and _are_cells(pieces, own[entry.first :]) else [phrase]


def _are_cells(pieces: list[Phrase], columns: list[list[Phrase]]) -> bool:
    """The words of a spanning heading may line up with its columns by chance, so rough alignment is not enough."""
    offsets = [_offset(piece, column) for piece, column in zip(pieces, columns, strict=False)]
    if all(piece.text[-1] in "-–" for piece in pieces[1:-1] or pieces[:1]) and not any(
        piece.text[0].islower() for piece in pieces
    ):
        return True  # each goes on in the next line
    has_sign = all(piece.is_number for piece in pieces) or all(_starts_anew(*pair) for pair in pairwise(pieces))
    return max(offsets) < (ALIGNED if has_sign else FLUSH if len(pieces) > 2 else 0)


def _col(word: Sequence[Sign], gutters: list[Gutter]) -> int:
    return bisect_right(gutters, Phrase.of(word).centre, key=lambda gutter: gutter.at)


def _is_wide(left: Sign, right: Sign) -> bool:
    is_between_digits = left.text.isdigit() and right.text.isdigit() and is_spaced(left, right)
    return is_between_digits or (right.x0 - left.x1 > WIDE_SPACE * left.size and not left.glyph.style.monospaced)


def _offset(piece: Phrase, column: list[Phrase]) -> float:
    """Ems from the column's usual left edge, right edge or centre, whichever is nearest."""
    offsets = [(other.x0 - piece.x0, other.x1 - piece.x1, other.centre - piece.centre) for other in column]
    return min(abs(float(median(each))) for each in zip(*offsets, strict=True)) / piece.size


def _starts_anew(left: Phrase, right: Phrase) -> bool:
    """A capital after no blank, or after the end of a wrapped heading."""
    last, first = left.signs[-1], right.signs[0]
    has_blank = last.blank_right or first.blank_left or first.glyph.source is Source.OCR
    return not first.text.islower() and (not has_blank or (left.text.islower() and first.text.isupper()))
