"""Joins a viewer's characters to our glyphs by their place on the page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from clearcopy.model import Glyph, Source
from clearcopy.selection.viewer_text import Place

# Ems. A glyph further than this from every character is one that the viewer doesn't know, as in a picture.
REACH = 1.2
# Being on another line counts this many times more than being further along the line.
ACROSS_WEIGHT = 3


def viewer_positions(glyphs: Sequence[Glyph], places: Iterable[Place]) -> list[tuple[int, ...]]:
    """For each glyph, the positions in the viewer's text that stand for it."""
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
        return () if glyph.source is Source.OCR else tuple(by_origin.get(glyph.origin.spot, ()))

    return [same_origin(glyph) or nearest(glyph) for glyph in glyphs]
