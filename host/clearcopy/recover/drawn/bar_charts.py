"""Tells the black bars of a chart, and the swatches of its key, from redactions."""

from collections.abc import Sequence

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.setting import Setting

# Points within which edges are the same.
SAME = 0.7
# Ems: between neighbouring bars or swatches, from a bar to the figure at its end, and a swatch's greatest length.
NEIGHBOURING, TO_FIGURE, LONGEST_SWATCH = 4.0, 1.5, 4.0
# Figures along an axis.
FEWEST_TICKS = 3


def bars_and_swatches(setting: Setting, black: Sequence[Box], fills: Sequence[Box], rules: Sequence[Box]) -> set[Box]:
    """`black` and the result are upright. `fills` and `rules` are as the page has them."""
    em = setting.em
    coloured = [box for box in map(setting.upright, fills) if not any(_is_same(box, other) for other in black)]
    axes = [rule for rule in map(setting.upright, rules) if rule.height > rule.width]
    found = set()
    for box in black:
        alike = [other for other in coloured if abs(other.height - box.height) < SAME and not other.overlap(box).area]
        bars = [other for other in (*black, *alike) if _share_a_base(box, other)]
        is_stacked = any(abs(other.y0 - box.y0) < SAME and _gap(box, other) < SAME for other in alike)
        is_swatch = box.width < LONGEST_SWATCH * em and any(abs(other.width - box.width) < SAME for other in alike)
        is_series = any(_share_a_base(box, other) and _gap(box, other) < NEIGHBOURING * em for other in alike)
        if is_stacked or is_swatch or is_series or _are_charted(setting, bars, axes) or _stands_up(box, black):
            found.add(box)
    return found


def _is_same(box: Box, other: Box) -> bool:
    return box.overlap(other).area > 0.8 * max(box.area, other.area)


def _gap(box: Box, other: Box) -> float:
    return max(box.x0 - other.x1, other.x0 - box.x1, box.y0 - other.y1, other.y0 - box.y1)


def _share_a_base(box: Box, other: Box) -> bool:
    return abs(box.height - other.height) < 2 * SAME and abs(box.x0 - other.x0) < SAME


def _stands_up(box: Box, black: Sequence[Box]) -> bool:
    """Columns are equally wide and stand on one line, but differ in height."""
    columns = [other for other in black if abs(other.y1 - box.y1) < SAME and abs(other.width - box.width) < SAME]
    return any(abs(other.height - box.height) > 3 * SAME for other in columns)


def _are_charted(setting: Setting, bars: Sequence[Box], axes: Sequence[Box]) -> bool:
    """Bars of different lengths that start on an axis, end in their figures, or stand over a scale."""
    if len({round(bar.width / setting.em) for bar in bars}) < 2:
        return False
    whole = Box.around(bars)
    if any(abs(axis.centre.x - whole.x0) < SAME and axis.y0 < whole.y0 and whole.y1 < axis.y1 for axis in axes):
        return True
    ends = [(bar, setting.beside(bar)[1]) for bar in bars]
    figures = [end for bar, end in ends if end is not None and _is_figure(setting, end, bar.x1)]
    below = setting.within(Box(whole.x0 - setting.em, whole.y1, whole.x1 + setting.em, whole.y1 + 3 * setting.em))
    scale = {setting.phrase(index)[0] for index in below if setting.glyphs[index].text.isdigit()}
    starts_at_nought = any(setting.text(setting.phrase(index)).strip("%.0") == "" for index in scale)
    return 2 * len(figures) > len(bars) or (len(scale) >= FEWEST_TICKS and starts_at_nought)


def _is_figure(setting: Setting, index: int, after: float) -> bool:
    text = setting.text(each for each in setting.phrase(index) if setting.x0[each] >= setting.x0[index])
    return bool(setting.x0[index] - after < TO_FIGURE * setting.em) and 2 * sum(map(str.isdigit, text)) >= len(text)
