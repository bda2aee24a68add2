"""Where two readings of one page lie on each other."""

from collections.abc import Sequence

import numpy as np

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph
from clearcopy.recover.words import touches

# Glyphs compared with all the others in one step, which bounds its memory.
BATCH = 256


def lie_within(these: Sequence[Glyph], those: Sequence[Glyph], margin: float) -> list[bool]:
    """Whether each of these has its middle in one of those, grown by `margin` ems."""
    return [index >= 0 for index in holders([glyph.box.centre for glyph in these], those, margin)]


def holders(these: Sequence[Point], those: Sequence[Glyph], margin: float) -> list[int]:
    """For each of these, the nearest of those that holds it, or -1."""
    if not these or not those:
        return [-1] * len(these)
    boxes = np.array([glyph.box.grown(margin * glyph.style.size) for glyph in those], np.float32)
    centres, halves = (boxes[:, :2] + boxes[:, 2:]) / 2, np.maximum((boxes[:, 2:] - boxes[:, :2]) / 2, 1e-3)
    points = np.array(these, np.float32)
    found: list[int] = []
    for start in range(0, len(points), BATCH):
        x, y = (
            np.abs(points[start : start + BATCH, axis, None] - centres[:, axis]) / halves[:, axis] for axis in (0, 1)
        )
        reach = np.maximum(x, y)
        found += np.where(reach.min(axis=1) <= 1, reach.argmin(axis=1), -1).tolist()
    return found


def split_words(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    words: list[list[Glyph]] = [[]]
    for glyph in glyphs:
        if glyph.text == " ":
            words.append([])
        elif not words[-1] or touches(words[-1][-1], glyph) or touches(glyph, words[-1][-1]):
            words[-1].append(glyph)
        else:
            words.append([glyph])
    return [word for word in words if word]


def with_words_replaced(
    glyphs: Sequence[Glyph], replacements: Sequence[tuple[Sequence[Glyph], Sequence[Glyph]]]
) -> list[Glyph]:
    """Each replacement is one of `split_words(glyphs)`, with the glyphs that take its place."""
    instead: dict[int, Sequence[Glyph]] = {id(glyph): () for word, _ in replacements for glyph in word}
    instead |= {id(word[0]): new for word, new in replacements}
    return [each for glyph in glyphs for each in instead.get(id(glyph), [glyph])]
