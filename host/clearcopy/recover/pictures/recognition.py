"""Reads by OCR what examination left over, and puts the page together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from clearcopy.messages import cautions
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.model.inspection import Trial
from clearcopy.model.page import Page
from clearcopy.model.pixels import Grey
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.check.reading import try_reading
from clearcopy.recover.corrector import Corrector
from clearcopy.recover.decipher.outlines import with_outlines_deciphered
from clearcopy.recover.drawn.box_ink import look_at
from clearcopy.recover.drawn.page import with_drawn_glyphs
from clearcopy.recover.drawn.scanned import ScannedShapes
from clearcopy.recover.examination import Examined
from clearcopy.recover.overlap import holders, lie_within, split_words
from clearcopy.recover.pictures.areas import lettering
from clearcopy.recover.pictures.existing_layer import reconciled
from clearcopy.recover.pictures.partly_broken import confirmed_by_ocr
from clearcopy.recover.specimens import Specimens
from clearcopy.recover.underscores import with_underscores

DPI = 300
# Pixels. A larger area is drawn coarser: that is A3 at full resolution, and a poster's letters are large.
MOST_PIXELS = 18e6
# Pixels along the longer side. Some scans state a page size of a few centimetres.
FEWEST_PIXELS = 2000
# Sure letters and digits. Artwork with fewer is a logo or a drawing, which nobody means to copy with the text.
FEWEST_IN_ARTWORK = 30
# The share of sure characters in a picture of real text.
SURE_IN_ARTWORK = 0.85
# A page of so many words reads poorly if this share of them is doubtful. A worn receipt has about a fifth.
FEWEST_WORDS, POOR = 15, 0.3


@dataclass(frozen=True)
class Recognised:
    glyphs: list[Glyph] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    trials: list[tuple[Box, Trial]] = field(default_factory=list)  # of the areas that were read for text
    shapes: ScannedShapes = field(default_factory=ScannedShapes)


def recognise(file: PdfFile, specimens: Specimens, examined: Examined, focus: Box | None = None) -> Recognised:
    """With `focus`, only the lines that touch it are read."""
    recognised, drawing = Recognised(), examined.drawing
    for area in examined.areas:
        if not area.area or (focus and not focus.overlap(area).area):
            continue
        from clearcopy.ocr.scan import read_scan

        dpi = max(DPI, 72 * FEWEST_PIXELS / max(drawing.width, drawing.height))
        dpi = min(dpi, 72 * math.sqrt(MOST_PIXELS / area.area))
        picture, corner = file.bare_picture(drawing.number, dpi, area), Point(area.x0, area.y0)
        unsettled = [glyph for glyph in examined.unsettled if area.holds(glyph.box.centre)]
        if not unsettled:
            _blank_out(picture, examined.settled, corner, dpi / 72)
        reading = read_scan(picture, dpi, corner, focus)
        glyphs = _unaccounted(reading.glyphs, examined.settled)
        if lettering(drawing):
            glyphs = with_outlines_deciphered(glyphs, drawing.outlines, specimens, file)
        expected = bool(unsettled) or examined.is_scan or not examined.settled
        if expected and glyphs and not reading.warnings:
            recognised.trials.append((area, trial := try_reading(drawing.number, glyphs)))
            if not trial.passed:
                glyphs = [] if unsettled else list(map(_unread, glyphs))
        if expected or _is_real_text(glyphs):
            recognised.glyphs.extend(glyphs)
            recognised.rules.extend(reading.rules if drawing.pictures else ())
            recognised.shapes.add(reading, partial(look_at, picture, corner, dpi / 72), _drawn_places(examined))
        recognised.warnings.extend(reading.warnings if expected else ())
    return recognised


def assembled(examined: Examined, recognised: Recognised, corrector: Corrector) -> Page:
    drawing = examined.drawing
    confirmed, read = confirmed_by_ocr(examined.questioned, examined.unreadable, recognised.glyphs)
    read = _with_tags(read, examined.unreadable + examined.questioned)
    read = reconciled(examined.unproven, read, is_painted=not drawing.has_ink and not examined.is_scan)
    if not recognised.glyphs:
        read = [_unread(glyph) if glyph.style.font in examined.refuted_fonts else glyph for glyph in read]
    # What OCR missed stays, as signs that nobody can take for text.
    missed = [word for word in split_words(examined.unreadable) if not any(lie_within(word, read, 0.5))]
    settled = _without_stray_blanks(examined.settled, read) + confirmed
    settled, underscores = with_underscores(settled, drawing.bars)
    rules = [rule for rule in drawing.rules if not any(bar.grown(1).overlap(rule) == rule for bar in underscores)]
    glyphs = corrector.apply([*settled, *read, *(_unread(glyph) for word in missed for glyph in word)])
    page = Page(
        drawing.number,
        drawing.width,
        drawing.height,
        tuple(glyph for glyph in glyphs if glyph.text),
        (*_without_letters(rules, read), *recognised.rules),
        tuple(drawing.fills),
        tuple(drawing.pictures),
        tuple(drawing.links),
        tuple(dict.fromkeys(recognised.warnings)),
        (cautions.reads_poorly(drawing.number),) if not recognised.warnings and _reads_poorly(glyphs) else (),
    )
    return with_drawn_glyphs(page, drawing, examined.seen_boxes, recognised.shapes)


def _reads_poorly(glyphs: Sequence[Glyph]) -> bool:
    """Where so many words are marked, many of the others are wrong too. What is unread has a warning of its own."""
    if not any(glyph.source is Source.OCR for glyph in glyphs) or any(g.source is Source.UNREAD for g in glyphs):
        return False
    doubts = [min(glyph.confidence for glyph in word) < DOUBTFUL_BELOW for word in split_words(glyphs)]
    return len(doubts) >= FEWEST_WORDS and sum(doubts) > POOR * len(doubts)


def _drawn_places(examined: Examined) -> list[Box]:
    boxes = [seen.box for seen in examined.seen_boxes] + [each.box for each in examined.drawing.fields]
    return boxes + [glyph.box for glyph in examined.settled]


def _with_tags(read: Sequence[Glyph], replaced: Sequence[Glyph]) -> list[Glyph]:
    """Untagged words among tagged ones would lose their place in the order."""
    if not any(glyph.tag for glyph in replaced):
        return list(read)
    found = holders([glyph.box.centre for glyph in read], replaced, 1)
    return [g._replace(tag=replaced[holder].tag) if holder >= 0 else g for g, holder in zip(read, found, strict=True)]


def _unread(glyph: Glyph) -> Glyph:
    return glyph._replace(source=Source.UNREAD, confidence=min(glyph.confidence, 0.4)) if glyph.text != " " else glyph


def _is_real_text(glyphs: Sequence[Glyph]) -> bool:
    """Maps and drawings yield a few labels among much that only looks like letters."""
    letters = [glyph for glyph in glyphs if glyph.text != " "]
    sure = [glyph for glyph in letters if glyph.confidence >= DOUBTFUL_BELOW]
    count = sum(character.isalnum() for glyph in sure for character in glyph.text)
    return count >= FEWEST_IN_ARTWORK and len(sure) >= SURE_IN_ARTWORK * len(letters)


def _without_letters(rules: Sequence[Box], read: Sequence[Glyph]) -> list[Box]:
    """An l or a dash that is drawn as an outline passes for a rule until it is read."""
    found = holders([rule.centre for rule in rules], read, 0)
    return [
        rule
        for rule, holder in zip(rules, found, strict=True)
        if holder < 0 or max(rule.width, rule.height) > 1.1 * read[holder].style.size
    ]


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
