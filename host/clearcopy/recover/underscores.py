"""Underscores that are drawn as short rules, as TeX draws them. No text layer has those."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Source

# Ems: an underscore's length and greatest thickness, and how far above and below the baseline it may lie.
LENGTH, THICKEST, DEPTH = (0.22, 0.65), 0.1, (-0.1, 0.25)
# Ems from it to the letter or the other underscore that it touches.
REACH = 0.16
# Two in a row stand at most this many of their lengths apart, and further from their word, as a listing spreads them.
SPREAD, SPREAD_REACH = 1.05, 0.3
# Ems above and below it in which a glyph makes it an underline, an overline or a fraction's bar.
CLEAR = (0.8, 0.95)
# Bars on a page. More are the dashes of a chart's lines.
MOST_BARS = 1500


def with_underscores(glyphs: list[Glyph], bars: Sequence[Box]) -> tuple[list[Glyph], set[Box]]:
    """The glyphs with each underscore in its painted place, and the bars that became one."""
    level = [index for index, glyph in enumerate(glyphs) if glyph.text != " " and not glyph.angle] if bars else []
    if not level or len(bars) > MOST_BARS:
        return glyphs, set()
    x0, y, advance, size = np.array([(*glyphs[i].origin, glyphs[i].advance, glyphs[i].style.size) for i in level]).T
    inserted: dict[int, list[Glyph]] = defaultdict(list)
    taken = set()
    radicals = [glyph.box for glyph in glyphs if glyph.text == "√"]
    for chain in _chains(bars):
        box, length = Box.around(chain), chain[0].width
        depth, slack = (box.centre.y - y) / size, 0.1 * size
        if ((x0 + slack < box.x1) & (x0 + advance - slack > box.x0) & (depth < CLEAR[0]) & (-depth < CLEAR[1])).any():
            continue
        if any(abs(sign.x1 - box.x0) < length / 4 and abs(sign.y0 - box.y0) < sign.height for sign in radicals):
            continue  # the bar of a root in a denominator
        fits = (DEPTH[0] < depth) & (depth < DEPTH[1]) & (box.height < THICKEST * size)
        fits &= (LENGTH[0] * size < length) & (length < LENGTH[1] * size)
        reach = SPREAD_REACH if len(chain) == 2 else REACH
        for step, edge, own_edge in ((1, x0 + advance, box.x0), (0, x0, box.x1)):
            beside = [level[at] for at in np.flatnonzero(fits & (np.abs(edge - own_edge) < reach * size))]
            if beside := [index for index in beside if glyphs[index].text[-1].isalnum()]:
                inserted[beside[0] + step] += [_underscore(bar, glyphs[beside[0]]) for bar in chain]
                taken.update(chain)
                break
    return [each for at in range(len(glyphs) + 1) for each in (*inserted.get(at, ()), *glyphs[at : at + 1])], taken


def _chains(bars: Sequence[Box]) -> list[list[Box]]:
    """Bars that follow each other closely, as in __init__. A longer run is a dashed line."""
    chains: list[list[Box]] = []
    for bar in sorted(set(bars), key=lambda bar: (round(bar.y0), bar.x0)):
        last = chains[-1][-1] if chains else None
        if last and abs(bar.y0 - last.y0) < bar.height and abs(bar.x0 - last.x1) < SPREAD * bar.width:
            chains[-1].append(bar)
        else:
            chains.append([bar])
    return [chain for chain in chains if len(chain) <= 3]


def _underscore(bar: Box, beside: Glyph) -> Glyph:
    bearing = REACH / 2 * beside.style.size
    origin = Point(bar.x0 - bearing, beside.origin.y)
    return Glyph("_", origin, bar.width + 1.5 * bearing, beside.style, source=Source.DRAWN, tag=beside.tag)
