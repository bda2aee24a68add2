"""Puts the fonts of one page to the check, with the text that their glyphs have now."""

from collections import defaultdict
from collections.abc import Sequence, Set
from functools import cache, partial

from clearcopy.model.glyphs import Glyph
from clearcopy.model.inspection import Trial
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.check.font import try_font
from clearcopy.recover.check.picture import lines_to_read, sighting_of
from clearcopy.recover.specimens import Specimen
from clearcopy.recover.survey import Survey

# Glyphs and words of a font that are enough to judge it by.
MOST_GLYPHS, MOST_WORDS = 400, 60


def trials_of(fonts: Set[int], survey: Survey, file: PdfFile) -> dict[int, Trial]:
    """What is left for OCR is judged once that has read it."""
    drawing, specimens = survey.painted, survey.specimens
    glyphs: dict[int, list[Glyph]] = defaultdict(list)
    for mark, specimen in zip(drawing.marks, specimens, strict=True) if fonts else ():
        font = specimen.font_glyph.font
        if font in fonts and specimen.ink and not specimen.needs_ocr and len(glyphs[font]) < MOST_GLYPHS:
            glyphs[font].append(specimen.glyph_at(mark))
    words = _words(specimens, survey.runs) if glyphs else {}
    inked = cache(lambda: [s.glyph_at(mark) for mark, s in zip(drawing.marks, specimens, strict=True) if s.ink])
    look = partial(sighting_of, file=file, page=drawing.number)

    def lines(font: int) -> list[list[Glyph]]:
        return lines_to_read(inked(), font)

    return {
        font: try_font(drawing.number, own, words.get(font, ()), partial(lines, font), look)
        for font, own in glyphs.items()
    }


def _words(specimens: Sequence[Specimen], runs: Sequence[Sequence[int]]) -> dict[int, list[str]]:
    """By the font that nearly all of a word is in."""
    words: dict[int, list[str]] = defaultdict(list)
    for run in runs:
        font = specimens[run[len(run) // 2]].font_glyph.font
        if len(words[font]) < MOST_WORDS:
            word = [specimens[index] for index in run]
            if sum(specimen.font_glyph.font != font or specimen.needs_ocr for specimen in word) <= len(word) // 4:
                words[font].append("".join([specimen.text for specimen in word]))
    return words
