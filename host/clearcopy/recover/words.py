"""Groups marks into words as they are painted. Recovery needs only neighbours; real words are layout's job."""

import cmath
import math
from collections.abc import Sequence

from clearcopy.model.glyphs import Glyph
from clearcopy.pdf.drawing import Mark

# Ems. A wider gap is a space, even in a tight line; a deeper overlap is a jump to another place.
WIDEST_GAP, DEEPEST_OVERLAP = 0.14, 0.9
# Ems by which the baseline may move within a word, as for an accent.
BASELINE_SHIFT = 0.3


def words_of(marks: Sequence[Mark], blank: Sequence[bool]) -> list[list[int]]:
    """Indices into `marks`, from left to right."""
    words: list[list[int]] = [[]]
    for index, mark in enumerate(marks):
        word = words[-1]
        if blank[index]:
            if mark.glyph.advance > WIDEST_GAP * mark.glyph.style.size:
                words.append([])
        elif not word or touches(marks[word[-1]].glyph, mark.glyph):
            word.append(index)
        elif touches(mark.glyph, marks[word[0]].glyph):
            word.insert(0, index)
        else:
            words.append([index])
    return [word for word in words if word]


def offset(first: Glyph, second: Glyph) -> complex:
    """From one origin to another, along the baseline and down from it."""
    step = complex(*second.origin) - complex(*first.origin)
    return step * cmath.rect(1, -math.radians(first.angle)) if first.angle else step


def touches(left: Glyph, right: Glyph) -> bool:
    step, size = offset(left, right), max(left.style.size, right.style.size)
    gap = step.real - left.advance
    backwards = step.real < -0.05 * size and right.advance > 0.1 * size and left.advance > 0.1 * size
    return (
        -DEEPEST_OVERLAP * size < gap < WIDEST_GAP * size and abs(step.imag) < BASELINE_SHIFT * size and not backwards
    )
