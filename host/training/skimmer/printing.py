"""A phrase as a strip of a scan would show it: set in type, inked unevenly, worn, and scanned."""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.skimmer.network import Values
from clearcopy.ocr.find.strip import MARGIN
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

EM = 44  # pixels
BASELINE = 3 * EM // 2
SMALL_CAPITAL = 0.76  # of a capital's size
LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
OLD_STYLE_SIZES = {**dict.fromkeys("012", (0.72, 0.0)), **dict.fromkeys("34579", (1.0, 0.2))}


class Sort(NamedTuple):
    """One piece of type."""

    ink: Values
    left: int
    top: int  # from the baseline
    advance: float


@cache
def characters_of(face: Path) -> frozenset[str]:
    return frozenset(map(chr, TTFont(face, lazy=True).getBestCmap()))


def strip_of(text: str, face: Path, chance: random.Random) -> Grey | None:
    """None if it wore away."""
    noise = np.random.default_rng(chance.getrandbits(32))
    ink = _scanned(_worn(_bent(_set(text, face, chance), chance), chance, noise), chance, noise)
    x, y, width, height = cv2.boundingRect((ink > 0.4).view(np.uint8))
    if height < EM / 3:
        return None
    # The rest of a long line, which may be curled, makes its strip taller.
    above, below = (round(MARGIN * height + chance.choice((0, 0, chance.uniform(0, 0.2 * EM)))) for _ in range(2))
    own = ink[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
    framed = np.pad(own, ((above - 1, below - 1), (chance.randint(4, 14), chance.randint(4, 14))))
    return np.asarray(255 - 255 * framed.clip(0, 1), np.uint8)


def _set(text: str, face: Path, chance: random.Random) -> Values:
    if chance.random() < 0.7 and _sort("i", face).advance < _sort("m", face).advance:
        for letters, ligature in LIGATURES.items():
            text = text.replace(letters, ligature) if ligature in characters_of(face) else text
    has_small_capitals, is_old_style = text.isupper() and chance.random() < 0.5, chance.random() < 0.3
    tracking = chance.choice((0, chance.uniform(-0.04, 0.03), chance.uniform(-0.02, 0.08))) * EM
    space = max(_sort(" ", face).advance * chance.uniform(0.7, 1.3), EM * chance.choice((0.2, 0.3, 0.3, 0.45, 0.7)))
    wobble, unevenness = chance.choice((0, 0.3, 0.7)), chance.choice((0, 0.1, 0.3))
    canvas, x = np.zeros((2 * EM + 8, 2 * EM * (len(text) + 2)), np.float32), float(EM)
    for before, character in zip(" " + text, text, strict=False):
        if character == " ":
            x += space + 2 * max(tracking, 0)
            continue
        size, drop = OLD_STYLE_SIZES.get(character, (1, 0)) if is_old_style else (1, 0)
        if has_small_capitals and character.isalpha() and before != " ":
            size = SMALL_CAPITAL
        sort = _sort(character, face, size)
        left = round(x + sort.left + chance.gauss(0, wobble))
        top = max(round(BASELINE + sort.top + drop * EM + chance.gauss(0, wobble)), 0)
        place = canvas[top : top + len(sort.ink), left : left + sort.ink.shape[1]]
        np.maximum(place, sort.ink[: len(place)] * (1 - unevenness * chance.random()), out=place)
        x += sort.advance + tracking - (chance.uniform(0, 0.1 * EM) if character in "FPTVWY" else 0)
    return canvas[EM // 3 :, EM // 2 : round(x) + EM // 2]


@cache
def _sort(character: str, face: Path, size: float = 1) -> Sort:
    font = _font(face, round(EM * size))
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    image = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(image).text((-left, -top), character, fill=255, font=font, anchor="ls")
    return Sort(np.asarray(np.asarray(image) / 255, np.float32), left, top, font.getlength(character))


@cache
def _font(face: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, size, layout_engine=ImageFont.Layout.BASIC)


def _bent(ink: Values, chance: random.Random) -> Values:
    height, width = ink.shape
    slant, tilt = chance.gauss(0, 0.04), chance.gauss(0, 0.003)
    shear = np.array([[1, slant, -slant * height / 2], [tilt, 1, -tilt * width / 2]])
    return np.asarray(cv2.warpAffine(ink, shear, (width, height)), np.float32)


def _worn(ink: Values, chance: random.Random, noise: np.random.Generator) -> Values:
    """Ink spreads or starves, so that letters touch or hairlines break, and their edges are ragged."""
    if chance.random() < 0.2:
        return ink
    soft = cv2.GaussianBlur(ink, (0, 0), chance.uniform(0.6, 1.4))
    usual = float(soft[ink > 0.5].mean()) if ink.max() > 0.5 else 0.5
    grain = _grain(ink, chance.uniform(1.5, 5), noise) * chance.uniform(0, 0.2) * np.sqrt(soft)
    edge = usual * (chance.uniform(0.75, 1.05) if chance.random() < 0.15 else chance.triangular(0.25, 0.95, 0.6))
    worn = np.asarray(((soft + grain * usual - edge) * chance.uniform(3, 10) + 0.5).clip(0, 1) * (soft > 0.02))
    for _ in range(chance.choice((0, 0, 0, 1, 3))):
        speck = chance.randrange(ink.shape[1]), chance.randrange(EM // 2, BASELINE - EM // 4)
        cv2.circle(worn, speck, 1, chance.uniform(0.5, 1), -1)
    return worn


def _scanned(ink: Values, chance: random.Random, noise: np.random.Generator) -> Values:
    scale = chance.choice((1, chance.uniform(0.6, 1), chance.uniform(0.4, 0.8)))
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if chance.random() < 0.35 and scale > 0.55:
        small = (small > 0.45 * small.max()).astype(np.float32)
    else:
        small = cv2.GaussianBlur(small, (0, 0), chance.uniform(0.2, 0.9))
    seen = np.asarray(cv2.resize(small, ink.shape[::-1]), np.float32)
    seen /= max(float(seen.max()), 0.1) * chance.uniform(0.85, 1)
    return np.asarray(seen + _grain(ink, 2, noise) * chance.choice((0, 0.02, 0.05)) - 0.03, np.float32)


def _grain(like: Values, size: float, noise: np.random.Generator) -> Values:
    coarse = noise.standard_normal((round(len(like) / size), round(like.shape[1] / size)), np.float32)
    return np.asarray(cv2.resize(coarse, like.shape[::-1]), np.float32)
