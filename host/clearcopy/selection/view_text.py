"""A page's recovered text as lines that a view can lay over the page, and the way back from them to glyphs."""

import math
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import ASCENT, DESCENT, DOUBTFUL_BELOW

if TYPE_CHECKING:
    from clearcopy.layout.lines.chars import Char
    from clearcopy.layout.lines.line import Line
    from clearcopy.layout.page import Layout

# Half points down the tallest page that PDF allows, rounded up.
SPOTS_DOWN = 2**15
# The spot of every space, which may be only a gap.
BLANK = 0


@dataclass(frozen=True, slots=True)
class Word:
    """Or the space between two."""

    text: str
    width: float
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class TextLine:
    origin: Point  # the left end of the baseline
    angle: float
    size: float
    right_to_left: bool
    words: tuple[Word, ...]  # in logical order
    spots: tuple[int, ...] = ()  # for each code point of the words, a number that names where its glyph is drawn


def text_lines(layout: "Layout") -> list[TextLine]:
    return [
        TextLine(*baseline_of(line), line.size, line.right_to_left, tuple(_words(line)), _spots(line))
        for line in _lines(layout)
    ]


def glyphs_at(layout: "Layout", spots: Set[int]) -> set[int]:
    """The glyphs at `spots`, with the spaces between them. Unlike offsets, spots outlive a correction."""
    chars = [char for line in _lines(layout) for char in line.chars]
    inked = [at for at, char in enumerate(chars) if char.text != " "]
    runs = [list(run) for is_wanted, run in groupby(inked, lambda at: _spot(chars[at]) in spots) if is_wanted]
    chosen: set[int] = set()
    missing = set(spots)
    # Longest first, since a stamp's letter may share its spot with a selected one.
    for run in sorted(runs, key=len, reverse=True):
        if found := missing & {_spot(chars[at]) for at in run}:
            missing -= found
            chosen.update(index for char in chars[run[0] : run[-1] + 1] for index in char.indices)
    return chosen


def glyphs_between(layout: "Layout", start: int, end: float) -> set[int]:
    """The offsets count code points of all the words of `text_lines`, joined."""
    chosen: set[int] = set()
    offset = 0
    for char in (char for line in _lines(layout) for char in line.chars):
        if offset < end and offset + len(char.text) > start:
            chosen.update(char.indices)
        offset += len(char.text)
    return chosen


def _lines(layout: "Layout") -> Iterator["Line"]:
    return (line for stanza in layout.stanzas for line in stanza.lines)


def _spots(line: "Line") -> tuple[int, ...]:
    return tuple(_spot(char) for char in line.chars for _ in char.text)


def _spot(char: "Char") -> int:
    x, y = char.glyph.box.centre.spot
    return BLANK if char.text == " " else x * SPOTS_DOWN + y


def baseline_of(line: "Line") -> tuple[Point, float]:
    inked = sorted((char for char in line.chars if char.text != " "), key=lambda char: char.x0) or line.chars
    first, last = inked[0].glyph, inked[-1].glyph
    stands_in_column = (
        not first.angle and last.origin.y - first.origin.y > abs(last.origin.x - first.origin.x) + line.size / 2
    )
    if stands_in_column:
        return Point(first.origin.x + DESCENT * line.size, first.origin.y - ASCENT * line.size), 90
    # A line may begin with a footnote's mark, above the baseline.
    drop, turn = line.y - inked[0].y, math.radians(first.angle)
    return Point(first.origin.x - drop * math.sin(turn), first.origin.y + drop * math.cos(turn)), first.angle


def _words(line: "Line") -> Iterator[Word]:
    groups = [list(chars) for _, chars in groupby(line.chars, lambda char: char.text == " ")]
    spans = [_span(chars) for chars in groups]
    for index, (chars, (left, right)) in enumerate(zip(groups, spans, strict=True)):
        text = "".join(char.text for char in chars)
        if chars[0].text != " ":
            yield Word(text, right - left, any(char.glyph.confidence < DOUBTFUL_BELOW for char in chars))
            continue
        # Where the direction changes, the word before is not the one beside it, so the nearest one counts.
        others = [span for group, span in zip(groups, spans, strict=True) if group[0].text != " "]
        before, after = spans[max(index - 1, 0)], spans[min(index + 1, len(spans) - 1)]
        gap = max(after[0] - before[1], before[0] - after[1], 0)
        is_beside = not any(min(before[1], after[1]) < sum(span) / 2 < max(before[0], after[0]) for span in others)
        yield Word(text, gap if is_beside else line.size / 4)


def _span(chars: list["Char"]) -> tuple[float, float]:
    return min(char.x0 for char in chars), max(char.x1 for char in chars)
