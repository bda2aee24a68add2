"""Listings as stanzas."""

from collections.abc import Sequence
from itertools import pairwise

from clearcopy.language.code import STATEMENT, TYPED_SYNTAX
from clearcopy.layout.code.lines import listed_lines
from clearcopy.layout.code.listing import ListedRow, Listing
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.cues import SPARE_ROOM, ends_sentence, runs_on, spare_room
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Kind

# Words in a line of prose, at least.
FEWEST_WORDS = 5
# Ems by which a listing's least indented line may stand in from the edge of its column.
DEEPEST_LISTING = 16


def listing_stanza(listing: Listing) -> Stanza:
    lines, indenting = listed_lines(listing)
    start, end = min(line.start for line in lines), max(line.end for line in lines)
    return Stanza(lines, start, end, keeps_lines=True, kind=Kind.CODE, indenting=indenting)


def displayed_code(lines: list[Line], above: list[Line]) -> Stanza | None:
    """For monospaced lines among proportional ones, with too little syntax to be sure of: a command, or its output."""
    if len(lines) == 1:
        has_syntax = STATEMENT.search(lines[0].text) or TYPED_SYNTAX.search(lines[0].text)
        if not has_syntax or (above and not ends_sentence(above[-1])):
            return None
    elif _is_wrapped_prose(lines):
        return None
    inked = [sorted((char for char in line.chars if char.text != " "), key=lambda char: char.x0) for line in lines]
    rows = [ListedRow(chars, line.y) for chars, line in zip(inked, lines, strict=True)]
    return listing_stanza(Listing(rows, [], frozenset()))


def _is_wrapped_prose(lines: list[Line]) -> bool:
    end = max(line.end for line in lines)
    wrapped = sum(
        sum(word.strip(",.").isalpha() for word in above.text.split()) >= FEWEST_WORDS
        and spare_room(above, below, end) < SPARE_ROOM
        and runs_on(above, below)
        for above, below in pairwise(lines)
    )
    return wrapped > 1 and 2 * wrapped >= len(lines) - 1


def note_columns(stanzas: Sequence[Stanza]) -> None:
    """Tells each listing where the prose of its column starts and ends."""
    for listing in (stanza for stanza in stanzas if stanza.indenting):
        prose = [each for each in stanzas if len(each.lines) > 1 and not each.keeps_lines and each.end > listing.start]
        near = [each for each in prose if abs(listing.start - each.start) < DEEPEST_LISTING * listing.size]
        listing.column = (min(each.start for each in near), max(each.lines[0].end for each in near)) if near else None
