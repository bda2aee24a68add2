"""A quick look for anything that could be a formula, so that other pages never wait for the parser."""

from collections.abc import Callable, Sequence

import numpy as np

from clearcopy.language.maths_signs import ORNAMENTS, unstyled
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph, Source
from clearcopy.model.page import Page

# Points. A fraction on a page with no maths fonts is shorter, and more rules than this are a table or a chart.
LONGEST_BAR, MOST_RULES = 250, 300
# On any page, more rules than this are a chart, and only so many level ones are looked at.
MOST_RULES_ANYWHERE = 1000
# Ems from a bar to the baselines of a numerator and of a denominator.
ABOVE, BELOW = (0.05, 0.9), (0.55, 1.45)
# Ems by which a bar may be longer than both.
SPARE = 1.0
# Ems from a bar to its neighbour in the line, and from it down to that line's baseline.
BESIDE, AXIS = 1.2, (0.12, 0.48)


# Points by which two rules may be apart and still be parts of one frame.
JOINT = 0.6


def free_bars(rules: Sequence[Box], short: Sequence[Box]) -> list[Box]:
    """The level rules that meet no other. Those that do are a table's or a frame's."""
    if len(rules) > MOST_RULES_ANYWHERE:
        rules = [rule for rule in rules if rule.width > 4 * rule.height][:MOST_RULES_ANYWHERE]
    level = [rule for rule in rules if rule.width > rule.height]
    level += [
        bar for bar in short if not any(abs(bar.y0 - r.y0) < JOINT and r.x0 - JOINT < bar.x0 < r.x1 for r in level)
    ]
    level = list(dict.fromkeys(level))
    upright = [rule.grown(JOINT) for rule in rules if rule.width <= rule.height]
    ends = {(round(bar.x1), round(bar.y0)): bar for bar in level}
    abutting = {
        each
        for bar in level
        for step in (-1, 0, 1)
        if (other := ends.get((round(bar.x0) + step, round(bar.y0))))
        and other != bar
        and abs(other.x1 - bar.x0) < JOINT
        for each in (bar, other)
    }
    return [
        bar
        for bar in level
        if bar not in abutting
        and not any(u.x0 < bar.x1 and bar.x0 < u.x1 and u.y0 < bar.y1 and bar.y0 < u.y1 for u in upright)
    ]


def is_typeset(page: Page, in_maths_font: Callable[[Glyph], bool]) -> bool:
    """Whether it has a letter or a sign that only a program for formulas would have set."""
    for glyph in {glyph.specimen: glyph for glyph in page.glyphs}.values():
        if glyph.specimen >= 0 and glyph.text.strip():
            text, variant = unstyled(glyph.text)
            if (variant and glyph.text > "\uffff") or (text not in ORNAMENTS and in_maths_font(glyph)):
                return True
    return False


def may_have_fractions(page: Page, short_bars: Sequence[Box]) -> bool:
    """Whether a rule has glyphs close above and below it that are centred on it, and are small or stand in a line."""
    if len(page.rules) + len(short_bars) > MOST_RULES:
        return False
    if not (bars := [bar for bar in free_bars(page.rules, short_bars) if bar.width < LONGEST_BAR]):
        return False
    glyphs = [(*g.origin, g.advance, g.style.size) for g in page.glyphs if g.text != " " and g.source is not Source.OCR]
    if not glyphs:
        return False
    x, y, advance, size = np.array(glyphs).T
    for bar in bars:
        over = np.flatnonzero((x + advance > bar.x0) & (x < bar.x1) & (np.abs(y - bar.y0) < BELOW[1] * size))
        depth = (y[over] - bar.centre.y) / size[over]
        sides = over[(-depth > ABOVE[0]) & (-depth < ABOVE[1])], over[(depth > BELOW[0])]
        if all(map(len, sides)):
            em = float(size[sides[0]].max())
            spans = [(float(x[side].min()), float((x + advance)[side].max())) for side in sides]
            is_centred = all(abs(x0 + x1 - bar.x0 - bar.x1) < em for x0, x1 in spans)
            if is_centred and any(abs(bar.width - (x1 - x0)) < SPARE * em for x0, x1 in spans):
                rise = (y - bar.centre.y) / size
                on_axis = (
                    (x + advance > bar.x0 - BESIDE * em)
                    & (x < bar.x1 + BESIDE * em)
                    & (rise > AXIS[0])
                    & (rise < AXIS[1])
                )
                if on_axis.any() or (em < 0.88 * np.median(size) and bar.width < 3 * em):
                    return True
    return False
