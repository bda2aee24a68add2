"""A page's glyphs of one direction, turned upright so that artwork can be held against their lines."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Source

Measures = NDArray[np.float64]

# Degrees. The lines of one warped scan differ by less.
SAME_DIRECTION = 4
# Ems above the baseline at which the small letters have their middle.
MIDDLE = 0.3
# Ems: a word space, and the widest gap within a phrase.
SPACE, PHRASE_GAP = 0.25, 0.9
# The confidence of a glyph that the user is to check.
UNSURE = 0.4


class Setting:
    """It also collects changes, which take effect in `edited`. Indices are those of `glyphs`."""

    def __init__(self, glyphs: Sequence[Glyph], quarter: int | None = None) -> None:
        """`quarter` is the direction in right angles. Without it, that of most glyphs is taken."""
        self.glyphs, self._asked = glyphs, quarter
        rows = [(*g.origin, g.advance, g.style.size, g.angle, g.text.isspace(), g.comment) for g in glyphs]
        x, y, advance, size, angles, blank, comment = np.fromiter(chain.from_iterable(rows), float).reshape(-1, 7).T
        quarters = np.round(angles / 90).astype(int) % 4
        counts = np.bincount(quarters, minlength=4)
        self.quarters: list[int] = np.flatnonzero(counts).tolist()
        self.quarter = int(counts.argmax()) if quarter is None else quarter
        tilts = (angles - 90 * self.quarter + 180) % 360 - 180
        tilt = float(np.median(tilts[quarters == self.quarter])) if counts[self.quarter] else 0.0
        self._turn = cmath.rect(1, -math.radians(90 * self.quarter + tilt))
        origins = (x + 1j * y) * self._turn
        self.x0: Measures = origins.real
        self.x1: Measures = origins.real + advance
        self.y: Measures = origins.imag
        self.size: Measures = np.maximum(size, 0.1)
        self.is_along = np.abs(tilts - tilt) <= SAME_DIRECTION
        self._blanks = np.flatnonzero(self.is_along & (blank > 0))
        self.comments: list[int] = np.flatnonzero(self.is_along & (comment > 0)).tolist()
        inked = np.flatnonzero(self.is_along & (blank == 0) & (comment == 0))
        middles = (self.y - MIDDLE * self.size)[inked]
        order = middles.argsort(kind="stable")
        self._inked, self._middles = inked[order], middles[order]
        self.em = float(np.median(self.size[inked])) if len(inked) else 10.0
        self._instead: dict[int, list[Glyph]] = {}
        self._added: dict[int, list[Glyph]] = defaultdict(list)

    def upright(self, box: Box) -> Box:
        """Turned about its centre, since what is found on a tilted scan is given as a level box."""
        return self._turned(box, self._turn)

    def on_page(self, box: Box) -> Box:
        return self._turned(box, 1 / self._turn)

    def between(self, top: float, bottom: float) -> NDArray[np.intp]:
        """The inked glyphs whose middles lie between two heights, from left to right."""
        found = self._inked[self._middles.searchsorted(top) : self._middles.searchsorted(bottom)]
        return np.asarray(found[self.x0[found].argsort(kind="stable")], np.intp)

    def has_text_between(self, top: float, bottom: float) -> bool:
        return bool(self._middles.searchsorted(top) < self._middles.searchsorted(bottom))

    def within(self, box: Box) -> list[int]:
        found = self.between(box.y0, box.y1)
        centres = (self.x0[found] + self.x1[found]) / 2
        return list(found[(box.x0 < centres) & (centres < box.x1)].tolist())

    def beside(self, box: Box) -> tuple[int | None, int | None]:
        """The nearest glyphs on its left and on its right whose middles are level with some of it."""
        found = self.between(box.y0, box.y1)
        centres = (self.x0[found] + self.x1[found]) / 2
        left, right = found[centres <= box.x0], found[centres >= box.x1]
        return int(left[self.x1[left].argmax()]) if len(left) else None, int(right[0]) if len(right) else None

    def middle(self, index: int) -> float:
        return float(self.y[index] - MIDDLE * self.size[index])

    def band(self, index: int, x0: float, x1: float) -> Box:
        """A stretch of that glyph's line."""
        reach = MIDDLE * float(self.size[index])
        return Box(x0, self.middle(index) - reach, x1, self.middle(index) + reach)

    def phrase(self, index: int) -> list[int]:
        """The glyphs of its line that no wide gap parts from it."""
        row = self.between(*self.band(index, 0, 0)[1::2])
        gaps = self.x0[row[1:]] - np.maximum.accumulate(self.x1[row])[:-1]
        parts = np.split(row, np.flatnonzero(gaps > PHRASE_GAP * self.size[index]) + 1)
        return next((list(part.tolist()) for part in parts if index in part), [index])

    def text(self, indices: Iterable[int]) -> str:
        return "".join([self.glyphs[index].text for index in indices])

    def point(self, x: float, y: float) -> Point:
        place = complex(x, y) / self._turn
        return Point(float(place.real), float(place.imag))

    def drawn(self, text: str, x0: float, x1: float, beside: int, y: float | None = None) -> Glyph:
        """A new glyph in the type of another, and on its line unless a baseline is given."""
        other, origin = self.glyphs[beside], self.point(x0, self.y[beside] if y is None else y)
        return Glyph(text, origin, float(x1 - x0), other.style, other.angle, Source.DRAWN, tag=other.tag)

    def add(self, glyphs: Iterable[Glyph], left: int | None, right: int | None = None) -> None:
        """As if they were painted after `left`, or else before `right`, or else last."""
        self._added[left + 1 if left is not None else len(self.glyphs) if right is None else right] += glyphs

    def replace(self, index: int, *glyphs: Glyph) -> None:
        self._instead[index] = list(glyphs)

    def drop(self, indices: Iterable[int]) -> None:
        self._instead |= {index: [] for index in indices}

    def drop_blanks(self, box: Box) -> None:
        found = self._blanks
        x, y = (self.x0[found] + self.x1[found]) / 2, self.y[found] - MIDDLE * self.size[found]
        self.drop(found[(box.x0 < x) & (x < box.x1) & (box.y0 < y) & (y < box.y1)].tolist())

    def edited(self) -> "Setting":
        return Setting(self.result(), self._asked) if self._instead or self._added else self

    def result(self) -> Sequence[Glyph]:
        if not (self._instead or self._added):
            return self.glyphs
        glyphs: list[Glyph] = []
        for index, glyph in enumerate(self.glyphs):
            glyphs += self._added.get(index, ())
            glyphs += self._instead.get(index, (glyph,))
        return glyphs + self._added.get(len(self.glyphs), [])

    def _turned(self, box: Box, turn: complex) -> Box:
        if turn == 1:
            return box
        centre = complex(*box.centre) * turn
        width, height = (box.height, box.width) if self.quarter % 2 else (box.width, box.height)
        return Box(centre.real - width / 2, centre.imag - height / 2, centre.real + width / 2, centre.imag + height / 2)
