"""Lines as glyphs on the page."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from clearcopy.language.characters import is_full_width
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import ASCENT, Glyph, Source, Style
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# Measured sizes within these ratios are taken for one size of type. A line of a shaped script is measured roughly.
SAME_SIZE, ROUGHLY_SAME_SIZE = 1.09, 1.3
BOLDER = 1.28  # how much thicker than the page's usual stroke a bold one is
LEAST_SPACE = 0.21  # ems kept free between words, whose ink may overlap in slanted type
SIDE_BEARING = 0.04  # ems of white that belong to a word's first and last letter


class PixelFrame(NamedTuple):
    """How a picture's pixels lie on the page."""

    origin: Point
    dpi: float

    def length(self, pixels: float) -> float:
        return pixels * 72 / self.dpi

    def point(self, pixel: Point) -> Point:
        return Point(self.origin.x + self.length(pixel.x), self.origin.y + self.length(pixel.y))

    def box(self, pixels: Box) -> Box:
        return Box(*self.point(Point(pixels.x0, pixels.y0)), *self.point(Point(pixels.x1, pixels.y1)))

    def pixels(self, box: Box) -> Box:
        return Box(*(edge * self.dpi / 72 for edge in box.moved(-self.origin.x, -self.origin.y)))

    def rule(self, region: RotatedBox) -> Box:
        """A tilted rule becomes a level one through its middle."""
        return self.box(region._replace(angle=round(region.angle / 90) * 90).box)


def glyphs_of(lines: Sequence[OcrLine], frame: PixelFrame) -> tuple[Glyph, ...]:
    sizes = _steady_sizes(lines, frame)
    strokes = [[frame.length(line.stroke(word) / line.strip.scale) for word in line.words] for line in lines]
    usual = median(stroke / size for words, size in zip(strokes, sizes, strict=True) for stroke in words)
    glyphs: list[Glyph] = []
    for line, size, widths in zip(lines, sizes, strokes, strict=True):
        bold = _bold_words(line, [width / size / usual for width in widths])
        styles = [Style(size, is_bold) for is_bold in bold]
        glyphs += _column(line, styles, frame) if line.stacked else _row(line, styles, frame)
    return tuple(glyphs)


def _steady_sizes(lines: Sequence[OcrLine], frame: PixelFrame) -> list[float]:
    """Each line's size, replaced by the middle one of the largest group of lines that it could belong to."""
    sizes = np.array([frame.length(line.em / line.strip.scale) for line in lines])
    weights = np.array([min(line.strip.region.elongation, 20) for line in lines])
    is_exact = np.array([line.is_measured and len(line.letters) > 8 for line in lines])
    tolerances = np.log(np.where(is_exact, SAME_SIZE, ROUGHLY_SAME_SIZE))
    steady, waiting = sizes.copy(), np.ones(len(lines), bool)
    while waiting.any():
        apart = np.abs(np.log(sizes[waiting, np.newaxis] / sizes))
        nearest = apart[((apart < np.log(SAME_SIZE) / 2) @ (weights * waiting)).argmax()]
        group = waiting & (nearest < tolerances)
        steady[group] = np.median(sizes[group & (nearest < np.log(SAME_SIZE))])
        waiting &= ~group
    return [max(round(size, 1), 0.1) for size in steady.tolist()]


def _bold_words(line: OcrLine, thickness: Sequence[float]) -> list[bool]:
    """A short word shows too little to judge, so it follows its neighbours."""
    lengths = [sum(c.isalnum() for letter in word for c in letter.text) for word in line.words]
    weights = np.minimum(lengths, 4) ** 2 + 0.1
    pull = [0.12, 1, 0.12]
    smoothed = np.convolve(weights * thickness, pull)[1:-1] / np.convolve(weights, pull)[1:-1]
    return [bool(value > BOLDER) for value in smoothed]


def _spans(line: OcrLine) -> Iterator[tuple[int, Letter | None, float, float]]:
    """Word number, letter (None for a space), start and end, with no gaps between them."""
    bearing, end = SIDE_BEARING * line.em, None
    for number, word in enumerate(line.words):
        edges = [word[0].box.x0 - _bearing(word[0], line, bearing)]
        edges += [(left.box.x1 + right.box.x0) / 2 for left, right in pairwise(word)]
        edges.append(word[-1].box.x1 + _bearing(word[-1], line, bearing))
        edges = np.maximum.accumulate([edges[0] if end is None else end + LEAST_SPACE * line.em, *edges])[1:].tolist()
        if end is not None:
            yield number - 1, None, end, min(edges[0], end + line.em / 2)
        yield from ((number, letter, *span) for letter, span in zip(word, pairwise(edges), strict=True))
        end = edges[-1]


def _bearing(letter: Letter, line: OcrLine, usual: float) -> float:
    is_square = is_full_width(letter.text) and letter.text.isalpha()
    return max((line.em - letter.box.width) / 2, 0) if is_square else usual


def _row(line: OcrLine, styles: Sequence[Style], frame: PixelFrame) -> Iterator[Glyph]:
    angle = wrapped(line.strip.region.angle)
    for number, letter, start, end in _spans(line):
        origin = frame.point(line.strip.source_of(start, line.baseline))
        advance = frame.length((end - start) / line.strip.scale)
        text, confidence = (letter.text, letter.character.confidence) if letter else (" ", 1.0)
        yield Glyph(text, origin, advance, styles[number], angle, Source.OCR, confidence)


def _column(line: OcrLine, styles: Sequence[Style], frame: PixelFrame) -> Iterator[Glyph]:
    angle = wrapped(line.strip.region.angle - 90)
    for number, letter, start, end in _spans(line):
        if letter:
            size = styles[number].size
            x, y = frame.point(line.strip.source_of((start + end) / 2, len(line.strip.picture) / 2))
            origin = Point(x - size / 2, y + (ASCENT - 0.5) * size)
            yield Glyph(letter.text, origin, size, styles[number], angle, Source.OCR, letter.character.confidence)
