"""Text told from what only looks like it: the recogniser sees a character or two in almost anything."""

from collections.abc import Sequence

import cv2
import numpy as np

from clearcopy.language.scripts import script_of
from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, mean_confidence
from clearcopy.ocr.find.rotated_box import RotatedBox, wrapped
from clearcopy.ocr.find.strip import LINE_HEIGHT, Strip
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine, read_built_in

# Below these qualities a line is taken for a part of a picture.
LEAST_QUALITY, LEAST_QUALITY_IF_SHORT, LEAST_QUALITY_IF_STRAY = 0.35, 0.6, 0.85
SHORT = 3  # characters
SOLID = 0.85  # the share of its box that a bar fills
# A line is sampled in so many rows, and so many of its heights from its middle are looked at.
ROWS, AROUND = 32, 0.8
EDGE = 20  # grey levels
BETWEEN_LINES = 0.35  # the strokes there, at the most, as a share of those in a line
SIGNS_ALONE = " -–—•*%"


def is_text(line: OcrLine) -> bool:
    least = LEAST_QUALITY if len(line.text) > SHORT else LEAST_QUALITY_IF_SHORT
    # Ink that touches a drawing can't be shared out among its letters, however well they were read.
    # Nor is the row of dashes round a heading read in full.
    is_dashed = bool(line.unread) and all(box.height < len(line.strip.picture) / 5 for box in line.unread)
    fewest = SHORT if is_dashed else 3 * SHORT
    is_sure = len(line.letters) > fewest and mean_confidence(each.character for each in line.letters) > 0.97
    return (line.quality > least or is_sure) and not _is_bar_chart(line.strip) and not _is_blob(line)


def are_figments(picture: Grey, lines: Sequence[OcrLine]) -> bool:
    """All that is seen in a photograph is a few unsure characters, with no white above and below them."""
    return all(
        len(line.text) <= 2 * SHORT
        and line.quality < LEAST_QUALITY_IF_STRAY
        and not stands_free(picture, line.strip.region)
        for line in lines
    )


def without_echoes(lines: Sequence[OcrLine]) -> list[OcrLine]:
    """The detector may box some characters by themselves, and again with their line."""
    boxes = [line.strip.region.box for line in lines]
    return [
        line
        for line in lines
        if not any(
            box.holds(line.strip.region.centre) and _is_echo(line, other)
            for box, other in zip(boxes, lines, strict=True)
        )
    ]


def _is_echo(part: OcrLine, whole: OcrLine) -> bool:
    region = whole.strip.region
    if len(whole.text) <= max(len(part.text), SHORT) or abs(wrapped(region.angle - part.strip.region.angle)) > 10:
        return False

    def lies_on_whole(letter: Letter) -> bool:
        along, across = region.offset_of(part.strip.source_of(letter.box.centre.x, len(part.strip.picture) / 2))
        x = along * whole.strip.scale + whole.strip.picture.shape[1] / 2
        return abs(across) < region.height / 5 and any(each.box.x0 <= x <= each.box.x1 for each in whole.letters)

    return all(map(lies_on_whole, part.letters))


def stands_free(picture: Grey, region: RotatedBox) -> bool:
    """A line of any script has white above and below it. What looks like one in an engraving has more strokes."""
    step = region.height / ROWS
    corner = np.array(region.at(-region.length / 2, -AROUND * region.height))
    axes = np.array([region.at(step / 2, 0), region.at(0, step)]) - region.centre
    size = max(round(2 * region.length / step), 1), round(2 * AROUND * ROWS)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    around = cv2.warpAffine(
        picture, np.column_stack([*axes, corner]), size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    # Changes of shade along each row count alike for dark and for light letters.
    strokes = np.convolve((np.abs(np.diff(around.astype(int), axis=1)) > EDGE).sum(axis=1), np.ones(ROWS // 8), "valid")
    above, middle, below = np.array_split(strokes, 3)
    return bool(max(above.min(), below.min()) <= BETWEEN_LINES * middle.mean())


def is_icon(line: OcrLine, script: str) -> bool:
    """One ideograph by itself, on a page in another script. The one for "one" is a dash."""
    is_lone_ideograph = len(line.text) == 1 and script_of(line.text) == "Chinese" and line.text != "一"
    return is_lone_ideograph and script not in ("Chinese", "Japanese")


def is_speck(strip: Strip) -> bool:
    """Much smaller than the letters of the lines that it lies beside."""
    return bool((strip.blots[:, 2:4] - strip.blots[:, :2]).max() < LINE_HEIGHT / 3)


def is_in_drawing(picture: Grey, strip: Strip) -> bool:
    return len(strip.blots) > SHORT and not stands_free(picture, strip.region)


def read_stray(strip: Strip) -> OcrLine | None:
    """Ink that the detector passed over counts only if it is clearly a number, a letter or a dash."""
    box = Box(*strip.blots[0, :4].tolist())
    if len(strip.blots) == 1 and box.width > 1.8 * box.height and _are_solid(strip, SOLID - 0.1):
        return OcrLine(strip, [[Letter(Character("-", box.x0, box.x1, 0.9), box, True)]], 0.9)
    line = read_built_in(strip)
    is_plain = all((character.isascii() and character.isalnum()) or character in SIGNS_ALONE for character in line.text)
    return line if is_plain and line.quality > LEAST_QUALITY_IF_STRAY else None


def _are_solid(strip: Strip, share: float) -> bool:
    x0, y0, x1, y1, area = strip.blots.T
    return bool((area > share * (x1 - x0) * (y1 - y0)).all())


def _is_blob(line: OcrLine) -> bool:
    """No letter or digit is solid, unless it is a mere stem."""
    x0, y0, x1, y1 = line.strip.blots[0, :4]
    is_alone = len(line.strip.blots) == len(line.text) == 1
    return is_alone and line.text.isalnum() and 0.6 < (x1 - x0) / (y1 - y0) < 2 and _are_solid(line.strip, SOLID - 0.1)


def _is_bar_chart(strip: Strip) -> bool:
    tops, bottoms = strip.blots[:, 1], strip.blots[:, 3]
    return len(tops) > SHORT and _are_solid(strip, SOLID) and bool(np.ptp(tops) > np.ptp(bottoms) + 4)
