"""Judges what OCR read in a region. It is the last rung, so only its doubts and its words can speak."""

from collections.abc import Sequence

from clearcopy.language.plausibility import wording_of
from clearcopy.model.glyphs import Glyph, Source, doubtful_share
from clearcopy.model.inspection import Trial
from clearcopy.recover.overlap import split_words

# Far more lenient than for a font: a receipt or a parts list is rightly read, and has few ordinary words.
MOST_DOUBT, WORDY, COMMON = 0.5, 0.25, 0.35
# Strings that it takes to say that a region makes no words.
FEWEST_STRINGS = 12


def try_reading(page: int, read: Sequence[Glyph]) -> Trial:
    doubtful = doubtful_share(read)
    wording = wording_of("".join(glyph.text for glyph in word) for word in split_words(read))
    is_long = wording.words + wording.others >= FEWEST_STRINGS
    if doubtful > MOST_DOUBT:
        passed, reason = False, "Most of its characters are doubtful."
    elif is_long and (wording.word_share < WORDY or wording.common_share < COMMON):
        passed, reason = False, "It makes no words."
    else:
        passed, reason = True, "Most of it is sure, and nothing speaks against its words."
    return Trial(page, Source.OCR, passed, reason, doubtful, wording.word_share)
