"""The skimmer's reading of a line."""

from collections.abc import Sequence

import numpy as np

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, words_of
from clearcopy.ocr.engines.decoding import decoded, widened
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.engines.skimmer.network import ALPHABET, ANY_OTHER, HEIGHT, STEP, Values, input_of, probabilities
from clearcopy.runtime.cores import on_all_cores

CLASSES = {text: index for index, text in enumerate(ALPHABET)}
SPACE = CLASSES[" "]
# What is told apart later: letters by a word list, and these signs by the page's custom or by their length.
KINDS = ([text for text in ALPHABET if text.isalpha() or text == ANY_OTHER], [*"'‘’"], [*'"“”'], [*"-–—"])
KIND_OF = {text: number for number, kind in enumerate(KINDS) for text in kind}
MEMBERS = np.array([[text in kind for kind in KINDS] for text in ALPHABET], np.float32)


class Skimmer:
    def read(self, pictures: Sequence[Grey], zoom: float = 1) -> list[tuple[OcrWord, ...]]:
        """A word's confidence is the chance that it has those signs and so many letters, whichever they are."""
        return list(on_all_cores(lambda picture: _read(picture, zoom), pictures))


def _read(picture: Grey, zoom: float) -> tuple[OcrWord, ...]:
    odds = probabilities(input_of(picture, zoom))
    line = decoded(odds, ALPHABET, 1)
    if not line:
        return ()
    sureness, scale = _sureness(odds, line), picture.shape[1] / len(odds)
    words = words_of(widened(line, 1, HEIGHT / STEP / 2))
    starts = [0, *(int(word[-1].centre) + 1 for word in words[:-1])]
    ends = [*(int(word[0].x0) for word in words[1:]), len(odds)]
    return tuple(
        OcrWord(tuple(word), word[0].x0, word[-1].x1, float(sureness[start:end].min(initial=1))).scaled(scale)
        for word, start, end in zip(words, starts, ends, strict=False)
    )


def _sureness(odds: Values, line: Sequence[Character]) -> Values:
    """For each step, the chance that it shows nothing else than was read near it. Spaces are measured later."""
    classes, steps = np.array([CLASSES[each.text] for each in line]), np.arange(len(odds))
    starts, ends = np.array([(each.x0, each.x1) for each in line], int).T
    following = np.searchsorted(starts, steps).clip(0, len(line) - 1)
    before, after = classes[(following - 1).clip(0)], classes[following]
    beside = odds[steps, after] * (after > SPACE) + odds[steps, before] * (before > SPACE) * (before != after)
    sureness, of_kind = odds[:, 0] + odds[:, SPACE] + beside, odds @ MEMBERS
    # A character's chance may be spread over the steps beside its own.
    for each, index, start, end in zip(line, classes.tolist(), starts.tolist(), ends.tolist(), strict=True):
        spread = sum(odds[max(start - 1, 0) : end + 1, index].tolist())
        sureness[start:end] = (
            max(spread, *of_kind[start:end, KIND_OF[each.text]].tolist()) if each.text in KIND_OF else spread
        )
    return np.asarray(sureness)
