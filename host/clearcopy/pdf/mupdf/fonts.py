"""The fonts of a document as MuPDF loaded them: their styles, their own tables, and pictures of their glyphs."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pymupdf import mupdf

from clearcopy.pdf.drawing import EM_PIXELS, FontFacts, Ink
from clearcopy.pdf.font_tables import characters_by_glyph
from clearcopy.pdf.mupdf.ink import draw_glyph
from clearcopy.pdf.mupdf.type3 import Type3Frame, type3_frame
from clearcopy.pdf.tex_fonts import TexFont, tex_font

if TYPE_CHECKING:
    from clearcopy.pdf.font_programs import FontProgram

BOLD_NAME = re.compile(
    r"bold|black|heavy|demi(?!light)|medi(?:$|ital)|^(cm|sf|ec)(ss)?bx|^cmb\d|^kp.*medium|^r[tp]xb|-bd|w[6-9]$", re.I
)
ITALIC_NAME = re.compile(r"ital|obli|slant|^(cm|sf|ec)(bx)?(ti|sl|mi)\d|-(bold)?it$", re.I)
MONOSPACED_NAME = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|^(cm|sf|ec)tt|nimbusmon", re.I)
# The share by which a font that states its size may seem to have another.
STATED_SIZE = 0.08
SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")


@dataclass
class MupdfFont:
    handle: Any
    facts: FontFacts
    bold: bool
    italic: bool
    monospaced: bool
    frame: Type3Frame
    tex_names: tuple[str, ...] = ()  # by code, if it is one of TeX's maths fonts in bitmaps
    _inks: dict[int, Ink | None] = field(default_factory=dict)

    @staticmethod
    def of(font: Any, across: float) -> "MupdfFont":
        name = SUBSET_PREFIX.sub("", mupdf.ll_fz_font_name(font).encode(errors="replace").decode())
        handle, flags, type3 = mupdf.FzFont(mupdf.ll_fz_keep_font(font)), font.flags, bool(font.t3procs)
        frame = type3_frame(handle, across) if type3 else Type3Frame()
        tex = _known_bitmaps(handle, frame, across) if type3 and not frame.is_loose else None
        if tex:
            name, frame = tex.name, Type3Frame(tex.em if frame.is_sizeless else 1.0, frame.down)
        # MuPDF clears `embed` for a font whose licence forbids embedding, even though this file embeds it.
        embedded = type3 or bool((flags.embed or flags.never_embed) and not flags.ft_substitute)
        return MupdfFont(
            handle,
            FontFacts(name, embedded, type3, frame.is_sizeless, frame.is_loose),
            bold=bool(flags.is_bold or BOLD_NAME.search(name)),
            italic=bool(flags.is_italic or ITALIC_NAME.search(name)),
            monospaced=bool(flags.is_mono or MONOSPACED_NAME.search(name)),
            frame=frame,
            tex_names=tex.glyph_names if tex else (),
        )

    def ink(self, glyph_id: int) -> Ink | None:
        if glyph_id not in self._inks:
            self._inks[glyph_id] = self.zoomed_ink(glyph_id, 1.0)
        return self._inks[glyph_id]

    def zoomed_ink(self, glyph_id: int, zoom: float) -> Ink | None:
        scale = zoom * EM_PIXELS / self.frame.em
        return draw_glyph(self.handle, glyph_id, mupdf.FzMatrix(scale, 0, 0, scale * self.frame.down, 0, 0))

    def advance(self, glyph_id: int) -> float:
        """In ems."""
        return float(mupdf.fz_advance_glyph(self.handle, glyph_id, 0))

    def glyph_key(self, glyph_id: int) -> str:
        """Empty if it has none."""
        from clearcopy.pdf.contours import canonical, key_of
        from clearcopy.pdf.mupdf.path_walk import segments_of
        from clearcopy.pdf.mupdf.type3_keys import type3_key

        if self.facts.type3:
            return type3_key(self.handle, glyph_id, self.frame.is_loose)
        outline = self._program.outline(glyph_id, self.glyph_name(glyph_id))
        if not outline:
            # Second best, since MuPDF applies a TrueType font's hints.
            path = mupdf.fz_outline_glyph(self.handle, glyph_id, mupdf.FzMatrix())
            outline = canonical(segments_of(path.m_internal), (1, 0, 0, 1, 0, 0)) if path.m_internal else []
        return key_of(outline) if outline else ""

    def own_text(self, glyph_id: int) -> str:
        """What the font program itself calls a glyph."""
        return "" if self.facts.type3 else self._own_cmap.get(glyph_id) or _named(self.glyph_name(glyph_id))

    def glyph_name(self, glyph_id: int) -> str:
        if self.facts.type3:
            return self.tex_names[glyph_id] if glyph_id < len(self.tex_names) else ""
        return str(mupdf.fz_get_glyph_name2(self.handle, glyph_id))

    @cached_property
    def _own_cmap(self) -> dict[int, str]:
        return characters_by_glyph(program) if (program := self._program_bytes()) else {}

    @cached_property
    def _program(self) -> "FontProgram":
        from clearcopy.pdf.font_programs import FontProgram

        return FontProgram(self._program_bytes())

    def _program_bytes(self) -> bytes:
        buffer = self.handle.m_internal.buffer
        return bytes(mupdf.ll_fz_buffer_extract_copy(buffer)) if buffer else b""


def _known_bitmaps(font: Any, frame: Type3Frame, across: float) -> TexFont | None:
    widths = {code: mupdf.floats_getitem(font.m_internal.t3widths, code) for code in range(256)}
    upright = mupdf.FzMatrix(1, 0, 0, frame.down, 0, 0)
    boxes = {code: mupdf.fz_bound_glyph(font, code, upright) for code, width in widths.items() if width}
    measures = {code: (widths[code], box.x0, -box.y1, box.x1, -box.y0) for code, box in boxes.items()}
    tex = tex_font(measures, abs(across))
    if tex and len(measures) == 1:  # a drawn check box may have the measures of one of TeX's signs
        from clearcopy.pdf.mupdf.type3_keys import is_bitmap

        tex = tex if is_bitmap(font, *measures) else None
    return tex if tex and (frame.is_sizeless or abs(tex.em - 1) < STATED_SIZE) else None


def _named(glyph_name: str) -> str:
    from fontTools import agl

    return str(agl.toUnicode(glyph_name))


class FontShelf:
    """Numbers a document's fonts. Names can't tell them apart."""

    def __init__(self) -> None:
        self.fonts: list[MupdfFont] = []
        self._numbers: dict[tuple[int, bool], int] = {}

    def number(self, font: Any, across: float) -> int:
        """`across` is the points that one of the font's units runs down the page, as its text is read."""
        key = (int(font.this), across > 0 and bool(font.t3procs))
        if key not in self._numbers:
            self._numbers[key] = len(self.fonts)
            self.fonts.append(MupdfFont.of(font, across))
        return self._numbers[key]
