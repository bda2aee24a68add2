"""Parts cells that touch, with no rule or gap between them."""

from itertools import pairwise
from operator import attrgetter

from clearcopy.layout.tables.phrase_gaps import KERNING
from clearcopy.layout.tables.phrases import AMOUNT, Phrase
from clearcopy.model.glyphs import Source

# Ems. Cells that a program aligns differ by less.
EXACT = 0.05


def amounts_apart(phrase: Phrase, gutters: list[float]) -> list[Phrase]:
    """OCR reads amounts that fill their columns as one word."""
    pieces = phrase.cut(lambda left, right: any(left.centre < at <= right.centre for at in gutters))
    return (
        pieces
        if all(AMOUNT.fullmatch(piece.text) for piece in pieces) and not AMOUNT.fullmatch(phrase.text)
        else [phrase]
    )


def apart_at_seams(phrase: Phrase, columns: list[list[Phrase]]) -> list[Phrase]:
    """A spreadsheet cuts long text off where the next cell starts.

    `columns` holds the other phrases of each further column that this one reaches into.
    """
    if not columns:
        return [phrase]
    painted = sorted(phrase.chars, key=attrgetter("index"))
    for at, (last, first) in enumerate(pairwise(painted), 1):
        gap = (first.x0 - last.x1) / last.size
        is_seam = gap < -KERNING or (gap < KERNING and last.text.islower() and not first.text.islower())
        if is_seam and first.text.isalnum() and not (last.blank_right or first.glyph.source is Source.OCR):
            rest = Phrase.of(painted[at:])
            starts = sum(abs(other.x0 - rest.x0) < EXACT * rest.size for other in columns[0])
            ends = sum(abs(other.x1 - rest.x1) < EXACT * rest.size for other in columns[0]) if rest.is_number else 0
            if 2 * max(starts, ends) > len(columns[0]):
                return [Phrase.of(painted[:at]), *apart_at_seams(rest, columns[1:])]
    return [phrase]
