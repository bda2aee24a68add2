"""The fonts of a document as MuPDF loaded them: their styles, their own tables, and pictures of their glyphs."""

import re
import statistics
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.drawing import EM_PIXELS, FontFacts, Ink
from clearcopy.pdf.font_tables import characters_by_glyph
from clearcopy.pdf.mupdf_ink import draw_glyph

BOLD_NAME = re.compile(r"bold|black|heavy|demi(?!light)|medi(?:$|ital)|^(cm|sf|ec)(ss)?bx|^cmb\d|-bd|w[6-9]$", re.I)
ITALIC_NAME = re.compile(r"ital|obli|slant|^(cm|sf|ec)(bx)?(ti|sl|mi)\d|-(bold)?it$", re.I)
MONOSPACED_NAME = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|^(cm|sf|ec)tt|nimbusmon", re.I)
SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")
# Ems above the baseline that a text font's tall glyphs reach.
TALL_GLYPH = 0.72
# A Type 3 font's stated size is believed while its tall glyphs are within this factor of that.
TYPE3_SIZE_SLACK = 1.5


@dataclass
class MupdfFont:
    handle: Any
    facts: FontFacts
    bold: bool
    italic: bool
    monospaced: bool
    # The upright form of the matrix that first drew it: Type 3 fonts are often mirrored, and mirrored back.
    upright: tuple[float, float, float, float] = (1, 0, 0, -1)
    _inks: dict[int, Ink | None] = field(default_factory=dict)

    @staticmethod
    def of(font: Any, upright: tuple[float, float, float, float]) -> "MupdfFont":
        name = SUBSET_PREFIX.sub("", mupdf.ll_fz_font_name(font).encode(errors="replace").decode())
        type3 = bool(font.t3procs)
        flags = font.flags
        return MupdfFont(
            mupdf.FzFont(mupdf.ll_fz_keep_font(font)),
            FontFacts(name, type3 or bool(flags.embed and not flags.ft_substitute), type3),
            bold=bool(flags.is_bold or BOLD_NAME.search(name)),
            italic=bool(flags.is_italic or ITALIC_NAME.search(name)),
            monospaced=bool(flags.is_mono or MONOSPACED_NAME.search(name)),
            upright=upright,
        )

    @cached_property
    def em(self) -> float:
        """The em in the font's own units. A Type 3 font may use any, so its glyphs' height decides."""
        if not self.facts.type3:
            return 1.0
        matrix = mupdf.FzMatrix(*self.upright, 0, 0)
        widths = mupdf.floats_getitem
        used = [gid for gid in range(256) if widths(self.handle.m_internal.t3widths, gid)]
        bounds = [mupdf.fz_bound_glyph(self.handle, gid, matrix) for gid in used]
        tops = sorted(-box.y0 for box in bounds if box.x1 > box.x0 and -1e6 < box.y0 < 0)
        if not tops:
            return 1.0
        em = float(statistics.median(tops[len(tops) * 2 // 3 :])) / TALL_GLYPH
        return 1.0 if 1 / TYPE3_SIZE_SLACK < em < TYPE3_SIZE_SLACK else em

    def ink(self, glyph_id: int) -> Ink | None:
        if glyph_id not in self._inks:
            scale = EM_PIXELS / self.em
            matrix = mupdf.FzMatrix(*(part * scale for part in self.upright), 0, 0)
            self._inks[glyph_id] = draw_glyph(self.handle, glyph_id, matrix)
        return self._inks[glyph_id]

    def own_text(self, glyph_id: int) -> str:
        """What the font program itself calls a glyph."""
        if self.facts.type3:
            return ""
        return self._own_cmap.get(glyph_id) or _named(mupdf.fz_get_glyph_name2(self.handle, glyph_id))

    @cached_property
    def _own_cmap(self) -> dict[int, str]:
        buffer = self.handle.m_internal.buffer
        return characters_by_glyph(mupdf.ll_fz_buffer_extract_copy(buffer)) if buffer else {}


def _named(glyph_name: str) -> str:
    from fontTools import agl

    return str(agl.toUnicode(glyph_name))


class FontShelf:
    """Numbers a document's fonts. Names can't tell them apart."""

    def __init__(self) -> None:
        self.fonts: list[MupdfFont] = []
        self._numbers: dict[tuple[int, bool], int] = {}

    def number(self, font: Any, upright: tuple[float, float, float, float]) -> int:
        key = (int(font.this), upright[3] > 0)
        if key not in self._numbers:
            self._numbers[key] = len(self.fonts)
            self.fonts.append(MupdfFont.of(font, upright))
        return self._numbers[key]
