"""Tells which black boxes that hide nothing stand where text was taken out."""

from collections.abc import Iterable, Sequence

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.bar_charts import bars_and_swatches
from clearcopy.recover.drawn.cover_neighbours import (
    NEXT_WORD,
    WIDEST_HOLE,
    WORD_GAP,
    gaps_beside,
    lines_cut_by,
    neighbours,
)
from clearcopy.recover.drawn.setting import Setting

# Ems: the least height of a box that stands for a line of text, the greatest for just one, and the least width.
LOWEST, ONE_LINE, NARROWEST = 0.62, 2.0, 1.3
# Ems from a box to the line above or below it, and between their edges where they are aligned.
NEXT_LINE, ALIGNED = 2.6, 0.8
# Ems. A box of several lines that touches no sentence is at least this wide, as a paragraph or an address is.
NARROWEST_BLOCK = 6
# More on a page are the cells of a heat map, or a code.
MOST_BOXES = 300


def stretches_of(setting: Setting, boxes: Iterable[Box]) -> list[Box]:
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


def among_text(setting: Setting, boxes: list[Box], fills: Sequence[Box], rules: Sequence[Box]) -> list[Box]:
    """Of black boxes that hide nothing, those that stand where text would."""
    boxes = [box for box in boxes if box.height > LOWEST * setting.em and box.width > NARROWEST * setting.em / 2]
    if not 0 < len(boxes) <= MOST_BOXES:
        return []
    artwork = bars_and_swatches(setting, boxes, fills, rules)
    found: list[Box] = []
    waiting = [box for box in boxes if box not in artwork]
    while more := [box for box in waiting if _is_in_a_line(setting, box) or _is_in_a_column(setting, box, found)]:
        found += more
        waiting = [box for box in waiting if box not in more]
    return sorted(found, key=lambda box: (box.y0, box.x0))


def _is_in_a_line(setting: Setting, box: Box) -> bool:
    if box.height > ONE_LINE * setting.em:
        gaps = [gaps_beside(setting, box._replace(y0=row.y0, y1=row.y1)) for row in lines_cut_by(setting, box)]
        if sum(max(pair) < WIDEST_HOLE for pair in gaps) > 1:
            return True
    left, right = neighbours(setting, box)
    sizes = [setting.size[index] for index in (left, right) if index is not None]
    if not any(LOWEST * size < box.height < ONE_LINE * size for size in sizes):
        return False
    # A square is a bullet or ends a proof, unless it stands within a sentence.
    return box.width > NARROWEST * box.height or (
        max(gaps_beside(setting, box)) < NEXT_WORD / 2 and box.height > sizes[0]
    )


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
