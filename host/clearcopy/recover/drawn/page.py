"""Runs the steps in turn, each only on a page that has something for it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.page import Page
from clearcopy.pdf.drawing import Cover, Drawing
from clearcopy.recover.drawn import blanks, slots
from clearcopy.recover.drawn.box_ink import SeenBox
from clearcopy.recover.drawn.check_boxes import SYMBOLS, mark_check_boxes, mark_symbols
from clearcopy.recover.drawn.redactions import mark_redactions
from clearcopy.recover.drawn.ruling import MEETS, Ruling
from clearcopy.recover.drawn.scanned import ScannedShapes
from clearcopy.recover.drawn.setting import Setting
from clearcopy.recover.drawn.strikes import mark_struck
from clearcopy.recover.drawn.values import seat_values

# Rules on a page. More are a map or a plan, where nothing is struck or left blank.
MOST_RULES = 6000
# So few rules are each held against every line, and count only within so many ems of one.
FEW_RULES, NEAR_BASELINE = 8, 0.6


def with_drawn_glyphs(page: Page, drawing: Drawing, seen: Sequence[SeenBox], scanned: ScannedShapes) -> Page:
    """Artwork that has become a glyph is taken out of the page's rules and fills."""
    page = replace(page, glyphs=(*page.glyphs, *drawing.stamps)) if drawing.stamps else page
    covers = [*drawing.covers, *map(Cover, scanned.black_boxes if page.glyphs else ())]
    seen = [*seen, *scanned.seen_boxes]
    text = "".join([glyph.text for glyph in page.glyphs])
    has_symbols = any(symbol in text for symbol in SYMBOLS)
    has_shapes = covers or seen or scanned.crossed_lines or drawing.fields
    if not (has_shapes or has_symbols or _has_lines(page, drawing, text)):
        return page
    setting = Setting(page.glyphs)
    redactions = mark_redactions(setting, covers, page.fills, page.rules) if covers else set()
    setting = setting.edited()
    taken = [*redactions, *mark_check_boxes(setting, drawing, seen)]
    setting = setting.edited()
    if has_symbols:
        mark_symbols(setting, drawing.small_shapes)
    rules = _outside(page.rules, taken)
    setting, strikes = _with_strikes(setting.edited(), rules[:MOST_RULES], drawing, scanned.crossed_lines)
    rules = [rule for rule in rules if rule not in strikes]
    places, lines = _fill_in(
        setting, Ruling(setting, rules + drawing.dotted_lines if len(rules) < MOST_RULES else ()), drawing, text
    )
    return replace(
        page,
        glyphs=tuple(setting.result()),
        rules=tuple(rule for rule in rules if rule not in lines),
        fills=tuple(_outside(page.fills, taken)),
        pictures=tuple(_outside(page.pictures, taken)),
        # A link under a redaction may spell out what it hides.
        links=tuple(
            link for link in page.links if not any(box.grown(-MEETS).overlap(link.box).area for box in redactions)
        ),
        slots=tuple(places),
    )


def _has_lines(page: Page, drawing: Drawing, text: str) -> bool:
    """A quick look for any line that could be a strike or a blank. The rule over a page's footnotes is neither."""
    if drawing.bars or drawing.dotted_lines or drawing.strike_outs or drawing.pen_lines or slots.has_typed_line(text):
        return True
    if len(page.rules) > FEW_RULES or (page.rules and blanks.SIGNATURE.search(text)):
        return True
    lines = {(glyph.origin[1], glyph.style[0], glyph.angle) for glyph in page.glyphs} if page.rules else ()
    return any(angle or abs(rule.y1 - y) < NEAR_BASELINE * size for y, size, angle in lines for rule in page.rules)


def _outside(artwork: Sequence[Box], taken: Sequence[Box]) -> list[Box]:
    if not (artwork and taken):
        return list(artwork)
    x0, y0, x1, y1 = np.array(artwork).T
    inside = np.zeros(len(artwork), bool)
    for box in (box.grown(MEETS) for box in taken):
        inside |= (box.x0 <= x0) & (x1 <= box.x1) & (box.y0 <= y0) & (y1 <= box.y1)
    return list(compress(artwork, ~inside))


def _with_strikes(
    setting: Setting, rules: Sequence[Box], drawing: Drawing, scanned: Sequence[Box]
) -> tuple[Setting, set[Box]]:
    """In each direction of writing, with the main one last."""
    main, used = setting.quarter, set[Box]()
    lines = [*rules, *drawing.bars[:MOST_RULES]]
    for quarter in sorted(setting.quarters, key=lambda each: each == main):
        if quarter != setting.quarter:
            setting = Setting(setting.result(), quarter)
        used |= mark_struck(setting, Ruling(setting, lines), drawing, scanned)
    return setting.edited(), used


def _fill_in(setting: Setting, ruling: Ruling, drawing: Drawing, text: str) -> tuple[list[Box], set[Box]]:
    """Marks the empty blanks and seats the values. Returns the slots, and the rules that were blanks."""
    sure = slots.slots_of_fields(setting, drawing.fields)
    sure += slots.slots_on_typed_lines(setting) if slots.has_typed_line(text) else ()
    found = blanks.find_blanks(setting, ruling)
    strokes = blanks.mark_signature_lines(setting, ruling, found) if blanks.SIGNATURE.search(text) else []
    on_blanks = [slots.slot_on(setting, blank) for blank in found]
    framed = list(slots.slots_in_frames(setting, ruling))
    later = slots.filled_in_later(setting, [*sure, *on_blanks, *framed])
    for blank, slot in zip(found, on_blanks, strict=True):
        if not slot.value or blanks.is_printed_on(setting, blank):
            blanks.mark_blank(setting, blank)
        elif slot in later or not blank.written or slots.is_roomy(setting, blank):
            sure.append(slot)
        else:  # an underline
            continue
        strokes.append(blank.stroke)
    places = seat_values(setting, ruling, sure + later) if sure or later or drawing.fields else []
    frames = [setting.on_page(slot.box) for slot in framed]
    places += [frame for frame in frames if not any(frame.overlap(place).area > frame.area / 2 for place in places)]
    return places, {piece for stroke in strokes for piece in stroke.pieces}
