"""Finds the parts of a page that show text which no font accounts for."""

from collections.abc import Iterable, Sequence

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph
from clearcopy.pdf.drawing import Drawing, Mark
from clearcopy.pdf.file import PdfFile

# The share of a page that its pictures cover on a scan, which may have been placed within margins.
SCAN_COVER = 0.4
# Glyphs. A scan may carry a stamp or a header in real text, but not more than this.
MOST_ON_A_SCAN = 300
# Points. A picture of a line of text is at least this large.
SMALLEST_PICTURE = (60, 8)
# Shapes as small as letters. A logo has fewer.
FEWEST_OUTLINES = 40
# Points between pieces that are read together: scans come in strips, and outlines letter by letter.
NEIGHBOURING = 8
# Dots per inch of the quick look that tells a picture of text from a photograph.
GLANCE_DPI = 60
# Text leaves most of its picture in one shade, and changes shade often: shares of the pixels.
PAPER_SHARE, EDGE_SHARE = 0.45, 0.015


def lettering(drawing: Drawing) -> list[Box]:
    return [outline.box for outline in drawing.outlines if not outline.plain]


def over_artwork(layer: Sequence[Mark], drawing: Drawing) -> list[Mark]:
    """Invisible text stands for something only where a picture or outlines could show it."""
    if not layer:
        return []
    artwork = [box for box, _ in _clusters(drawing.pictures, 1) + _clusters(lettering(drawing), NEIGHBOURING)]
    boxes = [box.grown(NEIGHBOURING) for box in artwork]
    return [mark for mark in layer if mark.painted or any(box.holds(mark.glyph.box.centre) for box in boxes)]


def is_scan(drawing: Drawing, settled: Sequence[Glyph]) -> bool:
    covered = sum(picture.area for picture in drawing.pictures) >= SCAN_COVER * drawing.width * drawing.height
    return bool(drawing.pictures) and (len(settled) <= MOST_ON_A_SCAN and covered)


def areas_to_read(drawing: Drawing, settled: Sequence[Glyph], unsettled: Sequence[Glyph], file: PdfFile) -> list[Box]:
    page = Box(0, 0, drawing.width, drawing.height)
    if is_scan(drawing, settled) or (not settled and (drawing.pictures or lettering(drawing) or unsettled)):
        return [page]
    pictures = [box for box, _ in _clusters(drawing.pictures, 1) if _could_hold_text(box, drawing.number, file)]
    outlined = [(box, count) for box, count in _clusters(lettering(drawing), NEIGHBOURING) if count >= 3]
    if sum(count for _, count in outlined) < FEWEST_OUTLINES:
        outlined = []
    lettered = [box for box, _ in outlined] + [glyph.box for glyph in unsettled if glyph.text != " "]
    areas = [*pictures, Box.around(lettered).grown(NEIGHBOURING)] if lettered else pictures
    return [box.overlap(page) for box, _ in _clusters(areas, 0)]


def _could_hold_text(box: Box, number: int, file: PdfFile) -> bool:
    if box.width < SMALLEST_PICTURE[0] or box.height < SMALLEST_PICTURE[1]:
        return False
    pixels = file.picture(number, min(GLANCE_DPI, 72 * 1000 / max(box.width, box.height)), box).astype(np.int16)
    paper = np.abs(pixels - np.median(pixels)) < 24
    return bool(paper.mean() > PAPER_SHARE and (np.abs(np.diff(pixels, axis=1)) > 30).mean() > EDGE_SHARE)


def _clusters(boxes: Iterable[Box], reach: float) -> list[tuple[Box, int]]:
    """The boxes round groups of neighbours, each with how many it holds."""
    clusters: list[tuple[Box, int]] = []
    finished: list[tuple[Box, int]] = []
    for box in sorted(boxes, key=lambda box: box.y0):
        count, near = 1, box.grown(reach)
        apart = []
        for cluster in clusters:
            if cluster[0].y1 < near.y0:
                finished.append(cluster)
            elif cluster[0].x0 <= near.x1 and near.x0 <= cluster[0].x1:
                box, count = Box.around([box, cluster[0]]), count + cluster[1]
            else:
                apart.append(cluster)
        clusters = [*apart, (box, count)]
    return finished + clusters
