"""Gives each check box and radio button one glyph on its label's line, whether it is a field, a symbol or drawn."""

from collections import Counter
from collections.abc import Sequence, Set

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import TICKED, UNTICKED, Glyph, Source, Style
from clearcopy.pdf.drawing import Drawing, FieldKind
from clearcopy.recover.drawn.box_ink import Filling, SeenBox
from clearcopy.recover.drawn.drawn_boxes import TICKS, TO_LABEL, check_boxes_among
from clearcopy.recover.drawn.setting import MIDDLE, PHRASE_GAP, SPACE, UNSURE, Setting

# Symbols that are check boxes, and those that are also bullets and the markers of charts.
EMPTY_BOXES, SHADOWED_BOXES, RINGS = frozenset("☐□◻▢⬜"), frozenset("❏❐❑❒"), frozenset("○◯⚪❍")
TICKED_BOXES, DOTTED_RINGS = frozenset("☑☒⊠⌧🗹🗷🗵"), frozenset("◉⦿🔘")
SYMBOLS = EMPTY_BOXES | SHADOWED_BOXES | RINGS | TICKED_BOXES | DOTTED_RINGS


def mark_check_boxes(setting: Setting, drawing: Drawing, seen: Sequence[SeenBox]) -> list[Box]:
    """Those that are fields or drawn. Returns their boxes."""
    boxes = []
    for number, (box, kind) in enumerate(drawing.fields, 1):
        if kind in (FieldKind.TICKED, FieldKind.UNTICKED):
            own = [index for index, glyph in enumerate(setting.glyphs) if glyph.field == number]
            printed = set(setting.within(setting.upright(box))).difference(own)
            signs = [index for index in printed if setting.glyphs[index].text in SYMBOLS | TICKS]
            is_ticked = kind is FieldKind.TICKED or not (TICKS | TICKED_BOXES).isdisjoint(setting.text(signs))
            misread = [index for index in printed if setting.glyphs[index].source is Source.OCR]
            _add_box(setting, setting.upright(box), own + signs + misread, is_ticked, 1.0)
            boxes.append(box)
    for box, filling, _, is_sure, *_ in check_boxes_among(setting, seen, drawing.fills):
        upright = setting.upright(box)
        inside = setting.within(upright) + _typed_ticks(setting, upright)
        _add_box(setting, upright, inside, filling is not Filling.EMPTY, 1.0 if is_sure else UNSURE)
        boxes.append(box)
    return boxes


def mark_symbols(setting: Setting, small_shapes: Sequence[Box]) -> None:
    """A box with a tick on it becomes a ticked one, and the many forms of boxes become two."""
    symbols = [i for i, glyph in enumerate(setting.glyphs) if glyph.text in SYMBOLS and setting.is_along[i]]
    marks = {index: _ticks_on(setting, index, small_shapes) for index in symbols}
    texts = _plain_texts(setting, symbols, {index for index in symbols if marks[index] is not None})
    for index, text in texts.items():
        setting.drop(marks[index] or ())
        setting.replace(index, setting.glyphs[index]._replace(text=text))


def _add_box(setting: Setting, box: Box, inside: Sequence[int], is_ticked: bool, confidence: float) -> None:
    setting.drop(inside)
    setting.drop_blanks(box)
    text = TICKED if is_ticked else UNTICKED
    left, right = _neighbours(setting, box)
    before = float("inf") if left is None else box.x0 - setting.x1[left]
    after = float("inf") if right is None else setting.x0[right] - box.x1
    label = right if right is not None and (after < TO_LABEL * setting.size[right] or left is None) else left
    if label is None:
        origin, angle = setting.point(box.x0, box.centre.y + MIDDLE * setting.em), 90.0 * setting.quarter
        setting.add([Glyph(text, origin, box.width, Style(setting.em), angle, Source.DRAWN, confidence)], None)
        return
    # It reaches to a space from its label, so that no gutter or cell's border is seen between them.
    em = setting.size[label]
    x0 = box.x0 + max(SPACE * em - before, 0)
    x1 = box.x1 - max(SPACE * em - after, 0)
    if after < min(1.5 * before, TO_LABEL * em):
        x1 = box.x1 + after - SPACE * em
    elif before < PHRASE_GAP * em:
        x0 = box.x0 - before + SPACE * em
    glyph = setting.drawn(text, x0, max(x1, x0 + 1), label)._replace(confidence=confidence)
    setting.add([glyph], *((None, right) if label == right else (left, None)))


def _neighbours(setting: Setting, box: Box) -> tuple[int | None, int | None]:
    """A box may stand between the two lines of its label, and then goes with the first."""
    for top, bottom in ((0, 0), (0.4, 0), (0.4, 0.4)):
        left, right = setting.beside(box._replace(y0=box.y0 - top * box.height, y1=box.y1 + bottom * box.height))
        if right is not None and setting.x0[right] - box.x1 < TO_LABEL * setting.em:
            return left, right
    level = setting.beside(box)
    return level if level != (None, None) else (left, right)


def _typed_ticks(setting: Setting, box: Box) -> list[int]:
    """With those that were typed as comments."""
    return [
        index
        for index, glyph in enumerate(setting.glyphs)
        if glyph.text in TICKS and box.holds(setting.upright(glyph.box).centre)
    ]


def _ticks_on(setting: Setting, index: int, small_shapes: Sequence[Box]) -> list[int] | None:
    """The glyphs that tick it, which are none if artwork does. None if it is not ticked."""
    glyph = setting.glyphs[index]
    if typed := _typed_ticks(setting, setting.upright(glyph.box)):
        return typed
    core = glyph.box.grown(-min(glyph.advance, glyph.style.size) / 5)
    # Shading behind it, or a field's frame around it, takes in all of it.
    is_drawn = any(core.holds(shape.centre) and shape.overlap(glyph.box) != glyph.box for shape in small_shapes)
    return [] if is_drawn and glyph.source is not Source.DRAWN else None


def _plain_texts(setting: Setting, symbols: Sequence[int], marked: Set[int]) -> dict[int, str]:
    texts = {index: setting.glyphs[index].text for index in symbols}
    # OCR reads any small square as an empty box. Those that are check boxes have been found in the picture.
    labelled = [i for i in symbols if setting.glyphs[i].source is not Source.OCR and _has_label(setting, i)]
    kinds = {texts[index] for index in labelled}
    rows = Counter((texts[index], round(setting.y[index])) for index in labelled)
    # Beside ■, an empty square is best left as it is: the two may be a chart's markers.
    has_solid = any(glyph.text == "■" for glyph in setting.glyphs)
    empty = set(EMPTY_BOXES) if len(labelled) > 1 and not has_solid else {UNTICKED}
    if marked or kinds & TICKED_BOXES or any(text in SHADOWED_BOXES and n > 1 for (text, _), n in rows.items()):
        empty |= SHADOWED_BOXES
    # Where ☑ and ☒ stand together, they mean yes and no.
    ticked = set() if {"☑", "☒"} <= kinds and not kinds & EMPTY_BOXES else set(TICKED_BOXES)
    if kinds & RINGS and (kinds & DOTTED_RINGS or any(texts[index] in RINGS for index in marked)):
        empty, ticked = empty | RINGS, ticked | DOTTED_RINGS
    plain = {index: UNTICKED for index in labelled if texts[index] in empty}
    plain |= {index: TICKED for index in labelled if texts[index] in ticked}
    plain |= {index: TICKED for index in symbols if texts[index] == "☑" and "☒" not in texts.values()}
    plain |= dict.fromkeys(marked, TICKED)
    return {index: text for index, text in plain.items() if text != texts[index]}


def _has_label(setting: Setting, index: int) -> bool:
    """A word follows it or leads to it. In a formula or a caption's brackets it is a sign, and after a proof too."""
    left, right = setting.beside(setting.band(index, setting.x0[index], setting.x1[index]))
    em = setting.size[index]
    if right is not None and setting.x0[right] - setting.x1[index] < TO_LABEL * em:
        after = setting.glyphs[right]
        if after.text.isalnum() and not after.style.italic and (left is None or setting.glyphs[left].text != "("):
            return True
        if setting.x0[right] - setting.x1[index] < SPACE * em:
            return False
    if left is None or not setting.glyphs[left].text.isalnum():
        return False
    return bool(setting.x0[index] - setting.x1[left] < TO_LABEL * em)
