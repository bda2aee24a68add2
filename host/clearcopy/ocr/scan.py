"""A picture of a page, or of a part of one, read into glyphs."""

from dataclasses import dataclass

import numpy as np

from clearcopy.model import Box, Glyph, Point, Source, Style
from clearcopy.ocr import detector, paper, ppocr, strip
from clearcopy.ocr.character import Picture


@dataclass(frozen=True, slots=True)
class Reading:
    glyphs: tuple[Glyph, ...] = ()
    script: str = ""
    warnings: tuple[str, ...] = ()
    rules: tuple[Box, ...] = ()


def read_scan(picture: Picture, dpi: float, origin: Point = Point(0, 0), focus: Box | None = None) -> Reading:  # noqa: B008
    usual = dpi / 12
    pieces = paper.blots(paper.ink_of(paper.whitened(picture, int(usual * 2))))
    if not len(pieces):
        return Reading()
    glyphs = []
    unit = 72 / dpi
    for region in detector.find_lines(picture, Box(0, 0, *picture.shape[::-1]), paper.letter_size(pieces, usual)):
        box = Box(*(np.array(region.box) * unit + origin * 2))
        if (focus and not focus.overlap(box).area) or not (line := strip.cut(picture, region)):
            continue
        baseline = float(np.median(line.blots[:, 3]))
        size = (baseline - line.blots[:, 1].min()) / 0.75 / line.scale * unit
        for each in ppocr.read(line.picture):
            x, y = line.source_of(each.x0, baseline)
            place, advance = Point(origin.x + x * unit, origin.y + y * unit), (each.x1 - each.x0) / line.scale * unit
            glyphs.append(Glyph(each.text, place, advance, Style(size), region.angle, Source.OCR, each.confidence))
    return Reading(tuple(glyphs), "Latin")
