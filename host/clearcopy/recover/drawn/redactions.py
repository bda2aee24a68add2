"""Puts a sign on each line that a redaction covers."""

import math
from collections.abc import Iterable, Sequence

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import REDACTED, Glyph
from clearcopy.pdf.drawing import Cover
from clearcopy.recover.drawn.bar_charts import bars_and_swatches
from clearcopy.recover.drawn.setting import MIDDLE, SPACE, Setting
from clearcopy.recover.words import offset

# Ems: the least height of a box that stands for a line of text, the greatest for just one, and the least width.
LOWEST, ONE_LINE, NARROWEST = 0.62, 2.0, 1.3
# Ems from a box to the words of its sentence. Whole glyphs are taken out, so a hole may be wider than its box.
NEXT_WORD, WIDEST_HOLE = 1.2, 4.5
# Ems from a box to the line above or below it, and between their edges where they are aligned.
NEXT_LINE, ALIGNED = 2.6, 0.8
# Ems. A box of several lines that touches no sentence is at least this wide, as a paragraph or an address is.
NARROWEST_BLOCK = 6
LONGEST_LABEL, WORD_GAP = 12, 0.7  # ems
# Ems above and below a box for which a gap beside it stays open if it is a gutter.
GUTTER_HEIGHT = 5


def mark_redactions(setting: Setting, covers: Sequence[Cover], fills: Sequence[Box], rules: Sequence[Box]) -> set[Box]:
    """Returns the boxes that are redactions. Nothing stays under them, not even what an OCR layer set a little off."""
    found = {cover.box for cover in covers if cover.lines or cover.label}
    hidden: list[Glyph] = []
    for cover in covers:
        box, text = setting.upright(cover.box), f"{REDACTED} {cover.label}".strip()
        if cover.lines and not _is_mostly_emptied(setting, box, cover.lines):
            hidden += [cover.lines[0]._replace(text=text), *cover.lines[1:]]
        elif cover.lines or cover.label:
            _sign_emptied(setting, box, text)
    for sign in _joined(setting, hidden):
        box = setting.upright(sign.box)
        _add(setting, sign, box, *_beside(setting, box))
    bare = {
        setting.upright(cover.box): cover.box
        for cover in covers
        if not any(2 * cover.box.overlap(box).area > min(box.area, cover.box.area) for box in found)
    }
    for stretch in _among_text(setting, _stretches(setting, bare), fills, rules):
        _sign_emptied(setting, stretch, REDACTED)
        found.update(bare[box] for box in bare if stretch.holds(box.centre))
    for cover in covers:
        if any(cover.box.overlap(box).area for box in found):
            setting.drop(setting.within(setting.upright(cover.box)))
    return found


def _joined(setting: Setting, signs: Iterable[Glyph]) -> list[Glyph]:
    """One sign for a line's words that were blacked out one by one, so that it doesn't even tell their number."""
    joined: list[Glyph] = []
    for sign in sorted(signs, key=lambda sign: (round(setting.upright(sign.box).y1 / 2), setting.upright(sign.box).x0)):
        last = joined[-1] if joined else sign
        step, em = offset(last, sign), last.style.size
        is_next = last is not sign and abs(step.imag) < em / 2 and -em < step.real - last.advance < WORD_GAP * em
        if is_next and sign.text == last.text and not setting.within(setting.upright(Box.around((last.box, sign.box)))):
            joined[-1] = last._replace(advance=step.real + sign.advance)
        else:
            joined.append(sign)
    return joined


def _stretches(setting: Setting, boxes: Iterable[Box]) -> list[Box]:
    """Boxes that follow each other like words are judged as one."""
    stretches: list[Box] = []
    for box in sorted(boxes, key=lambda box: (round(box.y0), box.x0)):
        last = stretches[-1] if stretches else None
        is_level = last and max(abs(box.y0 - last.y0), abs(box.y1 - last.y1)) < 1 and box.height < ONE_LINE * setting.em
        if (
            last
            and is_level
            and box.x0 - last.x1 < WORD_GAP * setting.em
            and not setting.within(Box.around((last, box)))
        ):
            stretches[-1] = Box.around((last, box))
        else:
            stretches.append(box)
    return stretches


def _is_mostly_emptied(setting: Setting, box: Box, lines: Sequence[Glyph]) -> bool:
    """Its text was taken out, but it still hides a letter or two at its edge."""
    is_in_a_sentence = box.height < ONE_LINE * setting.em and max(_gaps(setting, box)) < NEXT_WORD
    return is_in_a_sentence and sum(sign.advance for sign in lines) < box.width - 2 * NEXT_WORD * setting.em


def _among_text(setting: Setting, boxes: list[Box], fills: Sequence[Box], rules: Sequence[Box]) -> list[Box]:
    """Of black boxes that hide nothing, those that stand where text would."""
    boxes = [box for box in boxes if box.height > LOWEST * setting.em and box.width > NARROWEST * setting.em / 2]
    artwork = bars_and_swatches(setting, boxes, fills, rules) if boxes else set()
    found: list[Box] = []
    waiting = [box for box in boxes if box not in artwork]
    while more := [box for box in waiting if _is_in_a_line(setting, box) or _is_in_a_column(setting, box, found)]:
        found += more
        waiting = [box for box in waiting if box not in more]
    return sorted(found, key=lambda box: (box.y0, box.x0))


def _is_in_a_line(setting: Setting, box: Box) -> bool:
    if box.height > ONE_LINE * setting.em:
        gaps = [_gaps(setting, box._replace(y0=row.y0, y1=row.y1)) for row in _rows(setting, box)]
        if sum(max(pair) < WIDEST_HOLE for pair in gaps) > 1:
            return True
    left, right = _beside(setting, box)
    sizes = [setting.size[index] for index in (left, right) if index is not None]
    if not any(LOWEST * size < box.height < ONE_LINE * size for size in sizes):
        return False
    # A square is a bullet or ends a proof, unless it stands within a sentence.
    return box.width > NARROWEST * box.height or (max(_gaps(setting, box)) < NEXT_WORD / 2 and box.height > sizes[0])


def _is_in_a_column(setting: Setting, box: Box, redactions: Sequence[Box]) -> bool:
    """It starts where a line above or below it does. A band that runs to the page's edge doesn't."""
    em = setting.em
    if box.width < (NARROWEST_BLOCK * em if box.height > ONE_LINE * em else 2 * box.height):
        return False
    near = box._replace(y0=box.y0 - NEXT_LINE * em, y1=box.y1 + NEXT_LINE * em)
    if any(abs(other.x0 - box.x0) < ALIGNED * em and near.overlap(other).area for other in redactions):
        return True
    starts = setting.within(near._replace(x0=box.x0 - ALIGNED * em, x1=box.x0 + 1.5 * ALIGNED * em))
    return any(setting.phrase(index)[0] == index and box.height > LOWEST * setting.size[index] for index in starts)


def _beside(setting: Setting, box: Box) -> tuple[int | None, int | None]:
    """The glyphs on its line, but for those in another column of prose."""

    def is_across_a_gutter(index: int, x0: float, x1: float) -> bool:
        phrase, reach = setting.phrase(index), GUTTER_HEIGHT * setting.em
        is_prose = setting.x1[phrase[-1]] - setting.x0[phrase[0]] > LONGEST_LABEL * setting.em
        strip = Box((x0 + x1) / 2, box.y0 - reach, (x0 + x1) / 2, box.y1 + reach).grown(WORD_GAP * setting.em / 2)
        near = setting.within(strip._replace(x0=x0 - setting.em, x1=x1 + setting.em))
        is_flanked = len({bool(setting.x0[each] < strip.x0) for each in near}) == 2
        return bool(is_prose and x1 - x0 > WORD_GAP * setting.em and is_flanked and not setting.within(strip))

    left, right = setting.beside(box)
    return (
        None if left is None or is_across_a_gutter(left, setting.x1[left], box.x0) else left,
        None if right is None or is_across_a_gutter(right, box.x1, setting.x0[right]) else right,
    )


def _gaps(setting: Setting, box: Box) -> tuple[float, float]:
    """In ems, to the text on its left and on its right."""
    left, right = _beside(setting, box)
    return (
        math.inf if left is None else (box.x0 - setting.x1[left]) / setting.size[left],
        math.inf if right is None else (setting.x0[right] - box.x1) / setting.size[right],
    )


def _rows(setting: Setting, box: Box) -> list[Box]:
    """The lines that it interrupts. One that it only grazes counts if it has a hole there."""
    em, rows = setting.em, list[Box]()
    near = setting.within(Box(box.x0 - WIDEST_HOLE * em, box.y0 - em, box.x1 + WIDEST_HOLE * em, box.y1 + em))
    for index in sorted(near, key=lambda index: -setting.size[index]):
        row = setting.band(index, box.x0, box.x1)
        if any(other.overlap(row).area for other in rows):
            continue
        is_level = box.y0 < row.centre.y < box.y1 and min(_gaps(setting, row)) < WIDEST_HOLE
        if is_level or (max(_gaps(setting, row)) < WIDEST_HOLE and not setting.within(row)):
            rows.append(row)
    return sorted(rows, key=lambda row: row.y0)


def _sign_emptied(setting: Setting, box: Box, text: str) -> None:
    is_tall = box.height > ONE_LINE * setting.em
    top_line = box._replace(y1=box.y0 + setting.em) if is_tall else box
    for row in (_rows(setting, box) if is_tall else []) or [top_line]:
        left, right = _beside(setting, row)
        gaps = _gaps(setting, row)
        reach = WIDEST_HOLE if is_tall and max(gaps) < WIDEST_HOLE else NEXT_WORD
        x0, x1 = box.x0, box.x1
        if left is not None and gaps[0] < reach:
            x0 = setting.x1[left] + SPACE * setting.size[left] * (setting.glyphs[left].text not in "([“‘$€£/-")
        if right is not None and gaps[1] < reach:
            x1 = setting.x0[right] - SPACE * setting.size[right] * (setting.glyphs[right].text not in ".,;:)]”’'?!/-")
        level = left if gaps[0] <= gaps[1] else right
        model = _last_above(setting, box) if level is None else level
        model = min(setting.between(-math.inf, math.inf).tolist(), default=None) if model is None else model
        if model is not None:
            y = row.centre.y + MIDDLE * setting.size[model] if level is None else None
            sign = setting.drawn(text, x0, max(x1, x0 + 1), model, y)
            _add(setting, sign._replace(style=sign.style._replace(bold=False, italic=False)), row, left, right)
        text = REDACTED


def _add(setting: Setting, sign: Glyph, box: Box, left: int | None, right: int | None) -> None:
    """In the painted order it goes beside a word of its own column."""
    gaps = _gaps(setting, box)
    above = _last_above(setting, box)
    if right is not None and gaps[1] < min(gaps[0], NEXT_WORD):
        setting.add([sign], None, right)
    elif gaps[0] < NEXT_WORD or above is None or _is_a_label(setting, left):
        setting.add([sign], left, right)
    else:
        setting.add([sign], above)


def _is_a_label(setting: Setting, last: int | None) -> bool:
    """Or a cell, rather than a line of the next column's prose."""
    return last is not None and setting.x1[last] - setting.x0[setting.phrase(last)[0]] < LONGEST_LABEL * setting.em


def _last_above(setting: Setting, box: Box) -> int | None:
    """The end of the nearest line above it."""
    above = setting.within(box._replace(y0=-math.inf, y1=box.y0))
    return setting.phrase(max(above, key=setting.middle))[-1] if above else None
