"""Tells the signs that grow with a formula by the course of their strokes, which is the same at any size."""

import numpy as np
from numpy.typing import NDArray

from clearcopy.model.pixels import Grey

# Of 255.
INKED = 100
# The ratio of the sides from which a sign is read as a bracket, or as a wide accent.
SLENDER = 2.0
# Shares of a sign's length at which its strokes are looked at.
STATIONS = (0.02, 0.12, 0.27, 0.5, 0.73, 0.88, 0.98)

Flags2D = NDArray[np.bool_]


def stretched_sign(pixels: Grey) -> str:
    """Empty if it looks like none."""
    ink = pixels > INKED
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if len(rows) < 2 or len(columns) < 1:
        return ""
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = ink.shape
    if _is_radical(ink):
        return "√"
    if width > SLENDER * height:
        return _wide(ink)
    return (_tall(ink) if height > SLENDER * width else "") or _operator(ink)


def _strokes(ink: Flags2D) -> tuple[list[float], list[float], list[int]]:
    """At each station: where the ink starts and ends, as shares of the width, and how many strokes there are."""
    height, width = ink.shape
    starts, ends, counts = [], [], []
    for station in STATIONS:
        inked = np.flatnonzero(ink[min(int(station * height), height - 1)])
        starts.append(int(inked[0]) / width if len(inked) else 0.5)
        ends.append(int(inked[-1] + 1) / width if len(inked) else 0.5)
        counts.append(int((np.diff(inked) > 1).sum()) + bool(len(inked)))
    return starts, ends, counts


def _is_radical(ink: Flags2D) -> bool:
    """A tick whose foot is a point and whose long arm rises to the right. It may have its bar with it."""
    height = len(ink)
    body = ink[height // 6 :]
    body = body[:, : np.flatnonzero(body.any(axis=0))[-1] + 1]
    if body.shape[1] > 1.2 * height or body.shape[1] < 6:
        return False
    starts, ends, counts = _strokes(body)
    has_hook = max(counts[3:6]) > 1 and min(starts[2:6]) < 0.35
    return has_hook and counts[0] == 1 and starts[0] > 0.6 and starts[6] > 0.15 and ends[6] < 0.8


def _tall(ink: Flags2D) -> str:
    if ink.mean() > 0.85:
        return "|"
    starts, ends, counts = _strokes(ink)
    if min(counts) == 2 and max(starts) < 0.1:
        return "‖"
    if max(counts[2:5]) > 1:
        return ""
    top, high, upper, middle, lower, low, foot = ((start + end) / 2 for start, end in zip(starts, ends, strict=True))
    has_top, has_foot = (bool(edge.mean(axis=1).max() > 0.9) for edge in (ink[:2], ink[-2:]))
    opens = middle < 0.5
    if max(upper, middle, lower) - min(upper, middle, lower) < 0.06 and abs(high - low) < 0.1 and (has_top or has_foot):
        return ("[]" if has_top and has_foot else "⌈⌉" if has_top else "⌊⌋")[not opens]
    if top - foot > 0.4:
        return "/" if upper - lower > 0.35 else "∫"
    if abs(top - foot) > 0.25 or abs(middle - 0.5) < 0.12:
        return ""
    # How far the stroke has come, half way from its end to its middle.
    bend = (upper + lower - top - foot) / 2 / (middle - (top + foot) / 2 or 1)
    if bend > 0.72:
        return "()"[not opens]
    return ("{}" if abs(high - upper) < 0.13 else "⟨⟩")[not opens]


def _wide(ink: Flags2D) -> str:
    starts, ends, _ = _strokes(ink.T)
    width = ink.shape[1]
    reach = min(2 * len(ink), width // 2)
    heads = [bool(end.any(axis=1).mean() > 0.9) for end in (ink[:, :reach], ink[:, -reach:])]
    if ink.mean(axis=1).max() > 0.85 and ends[3] - starts[3] < 0.5 and abs(starts[3] + ends[3] - 1) < 0.25:
        return "↔" if all(heads) else "←" if heads[0] else "→" if heads[1] else ""
    left, _, first, middle, second, _, right = ((start + end) / 2 for start, end in zip(starts, ends, strict=True))
    if second - first > 0.2:
        return "˜"
    if abs(middle - left) < 0.25 or abs(left - right) > 0.25:
        return ""
    is_brace = ink.mean(axis=1).max() > 0.7 and 0.35 < first < 0.65
    return ("⏞⏟" if is_brace else "ˆˇ")[middle > left]


def _operator(ink: Flags2D) -> str:
    starts, ends, counts = _strokes(ink)
    spans = [end - start for start, end in zip(starts, ends, strict=True)]
    if spans[0] > 0.75 and spans[6] > 0.75 and counts[3] == 1 and 0.25 < starts[3] < 0.6 and ends[3] < 0.75:
        return "∑"
    if counts[2:5] == [2, 2, 2] and abs(spans[2] - spans[4]) < 0.15:
        if min(spans[0], spans[6]) > 0.85:
            return "∏" if counts[0] == 1 else "∐"
        if abs(spans[0] - spans[6]) > 0.3:
            return "⋃" if spans[0] > spans[6] else "⋂"
    is_integral = counts[2:5] == [1, 1, 1] and starts[0] > 0.5 and ends[6] < 0.5 and len(ink) > 1.4 * ink.shape[1]
    return "∫" if is_integral else ""
