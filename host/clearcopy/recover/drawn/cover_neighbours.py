"""The text that stands around a black box."""

import math

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.setting import Setting

# Ems from a box to the words of its sentence. Whole glyphs are taken out, so a hole may be wider than its box.
NEXT_WORD, WIDEST_HOLE = 1.2, 4.5
LONGEST_LABEL, WORD_GAP = 12, 0.7  # ems
# Ems above and below a box for which a gap beside it stays open if it is a gutter.
GUTTER_HEIGHT = 5


def neighbours(setting: Setting, box: Box) -> tuple[int | None, int | None]:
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


def gaps_beside(setting: Setting, box: Box) -> tuple[float, float]:
    """In ems, to the text on its left and on its right."""
    left, right = neighbours(setting, box)
    return (
        math.inf if left is None else (box.x0 - setting.x1[left]) / setting.size[left],
        math.inf if right is None else (setting.x0[right] - box.x1) / setting.size[right],
    )


def lines_cut_by(setting: Setting, box: Box) -> list[Box]:
    """The lines that it interrupts. One that it only grazes counts if it has a hole there."""
    em, rows = setting.em, list[Box]()
    near = setting.within(Box(box.x0 - WIDEST_HOLE * em, box.y0 - em, box.x1 + WIDEST_HOLE * em, box.y1 + em))
    for index in sorted(near, key=lambda index: -setting.size[index]):
        row = setting.band(index, box.x0, box.x1)
        if any(other.overlap(row).area for other in rows):
            continue
        is_level = box.y0 < row.centre.y < box.y1 and min(gaps_beside(setting, row)) < WIDEST_HOLE
        if is_level or (max(gaps_beside(setting, row)) < WIDEST_HOLE and not setting.within(row)):
            rows.append(row)
    return sorted(rows, key=lambda row: row.y0)


def is_a_label(setting: Setting, last: int | None) -> bool:
    """Or a cell, rather than a line of the next column's prose."""
    return last is not None and setting.x1[last] - setting.x0[setting.phrase(last)[0]] < LONGEST_LABEL * setting.em


def last_above(setting: Setting, box: Box) -> int | None:
    """The end of the nearest line above it."""
    above = setting.within(box._replace(y0=-math.inf, y1=box.y0))
    return setting.phrase(max(above, key=setting.middle))[-1] if above else None
