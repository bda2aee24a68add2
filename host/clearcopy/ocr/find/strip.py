"""One line cut out of a picture: level, dark on white, and rid of its neighbours' ink."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Point
from clearcopy.model.pixels import Grey
from clearcopy.ocr.find.cell_borders import blank_beyond_borders
from clearcopy.ocr.find.paper import labelled
from clearcopy.ocr.find.rotated_box import RotatedBox

# The detected line is scaled to this height, in pixels: enough to measure a stroke, whatever the resolution.
LINE_HEIGHT = 64
# Looked at beyond the detected line, in pixels, for accents and punctuation that the detector cut off.
SURROUND = 20
# White left round the ink, as a share of its height.
MARGIN = 0.14
# Ink must differ from paper by this many grey levels.
LEAST_CONTRAST = 20
LEAST_BLOT_AREA = 7  # pixels; a full stop has about 25
INK_BELOW = 155  # grey level
FURTHEST_MARK = 14  # pixels from its letter: the upper of two accents
NEAR = 32  # pixels round a mark in which its letter is looked for
# A banner, with light letters, is dark over such shares of its edges and of its middle.
SOLID, MOSTLY = 0.85, 0.5
LONGEST = 30_000  # pixels, near OpenCV's limit


@dataclass(frozen=True, slots=True)
class Strip:
    picture: Grey
    region: RotatedBox  # where the strip lies in the picture that it was cut from
    blots: NDArray[np.int32]  # x0, y0, x1, y1 and area of each piece of ink, from left to right

    @property
    def scale(self) -> float:
        """The strip's pixels to one of the original's."""
        return float(self.picture.shape[0] / self.region.height)

    def source_of(self, x: float, y: float) -> Point:
        height, width = self.picture.shape
        return self.region.at((x - width / 2) / self.scale, (y - height / 2) / self.scale)


def cut(picture: Grey, region: RotatedBox, finely: bool = False) -> Strip | None:
    """None if the region holds no ink."""
    scale = min(LINE_HEIGHT / region.height, LONGEST / region.length)
    width, height = round(region.length * scale) + 2 * SURROUND, LINE_HEIGHT + 2 * SURROUND
    sampled = (_sample_finely if finely else _sample)(picture, region, scale, width, height)
    blank_beyond_borders(sampled, region, scale)
    levelled = _levelled(sampled)
    if levelled is None:
        return None
    own, blots = _own_ink(levelled)
    if not len(blots):
        return None
    (x0, y0), (x1, y1) = blots[:, :2].min(axis=0), blots[:, 2:4].max(axis=0)
    if y1 - y0 < LINE_HEIGHT / 3:  # a dash or a dot is known by its size and place
        y0, y1 = min(y0, SURROUND + LINE_HEIGHT // 5), max(y1, SURROUND + LINE_HEIGHT * 4 // 5)
    above, beside = round(MARGIN * (y1 - y0)), round(2 * MARGIN * (y1 - y0))
    framed = np.pad(own[y0:y1, x0:x1], ((above, above), (beside, beside)), constant_values=255)
    blots[:, :4] -= (x0 - beside, y0 - above) * 2
    centre = region.at(float(x0 + x1 - width) / 2 / scale, float(y0 + y1 - height) / 2 / scale)
    return Strip(framed, RotatedBox(centre, framed.shape[1] / scale, framed.shape[0] / scale, region.angle), blots)


def _sample(picture: Grey, region: RotatedBox, scale: float, width: int, height: int) -> Grey:
    """Turned at its own size and then scaled, which is five times as fast as both at once. A level line is copied."""
    size = max(round(width / scale), 1), max(round(height / scale), 1)
    corner = (np.array(region.at((1 - size[0]) / 2, (1 - size[1]) / 2)) - 0.5).round()
    axes = np.array([region.at(1, 0), region.at(0, 1)]) - region.centre
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    level = cv2.warpAffine(
        picture, np.column_stack([*axes, corner]), size, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    # Large type is averaged, or its hairlines would vanish.
    kind = cv2.INTER_AREA if scale < 2 / 3 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(level, (width, height), interpolation=kind), np.uint8)


def _sample_finely(picture: Grey, region: RotatedBox, scale: float, width: int, height: int) -> Grey:
    """Turned and scaled at once, which blurs less."""
    fineness = max(round(1 / scale), 1)
    step = 1 / scale / fineness
    corner = np.array(region.at(step / 2 - width / scale / 2, step / 2 - height / scale / 2)) - 0.5
    axes = np.array([region.at(step, 0), region.at(0, step)]) - region.centre
    size, flags = (width * fineness, height * fineness), cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(picture, np.column_stack([*axes, corner]), size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def _levelled(sampled: Grey) -> Grey | None:
    """Black ink on white, whichever was the lighter."""
    sampled = _dark_on_light(sampled)
    line = sampled[SURROUND:-SURROUND, SURROUND:-SURROUND]
    # The paper's shade along the line, from columns a line's height wide.
    patches = np.array_split(line[::2, ::2], max(line.shape[1] // LINE_HEIGHT, 1), axis=1)
    shades = [np.sort(patch, axis=None, kind="stable")[patch.size * 7 // 10] for patch in patches]
    paper = np.interp(np.linspace(-0.5, len(shades) - 0.5, sampled.shape[1]), range(len(shades)), shades)
    darkness = paper.astype(np.float32) - sampled
    inked_share = 0.01 if line.shape[1] > 2 * LINE_HEIGHT else 0.003  # at the least; a lone dash has very little
    inside = np.sort(darkness[SURROUND:-SURROUND, SURROUND:-SURROUND], axis=None)
    contrast = inside[round((1 - inked_share) * (inside.size - 1))]
    if contrast < LEAST_CONTRAST:
        return None
    darkness *= -265 / contrast
    darkness += 265
    return np.asarray(darkness.clip(0, 255, out=darkness), np.uint8)


def _dark_on_light(sampled: Grey) -> Grey:
    inner = np.s_[SURROUND:-SURROUND, SURROUND:-SURROUND]
    dark = sampled <= cv2.threshold(sampled[inner][::2, ::2], 0, 255, cv2.THRESH_OTSU)[0]
    if banner := _banner_in(dark):
        alone = np.full_like(sampled, np.median(sampled[banner]))  # or the paper round it would become a frame
        alone[banner] = sampled[banner]
        return 255 - alone
    line = dark[inner]
    rim = np.concatenate([line[:4].ravel(), line[-4:].ravel(), line[:, :4].ravel(), line[:, -4:].ravel()])
    return 255 - sampled if rim.mean() + np.count_nonzero(line) / line.size > 1 else sampled


def _banner_in(dark: NDArray[np.bool_]) -> tuple[slice, slice] | None:
    middle, half = dark[:, LINE_HEIGHT:-LINE_HEIGHT:4], len(dark) // 2
    if middle.shape[1] < LINE_HEIGHT / 4 or middle[half - 8 : half + 8].mean() < MOSTLY:
        return None
    solid = np.flatnonzero(middle.mean(axis=1) > SOLID)
    if not len(solid) or not solid[0] < half < solid[-1]:
        return None
    columns = np.flatnonzero(dark[solid].mean(axis=0) > MOSTLY)
    return np.s_[solid[0] + 1 : solid[-1], columns[0] + 2 : columns[-1] - 1]


def _own_ink(levelled: Grey) -> tuple[Grey, NDArray[np.int32]]:
    """The picture without other lines' ink, and the blots that are left."""
    ink = (levelled < INK_BELOW).view(np.uint8)
    labels, stats = labelled(ink)
    height, width = levelled.shape
    x0, y0, wide, tall, area = stats.T
    x1, y1 = x0 + wide, y0 + tall
    in_core = (y0 < height / 2 + LINE_HEIGHT / 6) & (y1 > height / 2 - LINE_HEIGHT / 6)
    is_cut_off = ((x0 == 0) & (x1 < SURROUND * 1.5)) | ((x1 == width) & (x0 > width - SURROUND * 1.5))
    is_rule = ((y0 == 0) & (y1 == height) & (wide < LINE_HEIGHT / 4)) | ((wide > 3 * LINE_HEIGHT) & ~in_core)
    foreign = is_cut_off | is_rule | (~in_core & ((y0 == 0) | (y1 == height)))
    own = in_core & ~foreign & (area >= LEAST_BLOT_AREA)
    own[0] = foreign[0] = False
    if not own.any():
        return levelled, np.empty((0, 5), np.int32)
    # An accent, a dot or a comma goes with the line whose letters are nearer.
    unsettled = np.flatnonzero(~own & ~foreign)[1:]
    is_level = (y0 + y1 >= 2 * y0[own].min()) & (y0 + y1 <= 2 * y1[own].max())
    baseline = np.median(y1[own])
    is_level |= (y0 < baseline) & (baseline < y1)  # a comma, where no letter hangs as low
    letters = own.copy(), foreign & ~is_rule
    for blot in unsettled:
        near = labels[max(y0[blot] - NEAR, 0) : y1[blot] + NEAR, max(x0[blot] - NEAR, 0) : x1[blot] + NEAR]
        to_foreign = _distance(near, blot, letters[1])
        reach = 2 * to_foreign if is_level[blot] else min(to_foreign, FURTHEST_MARK)
        own[blot] = reach > NEAR or _distance(near, blot, letters[0]) < reach
    foreign = ~own
    own[0] = foreign[0] = False
    cleaned = levelled.copy()
    if foreign.any():
        foreign_ink = np.zeros_like(ink)
        for blot in np.flatnonzero(foreign):
            place = np.s_[y0[blot] : y1[blot], x0[blot] : x1[blot]]
            foreign_ink[place] |= labels[place] == blot
        near_own, near_foreign = (
            cv2.dilate(each, np.ones((5, 5), np.uint8)) for each in (ink - foreign_ink, foreign_ink)
        )
        cleaned[near_foreign > near_own] = 255
    # Letters that touch the next line's must not stretch the strip over both.
    limits = SURROUND // 2, height - SURROUND // 2
    blots = np.column_stack([x0, y0.clip(*limits), x1, y1.clip(*limits), area])[own & (area >= LEAST_BLOT_AREA)]
    return cleaned, blots[blots[:, 0].argsort()]


def _distance(labels: NDArray[np.integer], blot: int, chosen: NDArray[np.bool_]) -> float:
    """From the blot to the nearest of the chosen ones, in pixels."""
    others = chosen.take(labels)
    if not others.any():
        return NEAR
    return min(float(cv2.distanceTransform((~others).view(np.uint8), cv2.DIST_L2, 3)[labels == blot].min()), NEAR)
