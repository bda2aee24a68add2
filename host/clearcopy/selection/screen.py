"""Finds which pages a screenshot of a viewer shows, and where, since no viewer says.

Thumbnails put the likely pages first. Matching features then place a page at any zoom, scroll or turn, whatever the
viewer draws round it. Last, pages that look alike, such as the forms of one batch, are told apart at the screen's own
resolution.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.selection.picture_match import Levels, correlation, detail, nearest, word_pattern
from clearcopy.selection.placement import Features, Placement, cut, features, place

# Pixels across a thumbnail: enough to show where words end.
THUMBNAIL_WIDTH = 160
# Pixels along a page's longer side when its features are found: words are shapes, and letters not yet all alike.
FEATURE_SIDE = 840
# The share of the screen round the rectangle that is matched, since the rectangle itself may hold a single word.
CONTEXT = 0.2
# Correlation with the screen. Another engine's drawing of a page stays above it, and another page far below.
LEAST_LIKENESS = 0.55
# Correlation at which a page fits another's placement so well that it needs none of its own.
SAME_PLACE = 0.7
# A page whose thumbnail fits at least this share as well as the found page's may be the one on the screen.
RIVAL_SHARE = 0.5
# Times the screen's resolution at which a page is drawn for comparing.
FINER = 2
# Seconds of trying page after page, after which the screen is taken to show something else.
SEARCH_SECONDS = 30
# Grey levels by which a viewer's background differs from paper, and pixels by which it is wider than a table's rule.
GUTTER_CONTRAST, GUTTER_WIDTH = 20, 4


@dataclass(frozen=True, slots=True)
class PagePictures:
    thumbnails: Sequence[Grey]
    size: Callable[[int], tuple[float, float]]
    picture: Callable[[int, float, Box | None], Grey]


def areas_shown(pages: PagePictures, screen: Grey, box: Box) -> dict[int, Box]:
    """For each page under the screen's `box`, the part that is, in points. Empty if the screen shows none of them."""
    height, width = screen.shape
    context = box.grown(CONTEXT * min(width, height)).overlap(Box(0, 0, width, height))
    search = _ScreenSearch(pages, screen, features(screen), context)
    first = search.first_match(box)
    if first is None:
        return {}
    best = search.best_of(first, search.rivals(first))
    shown = [*reversed([*search.neighbours(best, -1, box)]), best, *search.neighbours(best, 1, box)]
    return {each.page: each.on_page(box) for each in shown if each.on_page(box).area}


@dataclass(frozen=True, slots=True)
class _ScreenSearch:
    pages: PagePictures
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
        seen = found.straightened(self.screen, found.on_page(self.context))
        scores = self._thumbnail_scores(_shrunk(seen, THUMBNAIL_WIDTH / found.sheet.width / found.zoom))
        there = self.features.within(found.on_screen.overlap(self.context))
        for page, score in scores.items():
            if page != found.page and score >= RIVAL_SHARE * scores[found.page]:
                rival = replace(found, page=page, sheet=Box(0, 0, *self.pages.size(page)))
                if self.likeness(rival) >= SAME_PLACE:
                    yield rival
                elif (placed := self._place(page, there)) and self.likeness(placed) >= LEAST_LIKENESS:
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
        region = placement.on_screen.overlap(self.context)
        if min(region.width, region.height) < GUTTER_WIDTH:
            return 0.0
        return correlation(detail(cut(self.screen, region)), self._drawn(placement, region))

    def best_of(self, first: Placement, rivals: Iterable[Placement]) -> Placement:
        region = first.on_screen.overlap(self.context)
        drawings = ((each, self._drawn(each, region)) for each in chain([first], rivals))
        return nearest(detail(cut(self.screen, region)), drawings)

    def _drawn(self, placement: Placement, region: Box) -> Levels:
        """What a region of the screen would show, if that page were there."""
        zoom = placement.zoom
        # Whole pixels, and drawn finer than needed: an engine snaps pictures and letters to its own pixels.
        part = Box(*(int(edge * zoom) / zoom for edge in placement.on_page(region.grown(GUTTER_WIDTH))))
        picture = _shrunk(self.pages.picture(placement.page, 72 * zoom * FINER, part), 1 / FINER)
        return detail(placement.projected(picture, part, region))

    def _place(self, page: int, on_screen: Features) -> Placement | None:
        sheet = Box(0, 0, *self.pages.size(page))
        zoom = FEATURE_SIDE / max(sheet.width, sheet.height)
        return place(page, sheet, features(self.pages.picture(page, 72 * zoom, None), zoom), on_screen)

    def _thumbnail_scores(self, patch: Grey) -> dict[int, float]:
        """How well a part of the screen, at a thumbnail's scale, fits somewhere on each page."""
        pattern = word_pattern(patch)
        energy = float(np.square(pattern).sum()) + 1
        above, beside = patch.shape[0] // 2 + 1, THUMBNAIL_WIDTH // 25
        scores = {}
        for page, thumbnail in enumerate(self.pages.thumbnails, 1):
            padded = np.pad(word_pattern(thumbnail), ((above, above), (beside, beside)))
            scores[page] = 1 - float(cv2.matchTemplate(padded, pattern, cv2.TM_SQDIFF).min()) / energy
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
    factor_x, factor_y = (max(scale, 1 / side) for side in picture.shape[::-1])
    return np.asarray(cv2.resize(picture, None, fx=factor_x, fy=factor_y, interpolation=cv2.INTER_AREA), np.uint8)
