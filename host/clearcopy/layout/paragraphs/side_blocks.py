"""Finds sidebars, cards and glossary entries. Their titles look like headings, but head no part of the document."""

import re
from itertools import pairwise
from statistics import mode

from clearcopy.layout.paragraphs.cues import SAME_SIZE
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind
from clearcopy.model.glyphs import Style

# A sidebar is at most this share as wide as the text beside it, and has at most this share of its letters.
SIDEBAR_WIDTH, SIDEBAR_LETTERS = 0.62, 0.5
# The most lines that a card has, and that a glossary's entry has.
CARD_LINES, ENTRY_LINES = 12, 8
# Titles that must follow each other in the alphabet before that is no chance.
FEWEST_ENTRIES = 5
# A few words, none of which counts parts as "Annex B" does.
TERM = re.compile(r"[^\W\d][^\s\d]+(?: [^\s\d]{2,}){0,4}")


class _Extent:
    def __init__(self, region: list[Stanza]) -> None:
        self.region = region
        self.lines = [line for stanza in region for line in stanza.lines]
        self.start, self.end = min(line.start for line in self.lines), max(line.end for line in self.lines)
        self.top, self.bottom = self.lines[0].y, self.lines[-1].y
        self.letters = sum(len(line.chars) for line in self.lines)

    @property
    def style(self) -> Style:
        """That of most of its lines."""
        return mode(line.chars[len(line.chars) // 2].glyph.style for line in self.lines)

    def is_sidebar_of(self, text: "_Extent") -> bool:
        if (
            self.end - self.start > SIDEBAR_WIDTH * (text.end - text.start)
            or self.letters > SIDEBAR_LETTERS * text.letters
        ):
            return False
        beside = [line for line in text.lines if self.top - line.size < line.y < self.bottom + line.size]
        has_prose = any(len(stanza.lines) > 2 and not stanza.keeps_lines for stanza in text.region)
        is_clear = all(line.end < self.start or self.end < line.start for line in beside[1:-1])
        return has_prose and len(beside) > 1 and is_clear

    def is_card_beside(self, other: "_Extent") -> bool:
        are_short = all(len(each.region) > 1 and len(each.lines) <= CARD_LINES for each in (self, other))
        is_level = abs(self.top - other.top) < self.lines[0].size / 2
        return are_short and is_level and self.region[0].size == other.region[0].size


def mark_side_blocks(regions: list[list[Stanza]], body_size: float) -> None:
    """A heading that the PDF's tags name stays one."""
    body = [region for region in regions if region[0].place is Place.BODY and not region[0].block]
    demoted = _glossary_terms([stanza for region in body for stanza in region], body_size)
    extents = [_Extent(region) for region in body if len(body) > 1 and _has_words(region)]
    titled = [each for each in extents if each.region[0].kind is Kind.HEADING]
    for own in extents:
        text = next(filter(own.is_sidebar_of, extents), None)
        is_side_heading = text and len(own.region) == 1 and own in titled and own.start < text.start
        if text and not (is_side_heading and own.region[0].text[0].isalnum()):
            demoted += own.region
            for stanza in own.region if own.style != text.style else ():
                stanza.place = Place.SIDE
        elif own in titled and any(own.is_card_beside(other) for other in titled if other is not own):
            demoted += own.region[:1]
    for stanza in demoted:
        if stanza.kind is Kind.HEADING and not stanza.level:
            stanza.kind = Kind.PARAGRAPH


def _has_words(region: list[Stanza]) -> bool:
    """Which a chart's labels and the parts of a formula lack."""
    return any(s.kind is Kind.HEADING or (len(s.lines) > 1 and not s.keeps_lines) for s in region)


def _glossary_terms(stanzas: list[Stanza], body_size: float) -> list[Stanza]:
    places = [at for at, s in enumerate(stanzas) if s.kind is Kind.HEADING and s.size < SAME_SIZE**2 * body_size]
    runs: list[list[Stanza]] = [[stanzas[at] for at in places[:1]]]
    for above, at in pairwise(places):
        term, last = stanzas[at], stanzas[above]
        is_short = 0 < sum(len(stanza.lines) for stanza in stanzas[above + 1 : at]) <= ENTRY_LINES
        is_word = bool(TERM.fullmatch(term.text)) and term.size == last.size
        if not (is_short and is_word and last.text.casefold() < term.text.casefold()):
            runs.append([])
        runs[-1].append(term)
    return [term for run in runs if len(run) >= FEWEST_ENTRIES for term in run]
