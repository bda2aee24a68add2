"""Sorts a page's glyphs by the direction of their lines: level, skewed, turned, stacked or mirrored."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from clearcopy.language.characters import IDEOGRAPHIC, folded, is_ideographic
from clearcopy.layout.lines.chars import Char
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import ASCENT, DESCENT, Glyph

# Degrees. The lines of one warped scan differ by less; a stamp or a chart's label differs by more.
SAME_DIRECTION = 4
DOWNWARDS = 90
# Ems from one glyph to the next in a vertical line. The rows of a table are further apart.
STACK_PITCH = (0.45, 1.45)
# Ems that a glyph may stand aside of its vertical line, as full stops and small kana do.
STACK_SWAY = 0.7
# Ideographs. Two above each other are as likely the ends of two level lines.
SHORTEST_STACK = 3
# Points. Keeps every measure in ems finite.
SMALLEST_SIZE = 0.1


class Direction(NamedTuple):
    angle: float
    chars: list[Char]  # in painted order, without blanks
    mirrored: bool = False

    def turned(self, box: Box) -> Box:
        """A box of the page, in the coordinates of these chars."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        corners = [(x * cos + y * sin, y * cos - x * sin) for x in (box.x0, box.x1) for y in (box.y0, box.y1)]
        down = -1 if self.mirrored else 1
        return Box.around(Box(x, down * y, x, down * y) for x, y in corners)

    def on_page(self, box: Box) -> Box:
        """The reverse of `turned`."""
        upright = Box(box.x0, -box.y1, box.x1, -box.y0) if self.mirrored else box
        return Direction(-self.angle, []).turned(upright)


def directions(glyphs: Sequence[Glyph], indices: Iterable[int]) -> list[Direction]:
    """The direction with the most glyphs comes first."""
    by_angle: dict[float, list[int]] = defaultdict(list)
    mirrored: dict[float, list[int]] = defaultdict(list)
    for index in indices:
        (mirrored if glyphs[index].mirrored else by_angle)[glyphs[index].angle].append(index)
    stacked = _stacked(glyphs, by_angle.get(0, []))
    if stacked:
        by_angle[0] = [index for index in by_angle[0] if index not in stacked]
        by_angle[DOWNWARDS] += stacked
    found = [Direction(angle, _chars(glyphs, members, angle, stacked)) for angle, members in _clusters(by_angle)]
    found += [Direction(angle, _chars(glyphs, members, angle, set()), True) for angle, members in _clusters(mirrored)]
    return sorted((direction for direction in found if direction.chars), key=lambda direction: -len(direction.chars))


def _clusters(by_angle: dict[float, list[int]]) -> list[tuple[float, list[int]]]:
    """Each cluster's median angle and its glyphs."""
    clusters: dict[float, Counter[float]] = {}
    for angle in sorted(by_angle, key=lambda angle: -len(by_angle[angle])):
        centre = next((centre for centre in clusters if abs(_turn(centre, angle)) <= SAME_DIRECTION), angle)
        clusters.setdefault(centre, Counter())[angle] = len(by_angle[angle])
    found = []
    for centre, angles in clusters.items():
        if turns := sorted(Counter({_turn(centre, angle): count for angle, count in angles.items()}).elements()):
            found.append((centre + turns[len(turns) // 2], sorted(i for angle in angles for i in by_angle[angle])))
    return found


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _chars(glyphs: Sequence[Glyph], indices: list[int], angle: float, stacked: set[int]) -> list[Char]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    chars: list[Char] = []
    blank = None
    for index in indices:
        glyph = glyphs[index]
        text = folded(glyph.text)
        if not text:
            continue
        (x, y), advance, size = glyph.origin, glyph.advance, glyph.style.size
        if size < SMALLEST_SIZE:
            size = SMALLEST_SIZE
        if index in stacked:
            x, y, advance = x + advance / 2 - size * (ASCENT - DESCENT) / 2, y - ASCENT * size, size
        if angle:
            x, y = x * cos + y * sin, y * cos - x * sin
        char = Char(text, x, x + advance, -y if glyph.mirrored else y, size, index, glyph)
        if text == " ":
            blank = char
            if chars:
                _note_blank(chars[-1], blank)
        else:
            if blank:
                _note_blank(char, blank)
                blank = None
            chars.append(char)
    return chars


def _note_blank(char: Char, blank: Char) -> None:
    """Blanks take no part in finding lines, since many are strays. The char beside one remembers it."""
    reach = char.size
    if abs(blank.y - char.y) > reach / 2 or blank.x0 > char.x1 + reach or blank.x1 < char.x0 - reach:
        return
    if blank.x0 + blank.x1 > char.x0 + char.x1:
        char.blank_right = char.blank_right or blank
    else:
        char.blank_left = blank


def _stacked(glyphs: Sequence[Glyph], upright: list[int]) -> set[int]:
    """The upright glyphs that are set in vertical lines."""
    ideographs = len(IDEOGRAPHIC.findall("".join([glyphs[index].text for index in upright])))
    if ideographs < SHORTEST_STACK:
        return set()
    chains = [[upright[0]]]
    for above, below in pairwise(upright):
        if not _is_below(glyphs[above], glyphs[below]):
            chains.append([])
        chains[-1].append(below)
    counts = [sum(is_ideographic(glyphs[index].text) for index in chain) for chain in chains]
    stacked = {index for chain, count in zip(chains, counts, strict=True) if count >= SHORTEST_STACK for index in chain}
    if 2 * len(stacked) > ideographs:  # on a vertical page, short lines are vertical too
        stacked.update(index for chain in chains if not _has_level_neighbour(glyphs, chain) for index in chain)
    return stacked


def _is_below(above: Glyph, below: Glyph) -> bool:
    size = max(above.style.size, below.style.size)
    return (
        STACK_PITCH[0] * size < below.origin.y - above.origin.y < STACK_PITCH[1] * size
        and abs(below.origin.x - above.origin.x) < STACK_SWAY * size
    )


def _has_level_neighbour(glyphs: Sequence[Glyph], chain: list[int]) -> bool:
    glyph = glyphs[chain[0]]
    return len(chain) == 1 and any(
        other is not glyph
        and abs(other.origin.y - glyph.origin.y) < DESCENT * glyph.style.size
        and abs(other.origin.x - glyph.origin.x) < STACK_PITCH[1] * glyph.style.size
        for other in glyphs[max(chain[0] - 1, 0) : chain[0] + 2]
    )
