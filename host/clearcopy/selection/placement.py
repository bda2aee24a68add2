"""Where a page lies on a screenshot, found from the features that both pictures have."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey

# Pixels along the longer side of a picture in which features are looked for. More only finds more letters.
LONGEST_SIDE = 1400
# A feature counts only if its best match is this much nearer than the second: most letters occur many times.
DISTINCT = 0.8
# Features that must agree on one placement. A word has about as many; chance gives three or four.
LEAST_AGREEING = 8
# Pixels by which a feature may miss its place.
TOLERANCE = 2.5
# Screen pixels to a point. Viewers zoom from a tenth to ten times, on screens of up to three times the density.
LEAST_ZOOM, MOST_ZOOM = 0.1, 40


@dataclass(frozen=True, slots=True)
class Placement:
    page: int
    sheet: Box
    matrix: np.ndarray  # 2 by 3, from points to the screen's pixels

    @property
    def zoom(self) -> float:
        return math.hypot(*self.matrix[:, 0])

    @property
    def on_screen(self) -> Box:
        return _mapped(self.sheet, self.matrix)

    def on_page(self, box: Box) -> Box:
        return _mapped(box, cv2.invertAffineTransform(self.matrix)).overlap(self.sheet)

    def straightened(self, screen: Grey, part: Box) -> Grey:
        """What the screen shows of a part of the page, upright."""
        size = max(round(part.width * self.zoom), 1), max(round(part.height * self.zoom), 1)
        return _warped(screen, self._to_screen(part), size, cv2.WARP_INVERSE_MAP)

    def projected(self, picture: Grey, part: Box, region: Box) -> Grey:
        """A picture of a part of the page, at the screen's zoom, as it would lie in a region of the screen."""
        left, top, right, bottom = _pixels(region)
        matrix = self._to_screen(part) - np.array([[0, 0, left], [0, 0, top]])
        return _warped(picture, matrix, (right - left, bottom - top), 0)

    def _to_screen(self, part: Box) -> np.ndarray:
        matrix = self.matrix @ np.array([[1 / self.zoom, 0, part.x0], [0, 1 / self.zoom, part.y0], [0, 0, 1]])
        # OpenCV counts from a pixel's centre.
        matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
        return np.asarray(matrix)


@dataclass(frozen=True, slots=True)
class Features:
    points: np.ndarray
    descriptors: np.ndarray

    def within(self, box: Box) -> "Features":
        return self._only(np.all((self.points >= box[:2]) & (self.points <= box[2:]), axis=1))

    def beyond(self, placement: Placement, step: int) -> "Features":
        """Those below a placed page or to its right, or with a `step` of -1, above it or to its left."""
        box, (x, y) = placement.on_screen, self.points.T
        level = (box.y0 <= y) & (y <= box.y1)
        return self._only((y > box.y1) | (level & (x > box.x1)) if step > 0 else (y < box.y0) | (level & (x < box.x0)))

    def _only(self, chosen: np.ndarray) -> "Features":
        return Features(self.points[chosen], self.descriptors[chosen])


def features(picture: Grey, zoom: float = 1.0) -> Features:
    """`zoom` is the picture's pixels to one unit of the features' positions."""
    scale = min(LONGEST_SIDE / max(picture.shape), 1)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    found, descriptors = cv2.SIFT.create(enable_precise_upscale=True).detectAndCompute(small, None)
    points = (np.array([each.pt for each in found], np.float32).reshape(-1, 2) + 0.5) / (scale * zoom)
    return Features(points, descriptors if found else np.empty((0, 128), np.float32))


def place(page: int, sheet: Box, on_page: Features, on_screen: Features) -> Placement | None:
    if min(len(on_page.points), len(on_screen.points)) < LEAST_AGREEING:
        return None
    # Descriptors all have one length, so the nearest has the largest product.
    ours, theirs = (
        each / np.linalg.norm(each, axis=1, keepdims=True) for each in (on_screen.descriptors, on_page.descriptors)
    )
    products = ours @ theirs.T
    rows, nearest = np.arange(len(ours)), products.argmax(axis=1)
    best = products[rows, nearest]
    products[rows, nearest] = 0
    distinct = 1 - best < DISTINCT**2 * (1 - products.max(axis=1))
    if distinct.sum() < LEAST_AGREEING:
        return None
    sources, targets = on_page.points[nearest[distinct]], on_screen.points[distinct]
    matrix, agree = cv2.estimateAffinePartial2D(sources, targets, ransacReprojThreshold=TOLERANCE, maxIters=5000)
    if matrix is None or len(np.unique(sources[agree.ravel() > 0], axis=0)) < LEAST_AGREEING:
        return None
    placement = Placement(page, sheet, matrix)
    return placement if LEAST_ZOOM < placement.zoom < MOST_ZOOM else None


def cut(picture: Grey, box: Box) -> Grey:
    left, top, right, bottom = _pixels(box)
    return picture[top:bottom, left:right]


def _pixels(box: Box) -> tuple[int, int, int, int]:
    return math.floor(box.x0), math.floor(box.y0), math.ceil(box.x1), math.ceil(box.y1)


def _warped(picture: Grey, matrix: np.ndarray, size: tuple[int, int], direction: int) -> Grey:
    flags = cv2.INTER_LINEAR | direction
    return np.asarray(cv2.warpAffine(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def _mapped(box: Box, matrix: np.ndarray) -> Box:
    """A viewer turns a page only by right angles, so two corners are enough."""
    corners = matrix @ np.array([[box.x0, box.x1], [box.y0, box.y1], [1, 1]])
    return Box(*corners.min(axis=1).tolist(), *corners.max(axis=1).tolist())
