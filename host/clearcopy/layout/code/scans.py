"""A scanned listing has no font that could call itself monospaced, but its letters' centres stand evenly."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

from clearcopy.layout.lines.chars import Char
from clearcopy.model.glyphs import Source

# The share of a column by which two letters' distance may be off, and the share of the distances that may be further.
OFF_STEP, MOST_UNEVEN = 0.2, 0.25


def is_scanned(char: Char) -> bool:
    return char.glyph.source is Source.OCR


def scanned_column(rows: Sequence[Sequence[Char]]) -> float:
    """Its width, or 0 if the letters stand in none."""
    steps = [right.centre - left.centre for row in rows for left, right in pairwise(row) if not left.blank_right]
    usual = median(steps) if steps else 0.0
    even = [step for step in steps if abs(step - usual) < OFF_STEP * usual]
    return fmean(even) if len(even) > (1 - MOST_UNEVEN) * len(steps) else 0.0
