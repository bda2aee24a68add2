"""Reads by OCR what examination left over, and puts the page together."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from clearcopy.model import DOUBTFUL_BELOW, Box, Glyph, Page, Point, Source
from clearcopy.pdf.drawing import Grey
from clearcopy.pdf.file import PdfFile
from clearcopy.repair.cover import lie_within, split_words
from clearcopy.repair.examination import Examined
from clearcopy.repair.layer import reconciled

DPI = 300
# Pixels. A larger area is drawn coarser: that is A3 at full resolution, and a poster's letters are large.
MOST_PIXELS = 18e6
# Pixels along the longer side. Some scans state a page size of a few centimetres.
FEWEST_PIXELS = 2000
# Sure letters and digits. Artwork with fewer is a logo or a drawing, which nobody means to copy with the text.
FEWEST_IN_ARTWORK = 30


@dataclass(frozen=True)
class Recognised:
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def recognise(file: PdfFile, examined: Examined, focus: Box | None = None) -> Recognised:
    """With `focus`, only the lines that touch it are read."""
    recognised, drawing = Recognised(), examined.drawing
    for area in examined.areas:
        if not area.area or (focus and not focus.overlap(area).area):
            continue
        from clearcopy.ocr.scan import read_scan

        dpi = max(DPI, 72 * FEWEST_PIXELS / max(drawing.width, drawing.height))
        dpi = min(dpi, 72 * math.sqrt(MOST_PIXELS / area.area))
        picture, corner = file.picture(drawing.number, dpi, area), Point(area.x0, area.y0)
        unsettled = [glyph for glyph in examined.unreadable + examined.unproven if area.holds(glyph.box.centre)]
        if not unsettled:
            _blank_out(picture, examined.settled, corner, dpi / 72)
        reading = read_scan(picture, dpi, corner, focus)
        glyphs = _unaccounted(reading.glyphs, examined.settled)
        expected = bool(unsettled) or examined.is_scan or not examined.settled
        if expected or sum(g.text.isalnum() and g.confidence >= DOUBTFUL_BELOW for g in glyphs) >= FEWEST_IN_ARTWORK:
            recognised.glyphs.extend(glyphs)
            recognised.rules.extend(reading.rules if drawing.pictures else ())
        recognised.warnings.extend(reading.warnings if expected else ())
    return recognised


def assembled(examined: Examined, recognised: Recognised, corrections: Mapping[str, str]) -> Page:
    drawing = examined.drawing
    read = reconciled(examined.unproven, recognised.glyphs)
    # What OCR missed stays, as signs that nobody can take for text.
    missed = [word for word in split_words(examined.unreadable) if not any(lie_within(word, read, 0.5))]
    settled = _without_stray_blanks(examined.settled, read)
    glyphs = [*settled, *read, *(glyph for word in missed for glyph in word)]
    if corrections:
        glyphs = [_corrected(glyph, corrections) for glyph in glyphs]
    return Page(
        drawing.number,
        drawing.width,
        drawing.height,
        tuple(glyph for glyph in glyphs if glyph.text),
        (*drawing.rules, *recognised.rules),
        tuple(drawing.fills),
        tuple(drawing.pictures),
        tuple(drawing.links),
        tuple(dict.fromkeys(recognised.warnings)),
    )


def _corrected(glyph: Glyph, corrections: Mapping[str, str]) -> Glyph:
    """A sound text layer is left alone: two characters may share one outline, as l and I do in some fonts."""
    if glyph.shape not in corrections or (glyph.source is Source.LAYER and glyph.confidence == 1):
        return glyph
    return glyph._replace(text=corrections[glyph.shape], source=Source.USER, confidence=1.0)


def _blank_out(picture: Grey, glyphs: Sequence[Glyph], corner: Point, scale: float) -> None:
    """Paints known text over in the shade around it, so that OCR spends no time on it."""
    for glyph in glyphs:
        box = glyph.box.grown(0.05 * glyph.style.size)
        x0, y0, x1, y1 = (max(round((edge - start) * scale), 0) for edge, start in zip(box, corner * 2, strict=True))
        if glyph.text != " " and (place := picture[y0:y1, x0:x1]).size:
            place[:] = np.median(place[::3, ::3])


def _unaccounted(read: Sequence[Glyph], settled: Sequence[Glyph]) -> list[Glyph]:
    known = lie_within(read, [glyph for glyph in settled if glyph.text != " "], 0.08)
    return [glyph for glyph, is_known in zip(read, known, strict=True) if not is_known]


def _without_stray_blanks(settled: Sequence[Glyph], read: Sequence[Glyph]) -> list[Glyph]:
    """OCR brings its own spaces."""
    if not read:
        return list(settled)
    blanks = [index for index, glyph in enumerate(settled) if glyph.text == " "]
    stray = {i for i, within in zip(blanks, lie_within([settled[i] for i in blanks], read, 0), strict=True) if within}
    return [glyph for index, glyph in enumerate(settled) if index not in stray]
