"""The ruled lines of tables and forms."""

from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.model.geometry import Box, Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.find.paper import DARK_GROUND, long_runs
from clearcopy.ocr.find.rotated_box import RotatedBox

# Grey levels by which a rule is darker than both its sides, and a shaded cell than its neighbour.
LEAST_CONTRAST, LEAST_STEP = 32, 18
# The least length of a rule, in letter sizes. A long dash has about two, and a tall bracket less.
LEAST_WIDTH, LEAST_HEIGHT = 5, 2.2
THICKEST = 0.9  # letter sizes
DOUBLE_RULE = 0.25  # letter sizes; two rules that are closer count as one
LEAST_SLENDERNESS = 12  # length over thickness; the stem of a large letter has less
# A stroke with ink along more than this share of its side is part of a word, like the bar of Devanagari.
MOST_TOUCHED = 0.2
LONGEST_WORD = 15  # letter sizes; a longer stroke may have text close along it


def find_rules(picture: Grey, near: Box, skew: float, letter_size: float) -> tuple[list[RotatedBox], list[RotatedBox]]:
    """The drawn rules, and the edges of shaded cells, along or across lines that are tilted by `skew` degrees."""
    left, top, right, bottom = (max(int(edge), 0) for edge in near.grown(2 * LEAST_WIDTH * letter_size))
    picture = picture[top:bottom, left:right]
    height, width = picture.shape
    page = RotatedBox(Point(width / 2, height / 2), width, height, skew)
    if skew:
        turn = cv2.getRotationMatrix2D(page.centre, skew, 1)
        picture = np.asarray(cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE), np.uint8)
    smooth = np.asarray(cv2.blur(picture, (2, 2), anchor=(0, 0)), np.uint8)
    square = np.ones((int(THICKEST * letter_size) | 1,) * 2, np.uint8)
    ground = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, square)
    # The dark between light letters is thin too, but no darker than most of what is round it.
    usual = cv2.resize(cv2.medianBlur(smooth[::4, ::4].copy(), int(letter_size) | 1), (width, height))
    thin = np.asarray(cv2.subtract(np.minimum(ground, usual), smooth) > LEAST_CONTRAST).view(np.uint8)
    shading = cv2.morphologyEx(ground, cv2.MORPH_OPEN, square)
    steps = np.asarray(cv2.morphologyEx(shading, cv2.MORPH_GRADIENT, np.ones((5, 5))) > LEAST_STEP).view(np.uint8)
    rules = [rule for rule in _both_ways(thin, letter_size) if not _edges_a_banner(rule, smooth, letter_size)]
    edges = [edge for edge in _both_ways(steps, letter_size) if not any(_hugs(edge, rule) for rule in rules)]

    def tilted(stroke: RotatedBox) -> RotatedBox:
        x, y = page.at(*page._replace(angle=0).offset_of(stroke.centre))
        return stroke._replace(centre=Point(left + x, top + y), angle=stroke.angle + skew)

    return list(map(tilted, rules)), [tilted(edge._replace(height=1)) for edge in edges]


def _both_ways(ink: Grey, letter_size: float) -> list[RotatedBox]:
    across = _strokes(ink, LEAST_WIDTH * letter_size, letter_size)
    down = _strokes(np.asarray(cv2.transpose(ink), np.uint8), LEAST_HEIGHT * letter_size, letter_size)
    down = [RotatedBox(Point(*stroke.centre[::-1]), stroke.length, stroke.height, 90) for stroke in down]
    return across + [each for each in down if each.length > 2 * LEAST_WIDTH * letter_size or _meets(each, across)]


def _edges_a_banner(rule: RotatedBox, picture: Grey, letter_size: float) -> bool:
    """The dark above or below light letters on a dark band is as thin as a thick rule."""
    if rule.angle or rule.height < letter_size / 4:
        return False
    left, top, right, bottom = (max(int(edge), 0) for edge in rule.box)
    sides = (
        picture[max(top - int(letter_size), 0) : top, left:right],
        picture[bottom : bottom + int(letter_size), left:right],
    )
    return any(np.count_nonzero(side < DARK_GROUND) > side.size / 2 for side in sides)


def _hugs(edge: RotatedBox, rule: RotatedBox) -> bool:
    along, across = rule.offset_of(edge.centre)
    is_within = abs(along) + edge.length / 2 < rule.length / 2 + 2 * edge.height
    return edge.angle == rule.angle and is_within and abs(across) < rule.height + edge.height


def without_rules(picture: Grey, rules: Sequence[RotatedBox]) -> Grey:
    """Rules are painted over, so that an underline doesn't join the letters above it."""
    cleaned = picture.copy() if rules else picture
    last = np.array(picture.shape[::-1]) - 1
    for rule in rules:
        beside = [rule.at(share * rule.length, rule.height / 2 + 3) for share in np.linspace(-0.5, 0.5, 15)]
        xs, ys = np.array(beside).astype(int).clip(0, last).T
        outline = np.array(rule._replace(height=rule.height + 3).corners) - 0.5
        cv2.fillConvexPoly(cleaned, outline.round().astype(np.int32), float(np.median(picture[ys, xs])))
    return cleaned


def _strokes(ink: Grey, least_length: float, letter_size: float) -> list[RotatedBox]:
    runs = long_runs(ink, least_length)
    if not cv2.hasNonZero(runs):
        return []
    long = cv2.morphologyEx(runs, cv2.MORPH_CLOSE, np.ones((int(DOUBLE_RULE * letter_size) | 1, 1), np.uint8))
    strokes = []
    for outline in cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        thickness = float(long[y : y + height, x : x + width].sum()) / width
        reach = max(round(letter_size / 6), 2)
        sides = [ink[row, x : x + width].mean() for row in (y - reach, y + height + reach - 1) if 0 <= row < len(ink)]
        is_free = max(sides, default=0) < (MOST_TOUCHED if width < LONGEST_WORD * letter_size else 3 * MOST_TOUCHED)
        if is_free and thickness < min(THICKEST * letter_size, width / LEAST_SLENDERNESS):
            strokes.append(RotatedBox(Point(x + width / 2, y + height / 2), width, min(height, thickness + 2), 0))
    return strokes


def _meets(stroke: RotatedBox, others: list[RotatedBox]) -> bool:
    """A short upright stroke is a letter's stem unless it touches a rule."""
    reach = stroke.box.grown(stroke.height + 2)
    return any(reach.overlap(other.box).area for other in others)
