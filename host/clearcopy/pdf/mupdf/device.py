"""A MuPDF device that writes down what a page paints."""

import ctypes
import math
import struct
from typing import Any

from pymupdf import mupdf

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Element, Glyph, Style
from clearcopy.pdf.drawing import FontGlyph, Mark
from clearcopy.pdf.mupdf.budget import Budget
from clearcopy.pdf.mupdf.fonts import FontShelf
from clearcopy.pdf.mupdf.outlines import OutlineShelf
from clearcopy.pdf.mupdf.paths import Artwork, box_of
from clearcopy.pdf.visibility import Colour, Paint, TextRun, is_black
from clearcopy.runtime import limits

# Text that the matrix leans by more than this, as a slope, is in made-up italics.
SLANT_OF_ITALICS = 0.15
# Things painted. The densest table or page of outlines has fewer.
MOST_STUDIED = 30_000
# MuPDF's fz_text_item: x, y, advance, glyph id, character, and character code.
TEXT_ITEM = struct.Struct("3f3i")


class Recorder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, page: Box, shelf: FontShelf, outlines: OutlineShelf, budget: Budget) -> None:
        super().__init__()
        for callback in (name for name in vars(Recorder) if not name.startswith("_")):
            getattr(self, f"use_virtual_{callback}")()
        self.marks: list[Mark] = []
        self.runs: list[TextRun] = []
        self.paints: list[Paint] = []
        self.black_parts: list[Paint] = []
        self.actual_texts: list[str] = []
        self.budget = budget
        self.comment = 0  # the annotation that is being painted, of which only the text is written down
        self.field = 0  # the form's field that is being painted
        self.artwork = Artwork(outlines)
        self._shelf = shelf
        self._clips = [(page, True)]  # with whether the clip is all of its box
        self._groups_opaque = [True]
        self._unseen = 0  # depth within masks and pattern cells, which are not painted where they are drawn
        self._tag: tuple[Element, ...] = ()
        self._depth = 0
        self._spans = [-1]
        self._last_text: tuple[Any, ...] = ()

    def fill_text(self, _: Any, text: Any, ctm: Any, space: Any, colour: Any, alpha: float, params: Any) -> None:
        self._text(text, ctm, _rgb(space, colour, params), painted=alpha > 0)

    def stroke_text(
        self, _: Any, text: Any, stroke: Any, ctm: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        self._text(text, ctm, None, painted=alpha > 0)

    def ignore_text(self, _: Any, text: Any, ctm: Any) -> None:
        self._text(text, ctm, None, painted=False)

    def clip_text(self, _: Any, text: Any, ctm: Any, scissor: Any) -> None:
        self._text(text, ctm, None, painted=True)
        self._clip(box_of(mupdf.ll_fz_bound_text(text, None, ctm)), whole=False)

    def clip_stroke_text(self, context: Any, text: Any, stroke: Any, ctm: Any, scissor: Any) -> None:
        self.clip_text(context, text, ctm, scissor)

    def fill_path(
        self, _: Any, path: Any, even_odd: int, ctm: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        if self._is_a_map():
            return
        box = self._seen(box_of(mupdf.ll_fz_bound_path(path, None, ctm)))
        if box and alpha > 0:
            rectangle, rgb = bool(mupdf.ll_fz_path_is_rect(path, ctm)), _rgb(space, colour, params)
            self._paint(box, rgb, solid=rectangle and alpha == 1)
            parts = self.artwork.add_fill(path, even_odd, ctm, box, rectangle, rgb)
            if len(parts) > 1 and is_black(rgb):  # one path may hold all of a page's redactions
                self.black_parts += [Paint(part, len(self.marks), rgb, solid=False, picture=False) for part in parts]

    def stroke_path(
        self, _: Any, path: Any, stroke: Any, ctm: Any, space: Any, colour: Any, alpha: float, params: Any
    ) -> None:
        if self._is_a_map():
            return
        width = stroke.linewidth * math.sqrt(abs(ctm.a * ctm.d - ctm.b * ctm.c))
        box = self._seen(box_of(mupdf.ll_fz_bound_path(path, None, ctm)).grown(max(width / 2, 0.1)))
        if box and alpha > 0:
            self.artwork.add_stroke(path, ctm, box, width)
            if width > Artwork.THICKEST_RULE:  # a marker pen can black text out too
                self._paint(box, None, solid=False)

    def fill_image(self, _: Any, image: Any, ctm: Any, alpha: float, params: Any) -> None:
        self.budget.check_picture(image)
        if box := self._seen(_unit_square(ctm)):
            self._paint(box, None, solid=alpha == 1 and not image.use_colorkey, picture=True)
            self.artwork.add_picture(box)

    def fill_image_mask(self, _: Any, image: Any, ctm: Any, *paint: Any) -> None:
        self.budget.check_picture(image)
        if box := self._seen(_unit_square(ctm)):
            self._paint(box, None, solid=False, picture=True)
            self.artwork.add_picture(box)

    def fill_shade(self, _: Any, shade: Any, ctm: Any, *paint: Any) -> None:
        if box := self._seen(box_of(mupdf.ll_fz_bound_shade(shade, ctm))):
            self._paint(box, None, solid=False)

    def clip_path(self, _: Any, path: Any, even_odd: int, ctm: Any, scissor: Any) -> None:
        self._clip(box_of(mupdf.ll_fz_bound_path(path, None, ctm)), whole=bool(mupdf.ll_fz_path_is_rect(path, ctm)))

    def clip_stroke_path(self, _: Any, path: Any, stroke: Any, ctm: Any, scissor: Any) -> None:
        self._clip(box_of(mupdf.ll_fz_bound_path(path, stroke, ctm)), whole=False)

    def clip_image_mask(self, _: Any, image: Any, ctm: Any, scissor: Any) -> None:
        self._clip(_unit_square(ctm), whole=False)

    def pop_clip(self, _: Any) -> None:
        if len(self._clips) > 1:
            self._clips.pop()

    def begin_mask(self, *_: Any) -> None:
        self._unseen += 1

    def end_mask(self, *_: Any) -> None:
        self._unseen -= 1
        self._clip(self._clips[-1][0], whole=False)

    def begin_tile(self, _: Any, area: Any, *cell: Any) -> int:
        if box := self._seen(self._clips[-1][0]):
            self._paint(box, None, solid=False)
        self._unseen += 1
        return 0

    def end_tile(self, _: Any) -> None:
        self._unseen -= 1

    def begin_group(
        self, _: Any, area: Any, space: Any, isolated: int, knockout: int, blend: int, alpha: float
    ) -> None:
        self._groups_opaque.append(self._groups_opaque[-1] and blend == mupdf.FZ_BLEND_NORMAL and alpha == 1)

    def end_group(self, _: Any) -> None:
        self._groups_opaque.pop()

    def begin_structure(self, _: Any, standard: int, raw: str, index: int) -> None:
        # MuPDF misspells this one role.
        role = "NonStruct" if standard == mupdf.FZ_STRUCTURE_NONSTRUCT else mupdf.fz_structure_to_string(standard)
        self._depth += 1
        if self._depth <= limits.MAX_NESTING:
            self._tag += (Element(role, index),)

    def end_structure(self, _: Any) -> None:
        self._depth = max(self._depth - 1, 0)
        self._tag = self._tag[: self._depth]

    def begin_metatext(self, _: Any, kind: int, text: str | None) -> None:
        if kind == mupdf.FZ_METATEXT_ACTUALTEXT and text is not None and self._spans[-1] < 0:
            self._spans.append(len(self.actual_texts))
            self.actual_texts.append(text.encode(errors="ignore").decode())
        else:
            self._spans.append(self._spans[-1])

    def end_metatext(self, _: Any) -> None:
        if len(self._spans) > 1:
            self._spans.pop()

    def _is_a_map(self) -> bool:
        """Past so many paths they are only counted, and the page's picture tells what they hide."""
        if self.budget.paintings < MOST_STUDIED:
            return False
        self.budget.count(len(self.marks))
        anywhere = Paint(self._clips[0][0], len(self.marks), None, solid=False, picture=False)
        if self.paints[-1:] != [anywhere]:
            self.paints.append(anywhere)
        return True

    def _clip(self, box: Box, whole: bool) -> None:
        outer, outer_whole = self._clips[-1]
        self._clips.append((outer.overlap(box), outer_whole and whole))

    def _seen(self, box: Box) -> Box | None:
        self.budget.count(len(self.marks))
        box = box.overlap(self._clips[-1][0])
        return box if box.area and not self._unseen and not self.comment else None

    def _paint(self, box: Box, colour: Colour | None, solid: bool, picture: bool = False) -> None:
        solid = solid and self._clips[-1][1] and self._groups_opaque[-1]
        self.paints.append(Paint(box, len(self.marks), colour, solid, picture))

    def _text(self, text: Any, ctm: Any, colour: Colour | None, painted: bool) -> None:
        if self._unseen or self.budget.excess or not text.head:
            self.budget.count(len(self.marks))
            return
        start = len(self.marks)
        head = mupdf.FzTextSpan(text.head)
        first = head.items(0)
        identity = (int(text.this), text.head.len, first.x, first.y, first.gid, ctm.e, ctm.f)
        if identity == self._last_text and colour is None and self.runs[-1].painted:
            # Filled and then stroked: the outline shows even where the filling doesn't.
            self.runs[-1] = self.runs[-1]._replace(colour=None)
            return
        self._last_text = identity
        span = text.head
        while span:
            self._span(span, ctm, painted)
            span = span.next
        self.budget.count(len(self.marks))
        self.runs.append(TextRun(start, len(self.marks), self._clips[-1][0], colour, painted))

    def _span(self, span: Any, ctm: Any, painted: bool) -> None:
        m = mupdf.ll_fz_concat(span.trm, ctm)
        along = math.hypot(m.a, m.b)
        if not along or not (across := (m.a * m.d - m.b * m.c) / along):
            return
        angle = round(math.degrees(math.atan2(m.b, m.a)), 2) % 360
        slant = (m.a * m.c + m.b * m.d) / along / abs(across)
        number = self._shelf.number(span.font, across)
        font = self._shelf.fonts[number]
        italic = font.italic or abs(slant) > SLANT_OF_ITALICS
        style = Style(round(abs(across) * font.frame.em, 2), font.bold, italic, font.monospaced, number)
        mirrored, comment, field = across * font.frame.down < 0, self.comment, self.field
        # MuPDF paints a coloured Type 3 glyph as artwork, and then reports its text as unpainted.
        painted = painted or font.facts.type3
        marks, tag, actual, vertical = self.marks, self._tag, self._spans[-1], span.wmode
        a, b, c, d, e, f = ctm.a, ctm.b, ctm.c, ctm.d, ctm.e, ctm.f
        first = len(marks)
        for x, y, advance, glyph_id, code, cid in _items(span):
            claim = chr(code) if 0 < code < 0x110000 and code != 0xFFFD else ""
            if glyph_id < 0:  # a further character of the glyph before
                if len(marks) > first:
                    marks[-1] = _extended(marks[-1], claim)
                continue
            if vertical:
                advance = mupdf.ll_fz_advance_glyph(span.font, glyph_id, 0)
            origin = Point(x * a + y * c + e, x * b + y * d + f)
            glyph = Glyph(
                claim, origin, advance * along, style, angle, tag=tag, mirrored=mirrored, comment=comment, field=field
            )
            marks.append(Mark(FontGlyph(number, glyph_id, cid, claim), glyph, painted, actual))


def _items(span: Any) -> list[tuple[float, float, float, int, int, int]]:
    """Read from MuPDF's memory in one go, which is five times as quick as through its bindings."""
    if not (count := min(span.len, limits.MAX_GLYPHS + 1)):
        return []
    item_at = mupdf.FzTextSpan(span).items
    start, last = int(item_at(0).this), item_at(count - 1)
    assert int(last.this) == start + (count - 1) * TEXT_ITEM.size, "MuPDF's fz_text_item has changed"
    return list(TEXT_ITEM.iter_unpack(ctypes.string_at(start, count * TEXT_ITEM.size)))


def _extended(mark: Mark, more: str) -> Mark:
    # UTF-16 halves come one by one.
    claim = (mark.font_glyph.claim + more).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return mark._replace(font_glyph=mark.font_glyph._replace(claim=claim), glyph=mark.glyph._replace(text=claim))


def _unit_square(ctm: Any) -> Box:
    xs = [ctm.e + ctm.a * u + ctm.c * v for u in (0, 1) for v in (0, 1)]
    ys = [ctm.f + ctm.b * u + ctm.d * v for u in (0, 1) for v in (0, 1)]
    return Box(min(xs), min(ys), max(xs), max(ys))


def _rgb(space: Any, colour: Any, params: Any) -> Colour | None:
    if not space:
        return None
    red, green, blue, _ = mupdf.ll_fz_convert_color(space, colour, mupdf.ll_fz_device_rgb(), None, params)
    return red, green, blue
