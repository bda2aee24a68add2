"""Sorts a page's artwork into rules, shading, pictures and shapes that could be letters."""

from typing import Any

from pymupdf import mupdf

from clearcopy.model.geometry import Box, Point
from clearcopy.pdf.drawing import Outline
from clearcopy.pdf.mupdf.outlines import OutlineShelf
from clearcopy.pdf.visibility import Colour

# Points that a rule's ends may differ by, across it.
LEVEL = 0.5
# Points. A shorter stroke is a tick or part of a drawing.
SHORTEST_RULE = 3.0
# Points. An underscore in a heading is no longer.
LONGEST_BAR = 14.0
# Points. The ends of a visible space are lower.
TALLEST_TICK = 2.5
# Points. From the thickness of a hyphen in small print to the height of a title.
LETTER_HEIGHTS = (0.25, 72.0)
# Points, each way. From the dot of a radio button to a generous tick.
SMALL_SHAPE = (2.0, 32.0)
LARGEST_DOT = 1.6  # points
# A colour with every channel above this is the paper's.
PAPER = 0.985


def box_of(rect: Any) -> Box:
    return Box(rect.x0, rect.y0, rect.x1, rect.y1)


class Artwork:
    # Points. A thicker line is a bar.
    THICKEST_RULE = 3.5

    def __init__(self, shelf: OutlineShelf) -> None:
        self._shelf = shelf
        self.rules: list[Box] = []
        self.fills: list[Box] = []
        self.pictures: list[Box] = []
        self.outlines: list[Outline] = []
        self.bars: list[Box] = []
        self.small_shapes: list[Box] = []
        self.dotted: list[Box] = []  # each dot, or the line that several make
        self._tracer = _Tracer()

    def add_picture(self, box: Box) -> None:
        self._note_bar(box)
        self.note_small_shape(box)
        (self.rules if self._is_rule(box) and min(box.width, box.height) < 1.5 else self.pictures).append(box)

    def add_fill(
        self, path: Any, even_odd: int, ctm: Any, box: Box, rectangle: bool, colour: Colour | None
    ) -> list[Box]:
        """Returns the rectangles that it consists of."""
        self.note_small_shape(box)
        if box.y1 - box.y0 < LARGEST_DOT and box.x1 - box.x0 < SHORTEST_RULE:
            self._note_dot(box)
        boxes = [box] if rectangle else self._tracer.rectangles(path, ctm)
        if rectangle and not (colour and min(colour) > PAPER):
            self._note_bar(box)
        sides = sorted((box.width, box.height))
        if sides[0] > LETTER_HEIGHTS[0] and sides[bool(boxes)] < LETTER_HEIGHTS[1]:
            points = [Point(*box[:2]), Point(*box[2:])] if rectangle else self._tracer.points
            self.outlines.append(Outline(box, self._shelf.number(path, ctm, even_odd, box, points), plain=bool(boxes)))
            if not boxes:
                return []
        if not colour or min(colour) < PAPER:
            for part in boxes or [box] * self._is_rule(box):
                (self.rules if self._is_rule(part) else self.fills).append(part.overlap(box))
        return [part.overlap(box) for part in boxes or ()]

    def add_stroke(self, path: Any, ctm: Any, box: Box, width: float) -> None:
        self.note_small_shape(box)
        for figure in self._tracer.trace(path, ctm):
            for start, end in figure:
                if _is_level(start, end):
                    line = _spanned(start, end).grown(max(width / 2, 0.1)).overlap(box)
                    if len(figure) == 1:
                        self._note_bar(line._replace(x0=min(start.x, end.x), x1=max(start.x, end.x)))
                    if line.area and self._is_rule(line):
                        self.rules.append(line)

    def note_small_shape(self, box: Box) -> None:
        if SMALL_SHAPE[0] < box.x1 - box.x0 < SMALL_SHAPE[1] and SMALL_SHAPE[0] < box.y1 - box.y0 < SMALL_SHAPE[1]:
            self.small_shapes.append(box)

    def _note_dot(self, dot: Box) -> None:
        last = self.dotted[-1] if self.dotted else None
        if last and abs(dot.y0 - last.y0) < LEVEL / 2 and 0 < dot.x0 - last.x1 < SHORTEST_RULE:
            self.dotted[-1] = last._replace(x1=dot.x1)
        else:
            self.dotted.append(dot)

    def _note_bar(self, box: Box) -> None:
        if 0 < 3 * box.height < box.width < LONGEST_BAR:
            self.bars.append(box)
        elif self.bars and box.width < box.height < TALLEST_TICK:
            last = self.bars[-1]
            if abs(box.x0 - last.x1) < last.height and box.y0 < last.y0 < box.y1:
                self.bars.pop()  # turned up at its end, it is how TeX shows a space in a listing's string

    def _is_rule(self, box: Box) -> bool:
        thickness, length = sorted((box.width, box.height))
        return thickness <= self.THICKEST_RULE and length >= max(SHORTEST_RULE, 2 * thickness)


def _is_level(start: Point, end: Point) -> bool:
    return min(abs(start.x - end.x), abs(start.y - end.y)) <= LEVEL


def _spanned(*points: Point) -> Box:
    return Box.around(Box(*point, *point) for point in points)


class _Tracer(mupdf.FzPathWalker2):  # type: ignore[misc]
    """The straight pieces of a path, figure by figure."""

    def __init__(self) -> None:
        super().__init__()
        for callback in ("moveto", "lineto", "curveto", "closepath"):
            getattr(self, f"use_virtual_{callback}")()
        self._figures: list[list[tuple[Point, Point]]] = []
        self._curved = False
        self.points: list[Point] = []
        self._matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
        self._start = self._at = Point(0, 0)

    def trace(self, path: Any, ctm: Any) -> list[list[tuple[Point, Point]]]:
        self._figures, self._curved, self.points = [[]], False, []
        self._matrix = (ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f)
        mupdf.ll_fz_walk_path(path, self.m_internal, self.m_internal)
        return [figure for figure in self._figures if figure]

    def rectangles(self, path: Any, ctm: Any) -> list[Box] | None:
        """The path's figures, if they are all rectangles."""
        figures = self.trace(path, ctm)
        if self._curved or not all(len(f) <= 5 and all(_is_level(*piece) for piece in f) for f in figures):
            return None
        return [_spanned(*(point for piece in figure for point in piece)) for figure in figures]

    def moveto(self, _: Any, x: float, y: float) -> None:
        self._figures.append([])
        self._start = self._at = self._placed(x, y)

    def lineto(self, _: Any, x: float, y: float) -> None:
        self._line(self._placed(x, y))

    def curveto(self, _: Any, *points: float) -> None:
        self._curved = True
        self._at = self._placed(*points[-2:])

    def closepath(self, _: Any) -> None:
        self._line(self._start)

    def _line(self, end: Point) -> None:
        self._figures[-1].append((self._at, end))
        self._at = end

    def _placed(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self._matrix
        self.points.append(Point(x * a + y * c + e, x * b + y * d + f))
        return self.points[-1]
