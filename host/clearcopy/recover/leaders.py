"""Dot leaders that a font keeps under another character, as those of tax software do under the tilde."""

from collections.abc import Iterable

import numpy as np

from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import EM_PIXELS, Ink
from clearcopy.recover.specimens import Meaning, Specimen

# Ems above and below the baseline within which full stops lie.
HIGHEST, LOWEST = 0.16, 0.05
FEWEST_DOTS = 3


def mend_leaders(specimens: Iterable[Specimen]) -> None:
    for specimen in specimens:
        text, source, _ = specimen.meaning
        is_other = source is Source.LAYER and len(text) == 1 and text.isascii() and text not in "._"
        if is_other and specimen.ink and _is_a_row_of_dots(specimen.ink):
            specimen.meaning = Meaning("…", Source.DECIPHERED)


def _is_a_row_of_dots(ink: Ink) -> bool:
    if ink.top > HIGHEST * EM_PIXELS or len(ink.pixels) - ink.top > LOWEST * EM_PIXELS:
        return False
    is_inked = ink.pixels.max(axis=0) > 127
    return bool(np.count_nonzero(np.diff(is_inked, prepend=False, append=False)) >= 2 * FEWEST_DOTS)
