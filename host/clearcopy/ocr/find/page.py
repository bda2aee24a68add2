"""Where a picture's lines and rules lie, before anything is read."""

from dataclasses import dataclass

import cv2
import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from clearcopy.model.geometry import Box, Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.find import paper
from clearcopy.ocr.find.cell_borders import confined, lies_in_text
from clearcopy.ocr.find.detector import find_lines
from clearcopy.ocr.find.prose import find_prose, remainder_of, without_lines
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped
from clearcopy.ocr.find.rules import find_rules
from clearcopy.ocr.fingerprint import fingerprint

USUAL_LETTER = 6  # points: the longer side of a letter of body text
WORKING_PIXELS = 9e6  # A4 at 300 dpi. A larger picture is searched at this size, to bound the memory
LEAST_SIDE = 6  # pixels; no letter is legible in less
LONG = 8  # line heights; a line this long shows its own tilt
ALIGNED = 12  # degrees within which a short line is taken to follow the page
LEVEL = 0.06  # degrees; a page that is tilted less is taken as level
NEXT_LETTER = 0.35  # line heights; ink this close to the end of a line belongs to it
LEAST_UNDERLINE = 5  # letter sizes
JOINED_GAP = 1.3  # line heights; pieces of a line that are closer are read as one


@dataclass(frozen=True, slots=True)
class FoundLines:
    lines: tuple[RotatedBox, ...] = ()
    strays: tuple[RotatedBox, ...] = ()  # letter-sized ink outside every line, such as a lone digit in a table
    rules: tuple[RotatedBox, ...] = ()
    edges: tuple[RotatedBox, ...] = ()  # of shaded cells
    angle: float = 0.0  # of most lines, which may yet be upside down
    is_prose: bool = False


def find_in_page(picture: Grey, dpi: float, may_be_prose: bool, focus: Box | None) -> FoundLines:
    """On a page of prose, headings and pictures are searched only if they touch the `focus`, which is in pixels."""
    if min(picture.shape) < LEAST_SIDE:
        return FoundLines()
    return _find_in_large(picture, dpi, may_be_prose, focus)


@cached(LRUCache(maxsize=8), key=fingerprint)
def _find_in_large(picture: Grey, dpi: float, may_be_prose: bool, focus: Box | None) -> FoundLines:
    factor = int(np.ceil((picture.size / WORKING_PIXELS) ** 0.5 - 0.2))
    if factor <= 1 or min(picture.shape) < factor:
        return _find(picture, dpi, may_be_prose, focus)
    small = cv2.resize(picture, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
    found = _find(np.asarray(small, np.uint8), dpi / factor, may_be_prose, None)
    parts = found.lines, found.strays, found.rules, found.edges
    lines, strays, rules, edges = (tuple(region.scaled(factor) for region in part) for part in parts)
    return FoundLines(lines, strays, rules, edges, found.angle, found.is_prose)


def _find(picture: Grey, dpi: float, may_be_prose: bool, focus: Box | None) -> FoundLines:
    usual = USUAL_LETTER * dpi / 72
    blots = paper.blots(paper.ink_of(picture, reach=int(2 * usual)))
    inked = paper.inked_part(picture, usual)
    if inked is None:
        return FoundLines()
    letter_size = paper.letter_size(blots, usual)
    prose = find_prose(blots, letter_size) if may_be_prose else []
    if prose:
        parts, ruled = remainder_of(picture, prose, letter_size)
        underlines = blots[blots[:, 2] > LEAST_UNDERLINE * letter_size].tolist()
        ruled += [Box(x, y, x + wide, y + tall) for x, y, wide, tall, _ in underlines]
        rest, wanted = without_lines(picture, prose), [part for part in parts if not focus or focus.overlap(part).area]
        found = prose + [line for part in wanted for line in find_lines(rest, part, letter_size)]
    else:
        found, ruled = find_lines(picture, inked, letter_size), [Box(0, 0, *picture.shape[::-1])]
    if not found:
        return FoundLines()
    angle = _main_angle(found)
    usual_height = _weighted_median([line.height for line in found], [line.elongation for line in found])
    lines = _joined([_extended(_aligned(line, angle, usual_height), blots) for line in found], angle)
    rules, edges = find_rules(picture, Box.around(ruled), wrapped(angle, 90), letter_size) if ruled else ([], [])
    edges = [edge for edge in edges if not lies_in_text(edge, lines)]
    cells, strays = (
        tuple(cell for line in part for cell in confined(line, rules + edges))
        for part in (lines, _strays(blots, lines, angle, usual_height))
    )
    return FoundLines(cells, strays, tuple(rules), tuple(edges), angle, bool(prose))


def _weighted_median(values: list[float], weights: list[float]) -> float:
    order = np.argsort(values)
    running = np.cumsum(np.array(weights)[order])
    return values[int(order[np.searchsorted(running, running[-1] / 2)])]


def _main_angle(lines: list[RotatedBox]) -> float:
    clear = [line for line in lines if line.elongation > 2.5]
    if not clear:
        return 0.0
    upright = [line for line in clear if abs(line.angle) > 45]
    axis = 90 if 2 * sum(line.length for line in upright) > sum(line.length for line in clear) else 0
    along = [line for line in clear if (line in upright) == bool(axis)]
    tilt = _weighted_median([wrapped(line.angle - axis, 180) for line in along], [line.length**2 for line in along])
    is_measurable = abs(tilt) > ALIGNED / 4 or any(line.elongation > LONG for line in along)
    return axis + (tilt if abs(tilt) > LEVEL and is_measurable else 0)


def _aligned(line: RotatedBox, angle: float, usual_height: float) -> RotatedBox:
    """The line turned to the page's direction, or square to it, if its own is too short to tell."""
    is_one_character = line.elongation < 1.6 or line.length < 1.5 * usual_height
    if is_one_character and abs(wrapped(line.angle - angle, 180)) > 45:
        line = line.turned(90)
    off = wrapped(line.angle - angle, 180)
    line = line._replace(angle=angle + off)
    tilt = wrapped(off, 90)
    drift = abs(np.radians(tilt)) * line.elongation  # in line heights, from end to end
    if is_one_character or drift < 0.1 or (line.elongation < LONG and abs(tilt) < ALIGNED):
        return line._replace(angle=line.angle - tilt)
    return line


def _extended(line: RotatedBox, blots: NDArray[np.int32]) -> RotatedBox:
    """The detector stops short at the ends of some lines, above all in scripts that it was not taught."""
    along, across = line.offset_of(Point(*(blots[:, :2] + blots[:, 2:4] / 2).T))
    wide, tall = (blots[:, 2], blots[:, 3]) if abs(wrapped(line.angle, 180)) < 45 else (blots[:, 3], blots[:, 2])
    on_line = (np.abs(across) + tall / 2 < 0.62 * line.height) & (np.maximum(wide, tall) > line.height / 5)
    on_line &= wide < LONG * line.height  # or it is a rule
    is_letter_wide = (wide > line.height / 5) & (wide < 0.8 * line.height)
    # Two letters that have run together from one line to the next.
    on_line |= is_letter_wide & (tall < 1.8 * line.height) & (np.abs(across) + line.height / 10 < tall / 2)
    ends = []
    for direction in (-1, 1):
        end = line.length / 2 - line.height / 5
        starts = (direction * along - wide / 2)[on_line]
        for start, width in sorted(zip(starts.tolist(), wide[on_line].tolist(), strict=True)):
            if start < end + NEXT_LETTER * line.height:
                end = max(end, start + width)
        ends.append(end + line.height / 5)
    return line._replace(centre=line.at((ends[1] - ends[0]) / 2, 0), length=sum(ends))


def _joined(lines: list[RotatedBox], angle: float) -> list[RotatedBox]:
    """Row by row. The detector cuts widely spaced lines into words, which are read better together."""
    page = RotatedBox(Point(0, 0), 1, 1, angle)
    joined: list[RotatedBox] = []
    for line in sorted(lines, key=lambda line: page.offset_of(line.centre).x - line.length / 2):
        index = next((index for index, left in enumerate(joined) if _continues(left, line)), None)
        if index is None:
            joined.append(line)
        else:
            joined[index] = _spanning(joined[index], line)
    rows: list[list[RotatedBox]] = []
    for line in sorted(joined, key=lambda line: page.offset_of(line.centre).y):
        if not rows or page.offset_of(line.centre).y - page.offset_of(rows[-1][0].centre).y > line.height / 4:
            rows.append([])
        rows[-1].append(line)
    return [line for row in rows for line in sorted(row, key=lambda line: page.offset_of(line.centre).x)]


def _continues(left: RotatedBox, right: RotatedBox) -> bool:
    low, high = sorted((left.height, right.height))
    if abs(left.angle - right.angle) > 2 or high > 1.6 * low:
        return False
    along, across = left.offset_of(right.centre)
    return abs(across) < 0.3 * high and abs(along) - (left.length + right.length) / 2 < JOINED_GAP * low - high / 2


def _spanning(first: RotatedBox, second: RotatedBox) -> RotatedBox:
    longer = max(first, second, key=lambda line: line.length)
    ends = [longer.offset_of(corner).x for corner in first.corners + second.corners]
    return longer._replace(centre=longer.at((min(ends) + max(ends)) / 2, 0), length=max(ends) - min(ends))


def _strays(blots: NDArray[np.int32], lines: list[RotatedBox], angle: float, height: float) -> list[RotatedBox]:
    sides = blots[:, 2:4].max(axis=1)
    blots = blots[(sides > height / 9) & (sides < height)]
    centres = Point(*(blots[:, :2] + blots[:, 2:4] / 2).T)
    outside, in_a_row = np.ones(len(blots), bool), np.zeros(len(blots), bool)
    for line in lines:
        along, across = np.abs(line.offset_of(centres))
        outside &= (along > line.length / 2 + height / 5) | (across > line.height * 0.7)
        in_a_row |= across < line.height / 4
    chosen = outside & in_a_row
    if chosen.sum() > 3 * len(lines):  # a drawing or a dirty page
        return []
    squares = [RotatedBox(Point(float(x), float(y)), height, height, angle) for x, y in np.transpose(centres)[chosen]]
    return _joined(squares, angle)
