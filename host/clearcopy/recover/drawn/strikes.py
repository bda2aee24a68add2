"""Words that are struck out, by a drawn line or by an annotation."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import Drawing
from clearcopy.recover.drawn.ruling import Ruling, Stroke
from clearcopy.recover.drawn.setting import MIDDLE, UNSURE, Setting
from clearcopy.recover.words import touches

# Ems above the baseline. An underline lies lower, and a bar over a small letter higher.
LOWEST, HIGHEST = 0.12, 0.52
THICKEST = 0.2  # ems
# Ems by which a strike may outrun its words: by a space or two, or by a pen's swing. A chart's line runs on.
OVERHANG, PEN_OVERHANG = 0.8, 2.0
# Ems within which a strike through a single character or through signs ends where they do.
EXACT = 0.13
# Ems above a fraction's bar within which its numerator stands. The line above a strike is further up.
NUMERATOR = 0.6
# The share of a strike that runs through glyphs. The rest is spaces and tabs.
LEAST_FILLED = 0.4
# Ems. A line that goes on this close without striking anything is a dashed one.
DASH_GAP = 1.0
# Different letters or digits in the words that a line on a scan strikes.
FEWEST_SCANNED = 3


def mark_struck(setting: Setting, ruling: Ruling, drawing: Drawing, scanned: Sequence[Box]) -> set[Box]:
    """Returns the rules that are strikes."""
    drawn = [(stroke, _struck_by(setting, stroke.box, OVERHANG)) for stroke in ruling.strokes]
    idle = [stroke for stroke, struck in drawn if not struck]
    drawn = [
        (stroke, struck)
        for stroke, struck in drawn
        if struck
        and not _goes_on(stroke, idle, setting.size[struck[0]])
        and not _is_artwork(stroke, ruling, drawing.small_shapes)
    ]
    found = [index for _, struck in drawn for index in struck]
    found += [index for line in drawing.pen_lines for index in _struck_by(setting, setting.upright(line), PEN_OVERHANG)]
    seen = (_struck_by(setting, setting.upright(line), OVERHANG) for line in scanned)
    found += [index for struck in seen for index in _whole_words(setting, struck)]
    found += [index for box in drawing.strike_outs for index in setting.within(setting.upright(box))]
    for index in found:
        glyph = setting.glyphs[index]
        # A line through a word makes OCR misread it.
        confidence = min(glyph.confidence, UNSURE) if glyph.source is Source.OCR else glyph.confidence
        setting.replace(index, glyph._replace(struck=True, confidence=confidence))
    return {piece for stroke, _ in drawn for piece in stroke.pieces}


def _struck_by(setting: Setting, line: Box, overhang: float) -> list[int]:
    y, reach = line.centre.y, 2 * setting.em
    if not setting.has_text_between(y - reach / 5, y + reach / 5):
        return []
    near = np.array(setting.within(Box(line.x0, y - reach, line.x1, y + reach)), int)
    x0, x1, size = setting.x0[near], setting.x1[near], setting.size[near]
    height = (setting.y[near] - y) / size
    is_through = (height > LOWEST) & (height < HIGHEST)
    if not is_through.any():
        return []
    em, text = float(size[is_through].max()), setting.text(near[is_through])
    is_filled = (x1 - x0)[is_through].sum() > LEAST_FILLED * line.width or line.width < 2 * em
    # A tall sign's origin may lie just under a fraction's bar, but then the numerator stands over the sign.
    over = (height <= LOWEST) & (height * size > -NUMERATOR * em)
    is_fraction = (
        np.minimum.outer(x1[over], x1[is_through]) - np.maximum.outer(x0[over], x0[is_through]) > em / 5
    ).any()
    # A note's mark or an index among struck words is struck with them.
    is_through |= (size < em) & (abs(height - MIDDLE) * size < em / 2)
    ends = (x0[is_through].min() - line.x0) / em, (line.x1 - x1[is_through].max()) / em
    if line.height > THICKEST * em or max(ends) > overhang or is_fraction or not is_filled:
        return []
    is_plain = all(character.isalnum() or unicodedata.category(character)[0] == "P" for character in text)
    is_struck = sum(map(str.isalnum, text)) > 1 or (is_plain and min(ends) > -EXACT and text.strip("-–—·"))
    return list(near[is_through].tolist()) if is_struck else []


def _whole_words(setting: Setting, struck: Sequence[int]) -> list[int]:
    """On a scan the bars of a few letters may run together like a strike, but hardly those of a whole word."""
    if not struck:
        return []
    phrase = setting.phrase(struck[0])
    cuts = [
        at
        for at, (left, right) in enumerate(pairwise(phrase), 1)
        if not touches(setting.glyphs[left], setting.glyphs[right])
    ]
    words = [phrase[start:end] for start, end in pairwise([0, *cuts, len(phrase)])]
    whole = [w for w in words if all(index in struck or not setting.glyphs[index].text.isalnum() for index in w)]
    letters = [character for word in whole for character in setting.text(word) if character.isalnum()]
    if len(set(letters)) < FEWEST_SCANNED:
        return []
    mostly = [word for word in words if 2 * sum(index in struck for index in word) > len(word)]
    return [index for word in mostly for index in word if index in struck]


def _goes_on(stroke: Stroke, idle: Iterable[Stroke], em: float) -> bool:
    """Or else what stands beside a strike is a struck space, which is short."""
    line = stroke.box
    level = [box for box, _ in idle if abs(box.centre.y - line.centre.y) < line.height and box.width > line.width / 2]
    near = [box for box in level if max(box.x0 - line.x1, line.x0 - box.x1) < DASH_GAP * em]
    return bool(near) and len(level) > 2


def _is_artwork(stroke: Stroke, ruling: Ruling, small_shapes: Sequence[Box]) -> bool:
    """A tick on an axis may cross a label from end to end, and so may the outline that makes an ideograph bold."""
    line = stroke.box
    ends = Box(line.x0, line.y0, line.x0, line.y1), Box(line.x1, line.y0, line.x1, line.y1)
    is_outline = all(any(shape.overlap(piece) == piece for shape in small_shapes) for piece in stroke.pieces)
    return is_outline or any(ruling.meets_upright(end.grown(-1)) for end in ends)
