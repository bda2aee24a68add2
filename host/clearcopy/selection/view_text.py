"""A page's repaired text as lines that a view can lay over the page, and the way back from them to glyphs."""

import math
from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import ASCENT, DESCENT, DOUBTFUL_BELOW

if TYPE_CHECKING:
    from clearcopy.layout.lines.chars import Sign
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
    signs = [sign for line in _lines(layout) for sign in line.signs]
    inked = [at for at, sign in enumerate(signs) if sign.text != " "]
    runs = [list(run) for is_wanted, run in groupby(inked, lambda at: _spot(signs[at]) in spots) if is_wanted]
    chosen: set[int] = set()
    missing = set(spots)
    # Longest first, since a stamp's letter may share its spot with a selected one.
    for run in sorted(runs, key=len, reverse=True):
        if found := missing & {_spot(signs[at]) for at in run}:
            missing -= found
            chosen.update(index for sign in signs[run[0] : run[-1] + 1] for index in sign.indices)
    return chosen


def glyphs_between(layout: "Layout", start: int, end: float) -> set[int]:
    """The offsets count code points of all the words of `text_lines`, joined."""
    chosen: set[int] = set()
    offset = 0
    for sign in (sign for line in _lines(layout) for sign in line.signs):
        if offset < end and offset + len(sign.text) > start:
            chosen.update(sign.indices)
        offset += len(sign.text)
    return chosen


def _lines(layout: "Layout") -> Iterator["Line"]:
    return (line for stanza in layout.stanzas for line in stanza.lines)


def _spots(line: "Line") -> tuple[int, ...]:
    return tuple(_spot(sign) for sign in line.signs for _ in sign.text)


def _spot(sign: "Sign") -> int:
    x, y = sign.glyph.box.centre.spot
    return BLANK if sign.text == " " else x * SPOTS_DOWN + y


def baseline_of(line: "Line") -> tuple[Point, float]:
    inked = sorted((sign for sign in line.signs if sign.text != " "), key=lambda sign: sign.x0) or line.signs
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
    groups = [list(signs) for _, signs in groupby(line.signs, lambda sign: sign.text == " ")]
    spans = [_span(signs) for signs in groups]
    for index, (signs, (left, right)) in enumerate(zip(groups, spans, strict=True)):
        text = "".join(sign.text for sign in signs)
        if signs[0].text != " ":
            yield Word(text, right - left, any(sign.glyph.confidence < DOUBTFUL_BELOW for sign in signs))
            continue
        # Where the direction changes, the word before is not the one beside it, so the nearest one counts.
        others = [span for group, span in zip(groups, spans, strict=True) if group[0].text != " "]
        before, after = spans[max(index - 1, 0)], spans[min(index + 1, len(spans) - 1)]
        gap = max(after[0] - before[1], before[0] - after[1], 0)
        is_beside = not any(min(before[1], after[1]) < sum(span) / 2 < max(before[0], after[0]) for span in others)
        yield Word(text, gap if is_beside else line.size / 4)


def _span(signs: list["Sign"]) -> tuple[float, float]:
    return min(sign.x0 for sign in signs), max(sign.x1 for sign in signs)
