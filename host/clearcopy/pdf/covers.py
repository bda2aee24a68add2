"""Finds the boxes that black text out, and the marks that lie under them."""

import cmath
import math
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import REDACTED, Glyph, Source, Style
from clearcopy.pdf.drawing import Cover, Mark
from clearcopy.pdf.visibility import BLACK, LOOKING_DPI, Flags, Paint, Render, Sight, is_black

Indices = NDArray[np.intp]

# Points. A thinner box is a rule, even through small print, and a picture or a pen that is thicker covers no one line.
THINNEST, THICKEST_STRIP = 4.0, 30.0
# Grey levels, of 255. A lighter box than the first is no black one, and than the second is white-out or shading.
BLACK_SHADE, PALE_SHADE = 70, 200
# A box that hides nothing is darker than this, and its colour's channels differ by less. Navy is a decoration.
PITCH_BLACK, NEUTRAL = 38, 0.06
# A box is plain if this share of it is within so many grey levels of one shade.
PLAIN_SHARE, PLAIN_RANGE = 0.985, 24
# Ems. A box in another colour than black hides a line or two. A taller one may be a panel on a slide.
TALLEST_COLOURED = 3.0
# Points. Hidden text that is smaller was never meant to be read, as under a publisher's logo.
SMALLEST_TYPE = 3.0
# Ems. A box that is shorter than this both ways is a dot, or a stroke of an outlined letter.
SMALLEST_EMS = 0.6
# Ems between two hidden glyphs of one line.
WIDEST_GAP = 1.5
# Marks. Fewer under a picture or a coloured box are specks in an OCR layer, or lie under a logo.
FEWEST_IN_ARTWORK = 4
# Boxes that are looked at. A page with more is a map or a heat chart.
MOST_BOXES = 1500
# What is written on a redaction: a word for it, or the exemptions of a freedom of information act.
LABEL = re.compile(
    r"\[?(?:redacted|withheld|privileged|geschwärzt|caviardé|expurgé|censurado|omissis)\]?"
    r"|(?:(?:\(b\)|b|s\.|exemption) ?\(?\d\d?\)? ?(?:\(\w\)|[a-f]\b)*[,; ]*)+",
    re.IGNORECASE,
)


def find_covers(
    marks: Sequence[Mark], sight: Sight, paints: Sequence[Paint], render: Render
) -> tuple[list[Cover], Flags]:
    """With the marks that they take out: those that they hide, and their labels."""
    hides_any = bool((sight.hidden & sight.on_page).any())
    likely = [paint for paint in paints if _could_cover(paint, hides_any)]
    if not (likely or hides_any):
        return [], np.zeros(len(marks), bool)
    search = _CoverSearch(marks, sight, render)
    covers = [cover for paint in likely[::-1][:MOST_BOXES] if (cover := search.cover_by(paint))]
    return covers + search.covers_in_pictures(), search.taken


def _could_cover(paint: Paint, hides_any: bool) -> bool:
    thickness, length = sorted((paint.box.width, paint.box.height))
    if thickness < THINNEST:
        return False
    if paint.colour is None:
        return 2 * thickness < length and thickness < THICKEST_STRIP
    is_grey = max(paint.colour) - min(paint.colour) < NEUTRAL and thickness < THICKEST_STRIP
    return is_black(paint.colour) or ((hides_any or is_grey) and 255 * min(paint.colour) < PALE_SHADE)


class _CoverSearch:
    def __init__(self, marks: Sequence[Mark], sight: Sight, render: Render) -> None:
        self._marks, self._sight, self._render = marks, sight, render
        self._x, self._y = np.ascontiguousarray((sight.cores[:, :2] + sight.cores[:, 2:]).T / 2)
        self._seen: set[Box] = set()
        self.taken = np.zeros(len(marks), bool)

    def cover_by(self, paint: Paint) -> Cover | None:
        box, sight = paint.box, self._sight
        if box in self._seen:
            return None
        self._seen.add(box)
        within = (box.x0 < self._x) & (self._x < box.x1) & (box.y0 < self._y) & (self._y < box.y1)
        inside = np.flatnonzero(within & sight.on_page & ~self.taken)
        shows = (inside >= paint.after) & ~sight.hidden[inside] & ~sight.unpainted[inside]
        if is_black(paint.colour):
            shows &= ~(sight.colours[inside].max(axis=1) < BLACK)
        label = "".join([self._marks[index].glyph.text for index in inside[shows].tolist()]).strip()
        if label and not LABEL.fullmatch(label):
            return None
        under = self._inked(inside[~shows])
        if not label and not self._is_redaction(paint, under):
            return None
        self.taken[inside] = True
        return Cover(box, tuple(map(self._sign, self._lines(under))), label)

    def covers_in_pictures(self) -> list[Cover]:
        """Where text lies under a pen's stroke, or under the black of a scan."""
        flat = self._inked(np.flatnonzero(self._sight.is_flat & self._sight.on_page & ~self.taken))
        if 2 * len(flat) > len(self._marks):  # a photograph lies over the page
            return []
        dark = [index for index in flat if self._shade(Box(*self._sight.cores[index])) < BLACK_SHADE]
        lines = [line for line in self._lines(dark) if len(line) >= FEWEST_IN_ARTWORK]
        self.taken[[index for line in lines for index in line]] = True
        return [Cover(sign.box, (sign,)) for sign in map(self._sign, lines)]

    def _is_redaction(self, paint: Paint, under: list[int]) -> bool:
        box = paint.box
        if paint.colour and not is_black(paint.colour):
            hidden = [self._marks[index].glyph.style.size for index in under if self._sight.hidden[index]]
            if len(hidden) <= len(under) / 2 or len(hidden) < FEWEST_IN_ARTWORK:
                return False
            if min(box.width, box.height) > TALLEST_COLOURED * max(hidden) and not self._cuts_a_line(under):
                return False
        if under and max(box.width, box.height) < SMALLEST_EMS * self._marks[under[0]].glyph.style.size:
            return False
        # A pen's ends are round, and a frame may run round the box.
        edge = min(box.width, box.height) / 4
        ends = edge * (1 if paint.solid else 2)
        across, down = (ends, edge) if box.width > box.height else (edge, ends)
        inner = Box(box.x0 + across, box.y0 + down, box.x1 - across, box.y1 - down)
        shade = self._shade(box.grown(-THINNEST) if edge > THICKEST_STRIP / 4 else inner)
        if under:
            return shade < (PALE_SHADE if paint.colour else BLACK_SHADE)
        if paint.colour is None:  # the picture is grey, so its hue is unknown
            return shade < PITCH_BLACK / 2
        return shade < PITCH_BLACK and max(paint.colour) - min(paint.colour) < NEUTRAL

    def _cuts_a_line(self, under: list[int]) -> bool:
        beside = [(at, at + step) for line in self._lines(under) for at, step in ((line[0], -1), (line[-1], 1))]
        return any(
            0 <= other < len(self._marks) and not self._sight.hidden[other] and len(self._lines([own, other])) == 1
            for own, other in beside
        )

    def _shade(self, box: Box) -> float:
        """That of white paper, unless the page is plain there."""
        picture, scale = self._render(LOOKING_DPI)
        x0, y0, x1, y1 = (max(round(edge * scale), 0) for edge in box)
        pixels = picture[y0 : max(y1, y0 + 1), x0 : max(x1, x0 + 1)]
        if not pixels.size:
            return 255
        shade = float(np.median(pixels[::2, ::2]))
        return shade if (np.abs(pixels.astype(np.int16) - round(shade)) < PLAIN_RANGE).mean() > PLAIN_SHARE else 255

    def _inked(self, indices: Indices) -> list[int]:
        glyphs = ((index, self._marks[index].glyph) for index in indices.tolist())
        return [index for index, glyph in glyphs if not glyph.text.isspace() and glyph.style.size > SMALLEST_TYPE]

    def _lines(self, indices: Sequence[int]) -> list[list[int]]:
        lines: list[list[int]] = []
        for index in indices:
            glyph, last = self._marks[index].glyph, self._marks[lines[-1][-1]].glyph if lines else None
            step = _step(last, glyph) / max(last.style.size, glyph.style.size, 1) if last else complex(0, 1)
            if abs(step.imag) < 0.5 and abs(step.real) < 1 + WIDEST_GAP:
                lines[-1].append(index)
            else:
                lines.append([index])
        return lines

    def _sign(self, line: Sequence[int]) -> Glyph:
        """It keeps the line's place and size, and nothing else of it."""
        glyphs = [self._marks[index].glyph for index in line]
        first = min(glyphs, key=lambda glyph: _step(glyphs[0], glyph).real)
        length = max(_step(first, glyph).real + glyph.advance for glyph in glyphs)
        return Glyph(REDACTED, first.origin, length, Style(first.style.size), first.angle, Source.DRAWN, tag=first.tag)


def _step(first: Glyph, second: Glyph) -> complex:
    return (complex(*second.origin) - complex(*first.origin)) * cmath.rect(1, -math.radians(first.angle))
