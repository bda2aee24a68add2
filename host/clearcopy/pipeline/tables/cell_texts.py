"""The text of every cell of a table, whether it was selected or not, since a sum needs all its terms."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import PageBox, Shift
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Source
from clearcopy.model.page import Page

# Ems. No space within a number is as wide.
WIDE_SPACE = 0.75


class CellText(NamedTuple):
    """A line's end is a line feed, and a wide space is a tab. Marks of notes and struck text are left out."""

    text: str
    doubts: Mapping[int, PageBox]  # by their offsets
    is_recognised: bool


def cell_text(page: Page, stanzas: Iterable[Stanza]) -> CellText:
    text, doubts, is_recognised = "", {}, False
    for line in (line for stanza in stanzas for line in stanza.lines):
        space, before = "\n", None
        for char in line.chars:
            if char.text == " ":
                space = space or " "
            elif char.shift is Shift.NONE and not char.glyph.struck:
                text += ("\t" if before and _are_far_apart(before, char) else space) if text else ""
                if char.absorbed or char.glyph.confidence < DOUBTFUL_BELOW:
                    glyph = min((page.glyphs[index] for index in char.indices), key=lambda glyph: glyph.confidence)
                    if glyph.confidence < DOUBTFUL_BELOW and len(char.text) == 1:
                        doubts[len(text)] = PageBox(page.number, glyph.box)
                text, space, before = text + char.text, "", char
                is_recognised |= char.glyph.source is Source.OCR
            else:
                before = char
    return CellText(text, doubts, is_recognised)


def _are_far_apart(one: Char, other: Char) -> bool:
    return max(other.x0 - one.x1, one.x0 - other.x1) > WIDE_SPACE * one.size
