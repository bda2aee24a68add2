"""Joins a viewer's characters to our glyphs by their place on the page."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from clearcopy.layout.viewer_check import Viewed
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import REDACTED, TICKED, Glyph, Source
from clearcopy.selection.viewer_text import ViewerCharacter

# Ems. A glyph further than this from every character is one that the viewer doesn't know, as in a picture.
REACH = 1.2
# Being on another line counts this many times more than being further along the line.
ACROSS_WEIGHT = 3
LINE_ENDS = "\n\x02\ufffe"


def viewer_positions(
    glyphs: Sequence[Glyph], places: Iterable[ViewerCharacter], moved: Mapping[Point, Point]
) -> list[tuple[int, ...]]:
    """For each glyph, the positions in the viewer's text that stand for it. `moved` has the PDF's origins by ours."""
    places = list(places)
    if not places:
        return [()] * len(glyphs)
    by_origin = defaultdict(list)
    for place in places:
        by_origin[place.origin.spot].append(place.position)
    boxes = np.array([place.box for place in places], np.float32)
    centres, halves = ((boxes[:, :2] + boxes[:, 2:]) / 2).T, ((boxes[:, 2:] - boxes[:, :2]) / 2).T

    def nearest(glyph: Glyph) -> tuple[int, ...]:
        offsets = np.abs(centres - np.array(glyph.box.centre, np.float32)[:, None])
        along, across = np.maximum(offsets - halves, 0)[:: 1 if round(glyph.angle / 90) % 2 == 0 else -1]
        distances = along + ACROSS_WEIGHT * across
        best = int((distances + offsets.sum(axis=0) / 100).argmin())
        return (places[best].position,) if distances[best] <= REACH * glyph.style.size else ()

    def same_origin(glyph: Glyph) -> tuple[int, ...]:
        origin = glyph.moved_from or glyph.origin
        origin = moved.get(origin, origin)
        return () if glyph.source is Source.OCR else tuple(by_origin.get(origin.spot, ()))

    def under(glyph: Glyph) -> tuple[int, ...]:
        """A viewer selects the text that a redaction hides, and the cross that was typed into a box."""
        box = glyph.box
        inside = (box.x0 < centres[0]) & (centres[0] < box.x1) & (box.y0 < centres[1]) & (centres[1] < box.y1)
        return tuple(places[at].position for at in np.flatnonzero(inside).tolist())

    def positions(glyph: Glyph) -> tuple[int, ...]:
        if glyph.comment:  # no viewer selects one with the page's text
            return ()
        if glyph.source is Source.DRAWN:
            return under(glyph) if glyph.text.startswith((REDACTED, TICKED)) else ()
        return same_origin(glyph) or (() if glyph.field and glyph.source is not Source.OCR else nearest(glyph))

    return list(map(positions, glyphs))


def as_viewed(glyphs: Sequence[Glyph], positions: Sequence[tuple[int, ...]], text: str) -> dict[int, Viewed]:
    """Each glyph's word and line in the viewer's text. PDFium has a sign of its own for a hyphen that ends a line."""
    words = [0, *accumulate(character.isspace() or character in LINE_ENDS for character in text)]
    lines = [0, *accumulate(character in LINE_ENDS for character in text)]
    viewed = {}
    for index, (glyph, found) in enumerate(zip(glyphs, positions, strict=True)):
        if found and glyph.text.strip():  # several, where texts are printed over each other
            position = next((at for at in found if text[at] == glyph.text[0]), found[0])
            viewed[index] = Viewed(position, words[position], lines[position])
    return viewed
