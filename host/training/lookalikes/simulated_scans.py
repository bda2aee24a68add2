"""Made-up scans of codes, numbers and words, with the truth of every character, to train the network on."""

import random
import string
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from clearcopy.model.geometry import Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.find.rotated_box import RotatedBox
from clearcopy.ocr.find.strip import cut
from clearcopy.ocr.read.alignment import align, columns_of
from clearcopy.ocr.read.line import OcrLine, regrouped
from PIL import Image, ImageDraw, ImageFont

EM = 84  # pixels that type is drawn at, before it is scanned
SMALL_LETTERS = "aaabcddeeeefghhiikllllmnnooprrssttuuvy"


def page(faces: Sequence[Path], chance: random.Random) -> list[OcrLine]:
    """A few lines, mostly in one of a family's faces."""
    body = chance.choice(faces)
    # Some pages have no Latin words or no numbers to compare with.
    kinds = [_code, _code, *chance.choice([[_word] * 5, [_word] * 5, []]), *chance.choice([[_number] * 2] * 4 + [[]])]
    em, blur, noise, gamma = (
        chance.uniform(22, 52),
        chance.uniform(0.1, 0.9),
        chance.uniform(0, 12),
        chance.uniform(0.6, 1.6),
    )
    is_bilevel = chance.random() < 0.2 and em > 30
    lines = []
    for _ in range(chance.randint(1, 5)):
        face, size = (body, em) if chance.random() < 0.7 else (chance.choice(faces), em * chance.choice((1, 1, 1.4)))
        text = " ".join(chance.choice(kinds)(chance) for _ in range(chance.randint(1, 8)))
        drawn, characters = _draw(text, face, chance.uniform(0, 0.02))
        tilt = chance.choice((0, chance.uniform(-1.5, 1.5)))
        scanned = _scanned(drawn, size / EM, tilt, blur, gamma)
        scanned += np.random.default_rng(chance.getrandbits(32)).normal(0, noise, scanned.shape)
        picture = np.clip((scanned > 140) * 255 if is_bilevel else scanned, 0, 255).astype(np.uint8)
        height, width = picture.shape
        region = RotatedBox(Point(width / 2, height / 2), width - 2 * size, size * chance.uniform(1.1, 1.45), tilt)
        if strip := cut(picture, region):
            shift = (strip.picture.shape[1] - 2 * region.offset_of(strip.region.centre).x * strip.scale) / 2
            ends = [(np.array(each[1:3]) - drawn.shape[1] / 2) * size / EM * strip.scale + shift for each in characters]
            placed = [
                each._replace(x0=float(x0), x1=float(x1)) for each, (x0, x1) in zip(characters, ends, strict=True)
            ]
            letters = align(placed, columns_of(strip), len(strip.picture)).letters
            lines.append(OcrLine(strip, regrouped(letters, [len(word) for word in text.split()]), 1))
    return lines


def _code(chance: random.Random) -> str:
    signs = "0O1lI" * 7 + "o/" * 2 + string.digits + string.ascii_uppercase
    return "-".join("".join(chance.choices(signs, k=chance.randint(2, 4))) for _ in range(chance.randint(1, 3)))


def _number(chance: random.Random) -> str:
    groups = (
        "".join(chance.choices("011" + string.digits, k=chance.randint(2, 4))) for _ in range(chance.randint(1, 3))
    )
    return chance.choice(".,/:").join(groups)


def _word(chance: random.Random) -> str:
    start = chance.choice(["", "", "", "", chance.choice(string.ascii_uppercase)] * 6 + ["In", "O"])
    return start + "".join(chance.choices(SMALL_LETTERS, k=chance.randint(2, 8)))


def _draw(text: str, face: Path, tracking: float) -> tuple[Grey, list[Character]]:
    font = ImageFont.truetype(face, EM, layout_engine=ImageFont.Layout.BASIC)
    edges = np.cumsum([1.5 * EM, *(font.getlength(character) + tracking * EM for character in text)]).tolist()
    image = Image.new("L", (int(edges[-1] + 1.5 * EM), 3 * EM), 255)
    pen = ImageDraw.Draw(image)
    for character, x in zip(text, edges, strict=False):
        pen.text((round(x), round(1.78 * EM)), character, fill=0, font=font, anchor="ls")
    return np.asarray(image), [Character(*each, 1.0) for each in zip(text, edges, edges[1:], strict=False)]


def _scanned(drawn: Grey, scale: float, tilt: float, blur: float, gamma: float) -> np.typing.NDArray[np.float64]:
    height, width = drawn.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), -tilt, 1)
    tilted = cv2.warpAffine(drawn, turn, (width, height), borderValue=255)
    small = cv2.resize(tilted, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return np.asarray(255 * (cv2.GaussianBlur(small, (0, 0), blur) / 255) ** gamma, np.float64)
