"""Finds a page's charts and pictures, and gives them their places among the blocks."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.layout.order.margins import FOOTER_ZONE, HEADER_ZONE
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.cues import ends_sentence
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Block, Kind, Paragraph, Picture
from clearcopy.model.geometry import Box

Mask = NDArray[np.bool_]

# The detector's probability from which a place is in a figure. Above a half, so that both of its networks must agree.
LIKELY = 0.65
# Points. Anything smaller is a bullet, an icon or a rule.
SMALLEST_SIDE = 24
# Shades darker than the paper that count as ink.
INK = 24
# Points that a figure may reach beyond what the detector marks, and that a letter's ink may beyond its box.
OVERREACH, LETTER_MARGIN = 12, 2
# Characters. A longer paragraph is text, whatever is drawn behind it.
LONGEST_LABEL = 120
# Ems from a chart to its axes' numbers, and from those to the axes' names.
AXIS_REACH = 2
LABEL_RINGS = 3
# The share of a figure that text may cover: where the detector vouches for it, and where it doesn't.
MOSTLY_CLEAR, CLEAR = 0.33, 0.03
# The share of a shape's box that is inked, if it is no frame or set of rules.
SOLID = 0.3


class Figure(NamedTuple):
    box: Box
    labels: list[Stanza]  # the text that is part of it


def find_figures(layout: Layout, picture: NDArray[np.uint8], detect: Callable[[], NDArray[np.float32]]) -> list[Figure]:
    """`detect` gives the probability of a figure across the page. It is slow, so text and tables are spared it."""
    page = layout.page
    scale = picture.shape[1] / page.width
    boxes = {stanza: stanza.box for stanza in layout.stanzas}
    tables = {stanza.cell[0].box for stanza in boxes if stanza.cell}
    artwork: Mask = (
        picture < np.median(picture) - INK if np.median(picture) > 128 else picture > np.median(picture) + INK
    )
    for box in (*boxes.values(), *tables):
        artwork[_window(box.grown(LETTER_MARGIN), scale)] = False
    if artwork.any(axis=1).sum() < SMALLEST_SIDE * scale or artwork.any(axis=0).sum() < SMALLEST_SIDE * scale:
        return []
    prose = [box for stanza, box in boxes.items() if not _is_label(stanza)]
    patches = _patches(detect() > LIKELY, page.width, page.height)
    drawn = [art for patch in patches if (art := _around_artwork(patch, artwork, scale)) and _is_figure(art, prose)]
    tiles = _merged([box.grown(1) for box in page.pictures])  # a large picture is often stored in strips
    drawn += [box for box in tiles if _is_figure(box, prose, CLEAR) and 2 * box.area < page.width * page.height]
    drawn += [box for box in _solid_shapes(artwork, scale) if _is_figure(box, list(boxes.values()), CLEAR)]
    labels = {stanza: box for stanza, box in boxes.items() if _is_label(stanza)}
    return [_with_labels(box, labels, Box(0, 0, page.width, page.height)) for box in _merged(drawn)]


def _with_labels(box: Box, free: dict[Stanza, Box], page: Box) -> Figure:
    """Takes in the text inside a figure, then the numbers along its axes, then the axes' names."""
    labels: list[Stanza] = []
    for _ in range(LABEL_RINGS):
        ring = [label for label, place in free.items() if box.holds(place.centre) or _is_on_axis(label, place, box)]
        box = Box.around([box, *(free.pop(label) for label in ring)])
        labels += ring
    return Figure(box.grown(LETTER_MARGIN).overlap(page), labels)


def _is_on_axis(label: Stanza, place: Box, figure: Box) -> bool:
    is_terse = label.place is Place.ASIDE or all(
        len(re.findall(r"[^\W\d]{4,}", line.text)) <= 2 for line in label.lines
    )
    reach = figure.grown(AXIS_REACH * label.size)
    is_plain = label.kind is Kind.PARAGRAPH and not label.block and not ends_sentence(label.lines[-1])
    return is_plain and is_terse and reach.overlap(place).area > place.area / 4


def repeats_a_logo(picture: Picture, page_height: float, earlier: list[Picture]) -> bool:
    """Only the very same pixels count, since a stamp or a bar code in the margin may differ from page to page."""
    box = picture.start.box
    in_margin = box.y1 < HEADER_ZONE * page_height or box.y0 > (1 - FOOTER_ZONE) * page_height
    return in_margin and any(other.content == picture.content for other in earlier)


def with_pictures(blocks: list[Block], pictures: list[Picture]) -> list[Block]:
    """A picture goes before the nearest block that begins below it in its column, or else after its page's last."""
    places: dict[int, list[int]] = defaultdict(list)
    for at, block in enumerate(blocks):
        if not (isinstance(block, Paragraph) and block.kind is Kind.FOOTNOTE):
            places[block.start.page].append(at)
    before: dict[int, list[Block]] = defaultdict(list)
    for picture in pictures:
        number, box = picture.start
        below = (at for at in places[number] if _is_below(blocks[at].start.box, box))
        end = max((ats[-1] + 1 for page, ats in places.items() if ats and page <= number), default=0)
        before[min(below, key=lambda at: blocks[at].start.box.y0, default=end)].append(picture)
    return [block for at in range(len(blocks) + 1) for block in (*before[at], *blocks[at : at + 1])]


def _is_below(line: Box, figure: Box) -> bool:
    return line.y0 > figure.centre.y and line.x0 < figure.x1 and figure.x0 - figure.width / 2 < line.x1


def _is_label(stanza: Stanza) -> bool:
    if stanza.place is Place.TABLE or stanza.kind in (Kind.CAPTION, Kind.FOOTNOTE, Kind.CODE):
        return False
    return sum(map(str.isalpha, stanza.text)) < LONGEST_LABEL * (len(stanza.lines) / 4 if stanza.keeps_lines else 1)


def _is_figure(box: Box, prose: list[Box], most_covered: float = MOSTLY_CLEAR) -> bool:
    """Not a tint or a scan behind the text."""
    covered = sum(box.overlap(text).area for text in prose)
    return min(box.width, box.height) > SMALLEST_SIDE and covered < most_covered * box.area


def _window(box: Box, scale: float) -> tuple[slice, slice]:
    x0, y0, x1, y1 = (max(int(edge * scale), 0) for edge in box)
    return slice(y0, y1 + 1), slice(x0, x1 + 1)


def _solid_shapes(artwork: Mask, scale: float) -> Iterator[Box]:
    """Large blocks of colour, such as bars with no axes, which the detector misses."""
    import cv2

    reach = np.ones((round(OVERREACH * scale) | 1,) * 2, np.uint8)
    closed = cv2.morphologyEx(artwork.astype(np.uint8), cv2.MORPH_CLOSE, reach) > 0
    for box in _patches(closed, artwork.shape[1] / scale, artwork.shape[0] / scale):
        if min(box.width, box.height) > 2 * SMALLEST_SIDE and artwork[_window(box, scale)].mean() > SOLID:
            yield box


def _patches(marked: Mask, width: float, height: float) -> Iterator[Box]:
    import cv2

    across, down = width / marked.shape[1], height / marked.shape[0]
    _, _, extents, _ = cv2.connectedComponentsWithStats(marked.astype(np.uint8))
    for x, y, wide, high, _ in extents[1:].tolist():
        if min(wide * across, high * down) > SMALLEST_SIDE / 2:
            yield Box(x * across, y * down, (x + wide) * across, (y + high) * down)


def _around_artwork(patch: Box, artwork: Mask, scale: float) -> Box | None:
    rows, columns = _window(patch.grown(OVERREACH), scale)
    ys, xs = np.nonzero(artwork[rows, columns])
    if not xs.size:
        return None
    edges = (columns.start + xs.min(), rows.start + ys.min(), columns.start + xs.max() + 1, rows.start + ys.max() + 1)
    return Box(*(float(edge) / scale for edge in edges))


def _merged(boxes: list[Box]) -> list[Box]:
    merged: list[Box] = []
    for box in boxes:
        while touching := [other for other in merged if other.overlap(box).area]:
            merged = [other for other in merged if other not in touching]
            box = Box.around([box, *touching])
        merged.append(box)
    return sorted(merged, key=lambda box: (box.y0, box.x0))
