"""Puts a sign on each line that a redaction covers."""

import math
from collections.abc import Iterable, Sequence

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import REDACTED, Glyph
from clearcopy.pdf.drawing import Cover
from clearcopy.recover.drawn.bare_covers import ONE_LINE, among_text, stretches_of
from clearcopy.recover.drawn.cover_neighbours import (
    NEXT_WORD,
    WIDEST_HOLE,
    WORD_GAP,
    gaps_beside,
    is_a_label,
    last_above,
    lines_cut_by,
    neighbours,
)
from clearcopy.recover.drawn.setting import MIDDLE, SPACE, Setting
from clearcopy.recover.words import offset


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
        _add(setting, sign, box, *neighbours(setting, box))
    bare = {
        setting.upright(cover.box): cover.box
        for cover in covers
        if not any(2 * cover.box.overlap(box).area > min(box.area, cover.box.area) for box in found)
    }
    for stretch in among_text(setting, stretches_of(setting, bare), fills, rules):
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


def _is_mostly_emptied(setting: Setting, box: Box, lines: Sequence[Glyph]) -> bool:
    """Its text was taken out, but it still hides a letter or two at its edge."""
    is_in_a_sentence = box.height < ONE_LINE * setting.em and max(gaps_beside(setting, box)) < NEXT_WORD
    return is_in_a_sentence and sum(sign.advance for sign in lines) < box.width - 2 * NEXT_WORD * setting.em


def _sign_emptied(setting: Setting, box: Box, text: str) -> None:
    is_tall = box.height > ONE_LINE * setting.em
    top_line = box._replace(y1=box.y0 + setting.em) if is_tall else box
    for row in (lines_cut_by(setting, box) if is_tall else []) or [top_line]:
        left, right = neighbours(setting, row)
        gaps = gaps_beside(setting, row)
        reach = WIDEST_HOLE if is_tall and max(gaps) < WIDEST_HOLE else NEXT_WORD
        x0, x1 = box.x0, box.x1
        if left is not None and gaps[0] < reach:
            x0 = setting.x1[left] + SPACE * setting.size[left] * (setting.glyphs[left].text not in "([“‘$€£/-")
        if right is not None and gaps[1] < reach:
            x1 = setting.x0[right] - SPACE * setting.size[right] * (setting.glyphs[right].text not in ".,;:)]”’'?!/-")
        level = left if gaps[0] <= gaps[1] else right
        model = last_above(setting, box) if level is None else level
        model = min(setting.between(-math.inf, math.inf).tolist(), default=None) if model is None else model
        if model is not None:
            y = row.centre.y + MIDDLE * setting.size[model] if level is None else None
            sign = setting.drawn(text, x0, max(x1, x0 + 1), model, y)
            _add(setting, sign._replace(style=sign.style._replace(bold=False, italic=False)), row, left, right)
        text = REDACTED


def _add(setting: Setting, sign: Glyph, box: Box, left: int | None, right: int | None) -> None:
    """In the painted order it goes beside a word of its own column."""
    gaps = gaps_beside(setting, box)
    above = last_above(setting, box)
    if right is not None and gaps[1] < min(gaps[0], NEXT_WORD):
        setting.add([sign], None, right)
    elif gaps[0] < NEXT_WORD or above is None or is_a_label(setting, left):
        setting.add([sign], left, right)
    else:
        setting.add([sign], above)
