"""Leaves out the text that a page hides: clipped, off the page, in its background's colour, or painted over."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import Mark

Colour = tuple[float, float, float]
Flags = NDArray[np.bool_]
FloatRows = NDArray[np.float64]
# Given the dots per inch, the page's picture and its pixels to the point.
Render = Callable[[float], tuple[Grey, float]]

WHITE: Colour = (1.0, 1.0, 1.0)
UNKNOWN: Colour = (np.nan, np.nan, np.nan)
# Colours whose channels, from 0 to 1, all differ by less than this can't be told apart.
SAME_COLOUR = 0.03
# A colour whose channels are all lower passes for black.
BLACK = 0.25
# Grey levels, of 255. Where the picture varies by less, nothing is to be seen.
FLAT = 10
# Dots per inch at which a hairline still changes a pixel.
LOOKING_DPI = 110
# The part of a glyph's box where its ink is sure to be, as shares by which its left, top, right and bottom move.
CORE_MARGINS = (0.15, 0.25, -0.15, -0.2)
# Pixels. A narrower core may lie all on the stroke of an l, and be flat for that reason.
NARROWEST_CORE = 3
# Points. Anything thinner is a rule, which neither hides text nor backs it.
SMALLEST_COVER = 2.0


class TextRun(NamedTuple):
    """Marks painted in one go."""

    start: int
    end: int
    clip: Box
    colour: Colour | None  # None where it isn't one flat colour
    painted: bool


class Paint(NamedTuple):
    """Anything else that is painted."""

    box: Box
    after: int  # how many marks were painted before it
    colour: Colour | None
    solid: bool  # hides all that lies under its box
    picture: bool


class Sight(NamedTuple):
    """How each of a page's marks fares."""

    cores: FloatRows
    colours: FloatRows
    on_page: Flags  # neither clipped away nor part of a comment
    hidden: Flags
    unpainted: Flags
    is_flat: Flags  # only the page's picture showed it to be hidden


def is_black(colour: Colour | None) -> bool:
    return colour is not None and max(colour) < BLACK


def sight_of(
    marks: Sequence[Mark], boxes: FloatRows, runs: Sequence[TextRun], paints: Sequence[Paint], render: Render
) -> Sight:
    """Geometry settles the plain cases. For the others the page is drawn, and a glyph goes if its place is flat."""
    if not marks:
        return Sight(np.zeros((0, 4)), np.zeros((0, 3)), *np.zeros((4, 0), bool))
    cores = boxes + np.tile(boxes[:, 2:] - boxes[:, :2], 2) * CORE_MARGINS
    clipped, colours = _clipped(cores, runs)
    layers = _layers(cores, paints)
    hidden = clipped | layers.covered
    unpainted = np.array([not mark.painted for mark in marks]) | layers.under_picture
    contrast = np.abs(colours - layers.ground).max(axis=1)  # NaN where either colour is unknown
    hidden |= (contrast < SAME_COLOUR) & ~unpainted & layers.ground_is_whole
    suspects = ~hidden & (layers.overlaid | unpainted | ~(contrast >= SAME_COLOUR))
    if suspects.any():
        picture, scale = render(LOOKING_DPI)
        for index in np.flatnonzero(suspects).tolist():
            # A full stop or an apostrophe has no ink in its core, and a blank has none at all.
            is_wide = (cores[index, 2] - cores[index, 0]) * scale >= NARROWEST_CORE
            place = cores[index] if is_wide and marks[index].glyph.text.isalnum() else boxes[index]
            hidden[index] = _is_flat(picture, place * scale)
        _spare_gaps(hidden, suspects)
    # Comments lie over all else, on a ground of their own.
    comments = np.array([bool(mark.glyph.comment) for mark in marks])
    hidden &= ~comments
    return Sight(cores, colours, ~clipped & ~comments, hidden, unpainted & ~comments, hidden & suspects)


def visible_marks(marks: Sequence[Mark], sight: Sight, redacted: Flags) -> list[Mark]:
    """A text that is stated for a span goes too if some of the span is redacted."""
    spans = {marks[index].span for index in np.flatnonzero(redacted).tolist()} - {-1}
    visible = [
        mark._replace(painted=False) if is_unpainted else mark
        for mark, is_gone, is_unpainted in zip(
            marks, (sight.hidden | redacted).tolist(), sight.unpainted.tolist(), strict=True
        )
        if not is_gone
    ]
    return [mark._replace(span=-1) if mark.span in spans else mark for mark in visible] if spans else visible


def _clipped(cores: FloatRows, runs: Sequence[TextRun]) -> tuple[Flags, FloatRows]:
    """Which marks lie outside their clip, and each mark's colour."""
    lengths = [run.end - run.start for run in runs]
    clips = np.repeat([run.clip for run in runs], lengths, axis=0)
    colours = np.repeat([run.colour or UNKNOWN for run in runs], lengths, axis=0)
    apart = (np.minimum(cores[:, 2:], clips[:, 2:]) < np.maximum(cores[:, :2], clips[:, :2])).any(axis=1)
    return apart, colours


class _Layers(NamedTuple):
    covered: Flags
    under_picture: Flags
    overlaid: Flags  # by something that may or may not hide it
    ground: FloatRows  # the colour under each mark
    ground_is_whole: Flags


def _layers(cores: FloatRows, paints: Sequence[Paint]) -> _Layers:
    count = len(cores)
    flags = np.zeros((3, count), bool)
    layers = _Layers(flags[0], flags[1], flags[2], np.full((count, 3), WHITE), np.ones(count, bool))
    x0, y0, x1, y1 = np.ascontiguousarray(cores.T)
    for paint in paints:
        box = paint.box
        if min(box.width, box.height) < SMALLEST_COVER:
            continue
        touched = np.flatnonzero((x1 > box.x0) & (x0 < box.x1) & (y1 > box.y0) & (y0 < box.y1))
        if not len(touched):
            continue
        within = (x0[touched] >= box.x0) & (x1[touched] <= box.x1) & (y0[touched] >= box.y0) & (y1[touched] <= box.y1)
        earlier = touched < paint.after
        layers.overlaid[touched[earlier]] = True
        if paint.solid:
            (layers.under_picture if paint.picture else layers.covered)[touched[earlier & within]] = True
        layers.ground[touched[~earlier]] = paint.colour or UNKNOWN
        layers.ground_is_whole[touched[~earlier]] = within[~earlier] & paint.solid
    return layers


def _is_flat(picture: Grey, place: FloatRows) -> bool:
    x0, y0, x1, y1 = (max(round(edge), 0) for edge in place)
    pixels = picture[y0:y1, x0:x1]
    return pixels.size > 1 and int(pixels.max()) - int(pixels.min()) < FLAT


def _spare_gaps(hidden: Flags, suspects: Flags) -> None:
    """A lone flat place between visible neighbours is a space, or a letter that an OCR layer set a little off."""
    hidden[1:-1] &= ~suspects[1:-1] | hidden[:-2] | hidden[2:]
