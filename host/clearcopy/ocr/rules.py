"""The ruled lines of tables and forms."""

from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.model import Point
from clearcopy.ocr.character import Picture
from clearcopy.ocr.region import Region

# Rules are often grey or hairline, so they count from a lighter shade than letters do.
RULE_BELOW = 205
# The least length of a rule, in letter sizes. A long dash has about two, and a tall bracket less.
LEAST_WIDTH, LEAST_HEIGHT = 5, 2.2
THICKEST = 0.5  # letter sizes
# A stroke with ink along more than this share of its side is part of a word, like the bar of Devanagari.
MOST_TOUCHED = 0.2


def find_rules(white: Picture, skew: float, letter_size: float) -> list[Region]:
    """The rules that run along or across lines of text that are tilted by `skew` degrees."""
    height, width = white.shape
    page = Region(Point(width / 2, height / 2), width, height, skew)
    if skew:
        turn = cv2.getRotationMatrix2D(page.centre, skew, 1)
        white = np.asarray(cv2.warpAffine(white, turn, (width, height), borderValue=255), np.uint8)
    ink = (white < RULE_BELOW).view(np.uint8)
    across = _strokes(ink, LEAST_WIDTH * letter_size, letter_size)
    down = _strokes(np.asarray(cv2.transpose(ink), np.uint8), LEAST_HEIGHT * letter_size, letter_size)
    down = [Region(Point(*stroke.centre[::-1]), stroke.length, stroke.height, 90) for stroke in down]
    down = [stroke for stroke in down if stroke.length > 2 * LEAST_WIDTH * letter_size or _meets(stroke, across)]
    return [
        stroke._replace(centre=page.at(*page._replace(angle=0).offset_of(stroke.centre)), angle=stroke.angle + skew)
        for stroke in across + down
    ]


def without_rules(picture: Picture, rules: Sequence[Region]) -> Picture:
    """Rules are painted over, or they would be read as letters."""
    cleaned = picture.copy() if rules else picture
    last = np.array(picture.shape[::-1]) - 1
    for rule in rules:
        beside = [rule.at(share * rule.length, rule.height + 3) for share in np.linspace(-0.5, 0.5, 15)]
        xs, ys = np.array(beside).astype(int).clip(0, last).T
        outline = np.array(rule._replace(height=rule.height + 3).corners) - 0.5
        cv2.fillConvexPoly(cleaned, outline.round().astype(np.int32), float(np.median(picture[ys, xs])))
    return cleaned


def _strokes(ink: Picture, least_length: float, letter_size: float) -> list[Region]:
    long = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, int(least_length) | 1), np.uint8))
    strokes = []
    for outline in cv2.findContours(long, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        thickness = float(long[y : y + height, x : x + width].sum()) / width
        reach = max(round(letter_size / 6), 2)
        sides = [ink[row, x : x + width].mean() for row in (y - reach, y + height + reach - 1) if 0 <= row < len(ink)]
        is_underline = thickness < letter_size / 4 and min(sides, default=0) < 0.02 and width > 3 * least_length
        if thickness < THICKEST * letter_size and (max(sides, default=0) < MOST_TOUCHED or is_underline):
            strokes.append(Region(Point(x + width / 2, y + height / 2), width, min(height, thickness + 2), 0))
    return strokes


def _meets(stroke: Region, others: list[Region]) -> bool:
    """A short upright stroke is a letter's stem unless it touches a rule."""
    reach = stroke.box.grown(stroke.height + 2)
    return any(reach.overlap(other.box).area for other in others)
