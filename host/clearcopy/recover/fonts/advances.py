"""Mends the widths of Type 3 fonts that state one width for all glyphs and place each by hand."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from clearcopy.pdf.drawing import EM_PIXELS, Mark
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.words import offset

# A glyph that starts before this share of the last one's width is not where that width would put it.
OVERRUN = 0.75
# Ems: the usual side bearing of a letter, and the usual width of a space.
BEARING, SPACE = 0.05, 0.25


def with_true_advances(marks: Sequence[Mark], file: PdfFile) -> list[Mark]:
    type3 = {
        font
        for font in {mark.font_glyph.font for mark in marks}
        if file.font(font).type3 and not file.font(font).is_loose
    }
    steps: Counter[tuple[int, bool]] = Counter()
    for mark, following in pairwise(marks if type3 else ()):
        if mark.font_glyph.font in type3 and (along := offset(mark.glyph, following.glyph).real) > 0:
            steps[mark.font_glyph.font, along < OVERRUN * mark.glyph.advance] += 1
    false = {font for font in type3 if steps[font, True] > max(steps[font, False], 3)}
    return [_measured(mark, file) if mark.font_glyph.font in false else mark for mark in marks]


def _measured(mark: Mark, file: PdfFile) -> Mark:
    ink = file.ink(mark.font_glyph)
    ems = (ink.left + ink.pixels.shape[1]) / EM_PIXELS + BEARING if ink else SPACE
    return mark._replace(glyph=mark.glyph._replace(advance=ems * mark.glyph.style.size))
