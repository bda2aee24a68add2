"""Finds which pages a screenshot of a viewer shows, and where, since no viewer says.

Thumbnails put the likely pages first. Matching features then place a page at any zoom, scroll or turn, whatever the
viewer draws round it. Last, pages that look alike, such as the forms of one batch, are told apart at the screen's own
resolution.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from clearcopy.model import Box
from clearcopy.pdf.drawing import Grey
from clearcopy.selection.placement import Features, Placement, cut, features, place

# Pixels across a thumbnail: enough to show where lines end.
THUMBNAIL_WIDTH = 96
# Pixels along a page's longer side when its features are found: words are shapes, and letters not yet all alike.
FEATURE_SIDE = 840
# The share of the screen round the rectangle that is matched, since the rectangle itself may hold a single word.
CONTEXT = 0.2
# Correlation with the screen. Another engine's drawing of a page stays above it, and another page far below.
LEAST_LIKENESS = 0.55
# Correlation at which a page fits another's placement so well that it needs none of its own.
SAME_PLACE = 0.85
# A page whose thumbnail correlates this nearly as well as the found page's may be the one on the screen.
RIVAL_MARGIN = 0.08
# Seconds of trying page after page, after which the screen is taken to show something else.
SEARCH_SECONDS = 30
# Grey levels by which a viewer's background differs from paper, and pixels by which it is wider than a table's rule.
GUTTER_CONTRAST, GUTTER_WIDTH = 20, 4


@dataclass(frozen=True, slots=True)
class Pages:
    thumbnails: Sequence[Grey]
    size: Callable[[int], tuple[float, float]]
    picture: Callable[[int, float, Box | None], Grey]


def areas_shown(pages: Pages, screen: Grey, box: Box) -> dict[int, Box]:
    """For each page under the screen's `box`, the part that is, in points. Empty if the screen shows none of them."""
    height, width = screen.shape
    context = box.grown(CONTEXT * min(width, height)).overlap(Box(0, 0, width, height))
    search = _Search(pages, screen, features(screen), context)
    first = search.first_match(box)
    if first is None:
        return {}
    best = max([first, *search.rivals(first)], key=search.likeness)
    shown = [*reversed([*search.neighbours(best, -1, box)]), best, *search.neighbours(best, 1, box)]
    return {each.page: each.on_page(box) for each in shown if each.on_page(box).area}


@dataclass(frozen=True, slots=True)
class _Search:
    pages: Pages
    screen: Grey
    features: Features
    context: Box

    def first_match(self, box: Box) -> Placement | None:
        scores = self._thumbnail_scores(_across_sheet(self.screen, box, self.context))
        near = self.features.within(self.context)
        deadline = time.monotonic() + SEARCH_SECONDS
        for page in sorted(scores, key=lambda page: -scores[page]):
            found = self._place(page, near)
            if found and found.on_page(box).area and self.likeness(found) >= LEAST_LIKENESS:
                return found
            if time.monotonic() > deadline:
                break
        return None

    def rivals(self, found: Placement) -> Iterator[Placement]:
        seen = found.straightened(self.screen, found.on_page(self.context), found.zoom)
        scores = self._thumbnail_scores(_shrunk(seen, THUMBNAIL_WIDTH / found.sheet.width / found.zoom))
        for page, score in scores.items():
            if page != found.page and score >= scores[found.page] - RIVAL_MARGIN:
                rival = replace(found, page=page, sheet=Box(0, 0, *self.pages.size(page)))
                if self.likeness(rival) >= SAME_PLACE:
                    yield rival
                elif placed := self._place(page, self.features.within(found.on_screen.overlap(self.context))):
                    yield placed

    def neighbours(self, found: Placement, step: int, box: Box) -> Iterator[Placement]:
        """The pages that follow or precede on the screen, while the box reaches beyond those found."""
        while 1 <= found.page + step <= len(self.pages.thumbnails) and found.on_screen.overlap(box) != box:
            # That side only: pages that look alike would also fit where the other neighbour is.
            placed = self._place(found.page + step, self.features.beyond(found, step))
            if not placed or not np.isclose(placed.zoom, found.zoom, rtol=0.05):
                return
            found = placed
            yield found

    def likeness(self, placement: Placement) -> float:
        part = placement.on_page(self.context)
        if min(part.width, part.height) * placement.zoom < GUTTER_WIDTH:
            return 0.0
        # Whole pixels, as the engine draws them.
        part = Box(*(round(edge * placement.zoom) / placement.zoom for edge in part))
        drawn = self.pages.picture(placement.page, 72 * placement.zoom, part)
        seen = placement.straightened(self.screen, part, placement.zoom)
        height, width = np.minimum(drawn.shape, seen.shape)
        one, other = (_detail(picture[:height, :width]) for picture in (drawn, seen))
        return float(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0])

    def _place(self, page: int, on_screen: Features) -> Placement | None:
        sheet = Box(0, 0, *self.pages.size(page))
        zoom = FEATURE_SIDE / max(sheet.width, sheet.height)
        return place(page, sheet, features(self.pages.picture(page, 72 * zoom, None), zoom), on_screen)

    def _thumbnail_scores(self, patch: Grey) -> dict[int, float]:
        """How well a part of the screen, at a thumbnail's scale, fits somewhere on each page."""
        pattern = _detail(patch, 0.6)
        above, beside = patch.shape[0] // 2 + 1, 2
        scores = {}
        for page, thumbnail in enumerate(self.pages.thumbnails, 1):
            padded = np.pad(_detail(thumbnail, 0.6), ((above, above), (beside, beside)))
            scores[page] = float(cv2.matchTemplate(padded, pattern, cv2.TM_CCOEFF_NORMED).max())
        return scores


def _across_sheet(screen: Grey, box: Box, context: Box) -> Grey:
    """The screen from one edge of the sheet to the other, as wide as a thumbnail. A wrong guess only costs time."""
    band = cut(screen, Box(0, context.y0, screen.shape[1], context.y1))
    paper = np.percentile(cut(screen, box), 75)
    foreign = (np.abs(band - paper) > GUTTER_CONTRAST).mean(axis=0) > 0.9
    gutter = np.flatnonzero(
        cv2.morphologyEx(foreign[None].astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, GUTTER_WIDTH)))
    )
    left = gutter[gutter < box.centre.x - 1].max(initial=-1) + 1
    right = gutter[gutter > box.centre.x + 1].min(initial=screen.shape[1])
    return _shrunk(band[:, left:right], THUMBNAIL_WIDTH / (right - left))


def _shrunk(picture: Grey, scale: float) -> Grey:
    height, width = (max(round(side * scale), 1) for side in picture.shape)
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _detail(picture: Grey, blur: float = 1.2) -> np.ndarray:
    """The picture without what engines draw differently, the finest grain, and without a selection's tint."""
    levels = picture.astype(np.float32)
    return cv2.GaussianBlur(levels, (0, 0), blur) - cv2.GaussianBlur(levels, (0, 0), 4 * blur)
