"""Finds the check boxes and radio buttons that a page draws, among the markers, keys and icons that look like them."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph
from clearcopy.pdf.drawing import Drawing
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.drawn.box_ink import Filling, SeenBox, look_at
from clearcopy.recover.drawn.chart_keys import is_in_a_key
from clearcopy.recover.drawn.ruling import MEETS, Ruling
from clearcopy.recover.drawn.setting import Setting

# What is typed into a box to tick it.
TICKS = frozenset("xX×✓✔✗✘✕✖☓√•●◉■▪★◆╳⨯")
# Points. The side of a check box.
SIDES = (5.0, 26.0)
# Its height in ems of its label. The square that ends a proof is smaller than the third figure.
LOWEST, HIGHEST, PROOF = 0.55, 2.3, 0.78
# Its width over its height. Some tax forms have wide ones.
SHAPE = (0.8, 1.65)
# Ems from a box to its label.
TO_LABEL = 3.0
# Shapes on a page. More are a chart's markers, or letters.
MOST_SHAPES = 1200
# Of the shapes of one size, the share that stand by labels if they are check boxes.
LABELLED = 0.6
# The ratios within which sides are one size: as a page draws them, and as they are seen on a scan.
SAME_DRAWN, SAME_SEEN = 1.06, 1.22
PAPER = 215  # grey level
DPI = 220


def look_for_boxes(drawing: Drawing, glyphs: Sequence[Glyph], file: PdfFile) -> list[SeenBox]:
    """The page is drawn only if squares or circles stand on lines of text."""
    shapes = [box for box in drawing.small_shapes if _is_boxlike(box)]
    sides = [rule for rule in drawing.rules if SIDES[0] < max(rule.width, rule.height) < SIDES[1]]
    if not glyphs or not (shapes or len(sides) >= 4) or len(shapes) + len(sides) / 4 > MOST_SHAPES:
        return []
    setting = Setting(glyphs)
    shapes += filter(_is_boxlike, map(setting.on_page, Ruling(setting, sides).frames))
    shapes = [box for box in dict.fromkeys(shapes) if not any(field.box.holds(box.centre) for field in drawing.fields)]
    long = Ruling(setting, set(drawing.rules).difference(sides))
    shapes = [box for box in shapes if not long.runs_through(setting.upright(box))]  # a marker on a chart's line
    shapes = [box for box in shapes if not _is_a_letter(setting, setting.upright(box))]
    others = np.array([setting.upright(box) for box in drawing.small_shapes]).reshape(-1, 4)
    shapes = [box for box in shapes if not _is_in_a_word(setting.upright(box), others)]
    likely = [
        box
        for group in _by_size(shapes, SAME_DRAWN)
        if sum(_label_of(setting, setting.upright(box)) is not None for box in group) >= LABELLED * len(group)
        for box in group
    ]
    if not likely:
        return []
    area = Box.around(likely).grown(SIDES[0]).overlap(Box(0, 0, drawing.width, drawing.height))
    scale = min(DPI / 72, (18e6 / area.area) ** 0.5)
    picture = file.picture(drawing.number, 72 * scale, area)
    corner = Point(int(area.x0 * scale) / scale, int(area.y0 * scale) / scale)
    return _outermost([seen for box in likely if (seen := look_at(picture, corner, scale, box))])


def check_boxes_among(setting: Setting, seen: Sequence[SeenBox], fills: Sequence[Box]) -> list[SeenBox]:
    """Boxes of one size are judged together."""
    by_box = {each.box: each for each in seen}
    found = []
    for group in _by_size(by_box, SAME_SEEN):
        members = [by_box[box] for box in group if not _touches_another(box, group)]
        plain = [each for each in members if not _holds_text(setting, each)]
        labelled = [each for each in plain if _has_label(setting, each, plain)]
        if len(labelled) >= LABELLED * len(plain) and 2 * len(plain) >= len(members):
            found += _ticked_or_not(setting, labelled, fills)
    return found


def _ticked_or_not(setting: Setting, group: Sequence[SeenBox], fills: Sequence[Box]) -> list[SeenBox]:
    fillings = {each.filling for each in group}
    is_typed = any(setting.text(setting.within(setting.upright(each.box))) in TICKS for each in group)
    if not (fillings & {Filling.EMPTY, Filling.TICK} or is_typed):
        return []
    if len(group) == 1 and group[0].filling is Filling.EMPTY and group[0].shade < PAPER:  # a piece of a chart
        return []
    rings = [each for each in group if each.is_round]
    # An empty ring alone is a bullet or a marker, and on a scan any empty ring may be the letter O.
    is_plain = Filling.OTHER not in fillings and not any(each.is_scanned for each in rings)
    are_buttons = len(rings) > 1 and (Filling.TICK in fillings or is_plain)
    group = [each for each in group if are_buttons or not each.is_round]
    # A box may be ticked by filling it in.
    group = [each._replace(is_sure=False) if each.filling is Filling.SOLID else each for each in group]
    return [each for each in group if each.is_scanned or not is_in_a_key(each, group, fills, setting.em)]


def _is_boxlike(box: Box) -> bool:
    short, long = sorted((box.width, box.height))
    return SIDES[0] < short and long < min(SIDES[1], SHAPE[1] * short)


def _outermost(shapes: Iterable[SeenBox]) -> list[SeenBox]:
    """A box is often filled, then outlined, and then given a dot."""
    kept: list[SeenBox] = []
    for seen in sorted(shapes, key=lambda seen: -seen.box.area):
        if not any(other.box.holds(seen.box.centre) for other in kept):
            kept.append(seen)
    return kept


def _by_size(boxes: Iterable[Box], tolerance: float) -> list[list[Box]]:
    groups: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.area):
        alike = (g for g in groups if box.height < tolerance * g[0].height and box.width < tolerance * g[0].width)
        if group := next(alike, None):
            group.append(box)
        else:
            groups.append([box])
    return groups


def _is_in_a_word(box: Box, shapes: NDArray[np.float64]) -> bool:
    """An O or a D that is drawn as an outline has other outlines close by."""
    x0, y0, x1, y1 = shapes.T
    gaps = np.maximum(x0 - box.x1, box.x0 - x1)
    return bool(((y0 < box.centre.y) & (box.centre.y < y1) & (gaps > -MEETS / 2) & (gaps < box.height / 4)).any())


def _is_a_letter(setting: Setting, box: Box) -> bool:
    """The outline that makes a letter bold, or a box round a number."""
    inside = setting.within(box)
    return bool(inside) and setting.text(inside) not in TICKS and setting.text(inside).isalnum()


def _touches_another(box: Box, group: Iterable[Box]) -> bool:
    """As the boxes for the characters of a code do."""
    near = box.grown(min(box.width, box.height) / 4)._replace(y0=box.y0, y1=box.y1)
    return any(other.y0 < box.y1 and box.y0 < other.y1 and other != box and near.overlap(other).area for other in group)


def _label_of(setting: Setting, box: Box) -> int | None:
    """The nearer of the glyphs on its line, if their sizes go together."""
    if not SHAPE[0] < box.width / box.height < SHAPE[1]:
        return None
    left, right = setting.beside(box.grown(box.height / 4)._replace(x0=box.x0, x1=box.x1))
    level = [index for index in (right, left) if index is not None]
    return next((index for index in level if LOWEST < box.height / setting.size[index] < HIGHEST), None)


def _holds_text(setting: Setting, seen: SeenBox) -> bool:
    """A number in a box, a key's cap, or an ideograph. OCR also reads an empty box as one letter or another."""
    inside = setting.within(setting.upright(seen.box))
    if seen.is_scanned:
        return seen.filling is Filling.OTHER and setting.text(inside).isalnum() and setting.text(inside) not in "xXvV区"
    return seen.filling is not Filling.EMPTY and bool(inside) and setting.text(inside) not in TICKS


def _has_label(setting: Setting, seen: SeenBox, group: Sequence[SeenBox]) -> bool:
    box = setting.upright(seen.box)
    if _label_of(setting, box) is None:
        return False
    left, right = setting.beside(box.grown(box.height / 4)._replace(x0=box.x0, x1=box.x1))
    if seen.is_scanned and not _stands_apart(setting, box, left, right):
        return False
    if right is not None and setting.x0[right] - box.x1 < TO_LABEL * setting.size[right]:
        words = setting.text(index for index in setting.phrase(right) if setting.x0[index] >= setting.x0[right])
        if any(map(str.isalnum, words[:3])) and (len(group) > 1 or any(map(str.isalpha, words))):
            return True
    if left is None or not any(map(str.isalpha, setting.text(setting.within(box._replace(x0=-1e9, x1=box.x0))))):
        return False
    is_in_a_row = any(other is not seen and abs(setting.upright(other.box).y0 - box.y0) < MEETS for other in group)
    return is_in_a_row or bool(box.height > PROOF * setting.size[left]) or setting.glyphs[left].text in ":?"


def _stands_apart(setting: Setting, box: Box, left: int | None, right: int | None) -> bool:
    """A square letter or an ideograph stands close between others."""
    gaps = [box.x0 - setting.x1[left] if left is not None else box.width]
    gaps += [setting.x0[right] - box.x1 if right is not None else box.width]
    return bool(max(gaps) > box.height / 3)
