"""Tells headings, list items, code, captions, footnotes and verse from plain paragraphs."""

import re
from itertools import groupby, pairwise

from clearcopy.language.labels import BULLETED, CAPTION, FIELD, LEADER
from clearcopy.layout.lines.line import Line
from clearcopy.layout.order.tags import HEADING_ROLES
from clearcopy.layout.paragraphs.breaks import stanzas_of
from clearcopy.layout.paragraphs.cues import (
    INDENT,
    SAME_SIZE,
    SPARE_ROOM,
    ends_sentence,
    runs_on,
    same_size,
    spare_room,
)
from clearcopy.layout.paragraphs.labels import list_label_length, note_mark_length
from clearcopy.layout.paragraphs.listings import displayed_code
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.layout.paragraphs.wrapping import Wrap
from clearcopy.model.blocks import Kind, Shift

LONGEST_HEADING = 160  # characters: two or three lines
# A footnote's size is at most this share of the text's.
FOOTNOTE_SIZE = 0.93
# Among an address's lines, only one that is this many times the text's size is a heading.
TITLE_SIZE = 1.5
# Ems between the baselines of its lines, at most.
BLOCK_PITCH = 2.1
# What a formula has, and a heading doesn't.
EQUATION = re.compile(r"^[=+≤≥<>≈]|[∑∏∫].*[=(\[]|=.*[∑∏∫]")
# Statutes cite their notes on the baseline: "the Act(a)".
LETTER_CITED = re.compile(r"\(([a-z])\)(?<=\w\(.\))")


def classified(lines: list[Line], body_size: float, is_typewritten: bool) -> list[Stanza]:
    """A region's paragraphs. On a typewritten page, a monospaced font is no sign of code."""
    stanzas: list[Stanza] = []
    prose: list[Line] = []
    for is_monospaced, group in groupby(lines, key=lambda line: line.is_monospaced):
        stretch = list(group)
        if is_monospaced and not is_typewritten and (code := displayed_code(stretch, prose)):
            stanzas += [*_prose(prose, body_size), code]
            prose = []
        else:
            prose += stretch
    return stanzas + _prose(prose, body_size)


def as_separate_lines(lines: list[Line], body_size: float) -> list[Stanza]:
    """For an address or the like, whose lines stay apart unless a sentence plainly goes on."""
    start, end = min(line.start for line in lines), max(line.end for line in lines)
    stanzas: list[Stanza] = []
    for above, line in zip([None, *lines], lines, strict=False):
        is_near = bool(above and line.y - above.y < BLOCK_PITCH * line.size and same_size(above.size, line.size))
        is_full = bool(above and spare_room(above, line, end) < SPARE_ROOM)
        goes_on = bool(above and is_near and is_full and runs_on(above, line) and not FIELD.match(line.text))
        goes_on &= len(line.text) > len("vs.")
        line.wrap = Wrap.SENTENCE_GOES_ON if goes_on else Wrap.IN_A_BLOCK
        if goes_on:
            stanzas[-1].lines.append(line)
        else:
            stanzas.append(Stanza([line], start, end, is_set_off=not is_near))
    for stanza in stanzas:
        if stanza.size > TITLE_SIZE * body_size and _looks_like_heading(stanza, body_size):
            stanza.kind = Kind.HEADING
    stanzas = _with_short_lines_together(stanzas)
    for stanza in stanzas:
        stanza.keeps_lines |= _is_lone_line(stanza)
    return stanzas


def mark_footnotes(regions: list[list[Stanza]], body_size: float) -> None:
    """Small text at the foot of a column, from the first note whose mark is raised there or in the text."""
    stanzas = [stanza for region in regions for stanza in region]
    cited = _raised_marks(stanzas) | {mark for stanza in stanzas for mark in LETTER_CITED.findall(stanza.text)}
    body = [stanza for stanza in stanzas if stanza.size > FOOTNOTE_SIZE * body_size and len(stanza.text) > 8]
    # A figure or a footer in the text's size may stand below a note that the text surely cites.
    wrapped = [s for s in body if len(s.lines) > 1 and s.kind is not Kind.CAPTION and not s.keeps_lines]
    cited_in_prose = _raised_marks(wrapped)
    for region in regions:
        in_notes = False
        for stanza in region:
            first = stanza.lines[0]
            if stanza.size > FOOTNOTE_SIZE * body_size or stanza.kind is Kind.CODE or stanza.cell:
                in_notes = False
                continue
            length = note_mark_length(first)
            mark = "".join(char.text for char in first.chars[:length]).strip(" .()")
            is_symbol = not (mark.isascii() and mark.isalnum())
            is_note = length and (first.chars[0].shift is Shift.SUPER or mark in cited or is_symbol)
            if is_note and (in_notes or _is_at_the_foot(stanza, wrapped if mark in cited_in_prose else body)):
                stanza.kind, stanza.label_length, stanza.keeps_lines = Kind.FOOTNOTE, length, False
                in_notes = True
            elif in_notes:
                stanza.kind, stanza.label_length = Kind.FOOTNOTE, 0


def _raised_marks(stanzas: list[Stanza]) -> set[str]:
    return {
        "".join(char.text for char in chars).strip("()")
        for stanza in stanzas
        for line in stanza.lines
        if line.has_shifts
        for shift, chars in groupby(line.chars, key=lambda char: char.shift)
        if shift is Shift.SUPER
    }


def _is_at_the_foot(note: Stanza, body: list[Stanza]) -> bool:
    column = [s for s in body if s.place is Place.BODY and s.start < note.end and note.start < s.end]
    return bool(column) and all(stanza.lines[0].y < note.lines[0].y for stanza in column)


def _prose(lines: list[Line], body_size: float) -> list[Stanza]:
    stanzas = stanzas_of(lines) if lines else []
    for above, stanza in pairwise(stanzas):
        last = above.lines[-1]
        stanza.is_set_off |= stanza.lines[0].is_bold and not last.is_bold and ends_sentence(last)  # by its weight
    for stanza in stanzas:
        _classify(stanza, body_size)
    for above, stanza in pairwise(stanzas):
        is_announced = above.text.endswith(":") and stanza.text.endswith(("?", "!"))  # a sentence that is displayed
        if stanza.kind is Kind.HEADING and is_announced and not stanza.level:
            stanza.kind = Kind.PARAGRAPH
    _settle_lists(stanzas)
    return _with_short_lines_together(stanzas)


def _classify(stanza: Stanza, body_size: float) -> None:
    first = stanza.lines[0]
    role = stanza.tag[-1].role if stanza.tag else ""
    if role == "Caption" or CAPTION.match(first.text):
        stanza.kind = Kind.CAPTION
    elif (role in HEADING_ROLES and len(stanza.text) < 2 * LONGEST_HEADING) or _looks_like_heading(stanza, body_size):
        stanza.kind, stanza.level = Kind.HEADING, HEADING_ROLES.get(role, 0)
    elif length := list_label_length(first):
        stanza.kind, stanza.label_length = Kind.LIST_ITEM, length


def _looks_like_heading(stanza: Stanza, body_size: float) -> bool:
    text, first = stanza.text, stanza.lines[0]
    if len(text) > LONGEST_HEADING or sum(map(str.isalpha, text)) < 2 or BULLETED.match(text) or LEADER.search(text):
        return False
    if EQUATION.search(text) or (text[0] in "“„«" and text.rstrip(".")[-1:] in "”“»" and len(stanza.lines) > 1):
        return False
    if text.endswith((",", ";")) or text[0].islower() or (first.is_tabbed and not list_label_length(first)):
        return False
    if stanza.size > SAME_SIZE * body_size:
        return not text.endswith(".") or len(stanza.lines) == 1
    is_bold = all(line.is_bold for line in stanza.lines)
    return is_bold and stanza.is_set_off and stanza.size > FOOTNOTE_SIZE * body_size and not text.endswith((".", ":"))


def _settle_lists(stanzas: list[Stanza]) -> None:
    """Gives each item its depth. A lone "J. Smith", "* see above" or "- 5" is not a list."""
    items = [stanza for stanza in stanzas if stanza.kind is Kind.LIST_ITEM]
    if len(items) == 1 and re.match(r"[^\W\d]\.|\*|[-–] \d", items[0].text):
        items[0].kind, items[0].label_length = Kind.PARAGRAPH, 0
    indents: list[float] = []
    for stanza in stanzas:
        first = stanza.lines[0]
        slack = INDENT * first.size
        while indents and first.start < indents[-1] + slack:
            indents.pop()
        if stanza.kind is Kind.LIST_ITEM:
            indents.append(first.start + slack / 2)
            stanza.level = len(indents)


def _with_short_lines_together(stanzas: list[Stanza]) -> list[Stanza]:
    """The lines of an address or a verse are one paragraph, with breaks in it."""
    joined: list[Stanza] = []
    for stanza in stanzas:
        last = joined[-1] if joined else None
        if last and not stanza.is_set_off and _is_lone_line(stanza) and (last.keeps_lines or _is_lone_line(last)):
            last.lines += stanza.lines
            last.keeps_lines = True
        else:
            joined.append(stanza)
    return joined


def _is_lone_line(stanza: Stanza) -> bool:
    return stanza.kind is Kind.PARAGRAPH and len(stanza.lines) == 1
