"""Judges a finished layout by the words of the sound text that it was made of.

Layout may join and order words, but not tear them up or shuffle their letters. Where it has, and the viewer has them
whole, those paragraphs come as the viewer gives them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from clearcopy.language.characters import RIGHT_TO_LEFT, UNSPACED, is_ideographic
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.line import Line
from clearcopy.layout.lines.syllables import SYLLABIC
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.breaks import stanzas_of
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Shift
from clearcopy.model.glyphs import Glyph, Source

# Ems: between letters that may be of one word, between two that are surely of two, and between their baselines.
LETTER_GAP, WORD_GAP, LEVEL = 0.3, 0.2, 0.05
# Ems. Letters this close are set solid.
SOLID = 0.04
# Fewer faults in one place are a formula's, or spaces that the viewer lacks.
FEWEST_FAULTS = 4


class Viewed(NamedTuple):
    """Where a viewer has a glyph."""

    position: int
    word: int
    line: int


class Fault(Enum):
    """What layout did to a letter and the one that was painted next."""

    SPACED = auto()
    SCATTERED = auto()
    GLUED = auto()


def checked_against_viewer(layout: Layout, viewed: Callable[[], Mapping[int, Viewed]]) -> Layout:
    """`viewed` gives the viewer's place for each glyph's index. It is asked only if something looks wrong."""
    suspects = {stanza: faults for stanza in layout.stanzas if (faults := _faults(stanza, layout.page.glyphs))}
    if sum(map(len, suspects.values())) < FEWEST_FAULTS:
        return layout
    places = viewed()
    proven = {stanza: _contradicted(faults, places) for stanza, faults in suspects.items()}
    torn = {index + step for indices in proven.values() for index in indices for step in (0, 1)}
    groups = _linked([s for s in layout.stanzas if not torn.isdisjoint(_indices(s))] if torn else [], places)
    groups = [group for group in groups if sum(len(proven.get(stanza, ())) for stanza in group) >= FEWEST_FAULTS]
    instead: dict[Stanza, list[Stanza]] = {stanza: [] for group in groups for stanza in group}
    instead |= {group[0]: _as_viewed(group, places) for group in groups}
    regions = [[new for old in region for new in instead.get(old, [old])] for region in layout.regions]
    return replace(layout, regions=list(filter(None, regions)))


def _faults(stanza: Stanza, glyphs: Sequence[Glyph]) -> dict[int, Fault]:
    """By the first letter's index. A space here and there is a narrow one between words, so those count in runs."""
    if stanza.indenting:  # a listing's letters may stand far apart
        return {}
    found = {index: fault for line in stanza.lines for index, fault in _line_faults(line, glyphs)}
    runs = [index for index in found if all(index + step in found for step in range(FEWEST_FAULTS))]
    in_runs = {index + step for index in runs for step in range(FEWEST_FAULTS)}
    return {index: fault for index, fault in found.items() if fault is not Fault.SPACED or index in in_runs}


def _line_faults(line: Line, glyphs: Sequence[Glyph]) -> Iterator[tuple[int, Fault]]:
    if RIGHT_TO_LEFT.search(line.text) or SYLLABIC.search(line.text) or UNSPACED.search(line.text):
        return
    chars = line.chars
    for at, (char, following) in enumerate(pairwise([*chars, chars[-1]])):
        index = char.index
        is_next = following.index == index + 1
        if (is_next and _is_close(char, following)) or not 0 <= index < len(glyphs) - 1 or char.absorbed:
            continue
        left, right = glyphs[index], glyphs[index + 1]
        if not _is_sound_letter(left):
            continue
        if following.text.isalpha() and following.index - index in (1, 2) and not _is_close(char, following):
            if at and chars[at - 1].text != " " and char.x0 - chars[at - 1].x1 < SOLID * char.size:
                yield index, Fault.GLUED
        elif _is_sound_letter(right) and _may_be_one_word(left, right):
            is_spaced = following.text == " " and chars[at + 2].index == index + 1
            yield index, Fault.SPACED if is_spaced else Fault.SCATTERED


def _is_close(char: Char, following: Char) -> bool:
    return following.x0 - char.x1 < WORD_GAP * char.size


def _is_sound_letter(glyph: Glyph) -> bool:
    return glyph.source is Source.LAYER and glyph.text.isalpha() and not is_ideographic(glyph.text)


def _may_be_one_word(left: Glyph, right: Glyph) -> bool:
    size, gap = left.style.size, right.origin.x - left.origin.x - left.advance
    is_level = not left.angle and not right.angle and abs(left.origin.y - right.origin.y) < LEVEL * size
    return is_level and -LETTER_GAP * size < gap < LETTER_GAP * size and right.origin.x > left.origin.x


def _contradicted(faults: Mapping[int, Fault], places: Mapping[int, Viewed]) -> list[int]:
    """Those where the viewer has done otherwise."""

    def is_joined(index: int) -> bool:
        return index + 1 in places and places[index].word == places[index + 1].word

    return [
        index for index, fault in faults.items() if index in places and is_joined(index) == (fault is not Fault.GLUED)
    ]


def _indices(stanza: Stanza) -> Iterator[int]:
    return (char.index for line in stanza.lines for char in line.chars if char.text != " ")


def _linked(stanzas: Sequence[Stanza], places: Mapping[int, Viewed]) -> list[list[Stanza]]:
    """Groups those that have parts of one of the viewer's lines. A table's cells stay apart."""
    groups: list[tuple[set[object], list[Stanza]]] = []
    for stanza in stanzas:
        lines: set[object] = {
            (places[index].line, id(stanza.cell and stanza.cell[1])) for index in _indices(stanza) if index in places
        }
        joined = [group for group in groups if group[0] & lines]
        groups = [group for group in groups if not group[0] & lines]
        groups.append((lines.union(*(each for each, _ in joined)), [*(s for _, each in joined for s in each), stanza]))
    return [group for _, group in groups]


def _as_viewed(old: Sequence[Stanza], places: Mapping[int, Viewed]) -> list[Stanza]:
    new = stanzas_of(_viewed_lines(old, places))
    for stanza in new:
        stanza.place, stanza.cell, stanza.is_as_viewed = old[0].place, old[0].cell, True
    if len(old) == len(new) == 1:
        new[0].kind, new[0].level = old[0].kind, old[0].level
    return new


def _viewed_lines(stanzas: Sequence[Stanza], places: Mapping[int, Viewed]) -> list[Line]:
    """A glyph that the viewer lacks goes with the one painted before it."""
    placed, place = [], Viewed(0, 0, 0)
    chars = (char for stanza in stanzas for line in stanza.lines for char in line.chars if char.text != " ")
    for char in sorted(chars, key=lambda char: char.index):
        place = places.get(char.index, place)
        placed.append((place, char))
    placed.sort(key=lambda each: each[0])
    return [_line(list(row)) for _, row in groupby(placed, lambda each: each[0].line)]


def _line(row: Sequence[tuple[Viewed, Char]]) -> Line:
    chars = [replace(row[0][1], shift=Shift.NONE)]
    for (before, left), (place, char) in pairwise(row):
        if place.word != before.word:
            chars.append(Char(" ", left.x1, char.x0, left.y, left.size, -1, left.glyph))
        chars.append(replace(char, shift=Shift.NONE))
    main = sorted(chars, key=lambda char: char.size)[len(chars) // 2]
    start, end = min(char.x0 for char in chars), max(char.x1 for char in chars)
    return Line(chars, "".join(char.text for char in chars), start, end, main.y, main.size, False, False, False)
