"""PP-OCR's recogniser: one line of Latin, Chinese or Japanese, with no need to know the language."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines import ppocr_networks
from clearcopy.ocr.engines.character import Character, mean_confidence, words_of
from clearcopy.ocr.engines.decoding import decoded, widened
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.fingerprint import fingerprint
from clearcopy.runtime.cores import on_all_cores
from clearcopy.runtime.progress import checkpoint

HEIGHT = 48  # pixels, fixed by the network
STEP = 8  # pixels of its input for each reading that it gives
# The output takes 9 kB for each pixel of width, so longer lines are read in pieces.
LONGEST_PIECE = 1600  # pixels


class PpOcr:
    def read(self, pictures: Sequence[Grey], zoom: float = 1) -> list[tuple[OcrWord, ...]]:
        """The height is fixed, so `zoom` only widens a line. The time taken goes with the width."""
        if len(pictures) > 1:
            ppocr_networks.alphabet()  # loads the network, which each thread would do otherwise
        return list(on_all_cores(lambda picture: _read(picture, float(zoom)), pictures))


@cached(LRUCache(maxsize=600), key=fingerprint, lock=Lock())  # a few dense pages
def _read(picture: Grey, stretch: float) -> tuple[OcrWord, ...]:
    scaled = _scaled(picture, stretch)
    line: list[Character] = []
    for start, end, after_gap in _pieces(scaled):
        if after_gap:
            line.append(Character(" ", start, start, 1.0))
        found = decoded(ppocr_networks.recognise(scaled[:, start:end]), ppocr_networks.alphabet(), STEP)
        line += [character.shifted(start) for character in found]
    scale = picture.shape[1] / scaled.shape[1]
    words = words_of(character.scaled(scale) for character in widened(line, STEP, HEIGHT / 2))
    return tuple(OcrWord(tuple(word), word[0].x0, word[-1].x1, mean_confidence(word)) for word in words)


@cached(LRUCache(maxsize=600), key=fingerprint)
def chances(picture: Grey, spellings: Sequence[str], stretch: float) -> list[float]:
    """How likely a picture of one word is to show each spelling, summed over every way to lay it on the steps."""
    checkpoint()
    probabilities, classes = ppocr_networks.recognise(_scaled(picture, stretch)[:, :LONGEST_PIECE]), _classes()
    nothing = probabilities[:, 0] + probabilities[:, classes[" "]]
    found = []
    for spelling in spellings:
        # The states are the letters, with "nothing new" before, between and after them.
        emitted = np.repeat(nothing[:, np.newaxis].astype(float), 2 * len(spelling) + 1, axis=1)
        emitted[:, 1::2] = probabilities[:, [classes.get(letter, 0) for letter in spelling]]
        may_skip = np.zeros(emitted.shape[1])
        may_skip[3::2] = [left != right for left, right in pairwise(spelling)]
        reached = np.zeros(emitted.shape[1] + 2)
        reached[2] = 1
        for step in emitted:
            reached[2:] = (reached[2:] + reached[1:-1] + may_skip * reached[:-2]) * step
        found.append(float(reached[-2:].sum()))
    return found


@cache
def _classes() -> dict[str, int]:
    return {text: index for index, text in enumerate(ppocr_networks.alphabet())}


def _scaled(picture: Grey, stretch: float) -> Grey:
    height, width = picture.shape
    steps = max(round(width * stretch * HEIGHT / height / STEP), 2)
    return np.asarray(Image.fromarray(picture).resize((steps * STEP, HEIGHT), Image.Resampling.BICUBIC))


def _pieces(scaled: Grey) -> list[tuple[int, int, bool]]:
    """Start and end of each piece, cut where there is least ink, and whether that was between words."""
    width = scaled.shape[1]
    ink = np.abs(scaled - np.median(scaled)).max(axis=0)
    ink_nearby = np.convolve(ink, np.hanning(2 * STEP), "same")
    pieces, start, after_gap = [], 0, False
    while width - start > LONGEST_PIECE:
        latest = min(start + LONGEST_PIECE, width - LONGEST_PIECE // 4)
        earliest = latest - LONGEST_PIECE // 4
        end = earliest + int(ink_nearby[earliest:latest].argmin())
        pieces.append((start, end, after_gap))
        start, after_gap = end, bool(ink[end - STEP // 3 : end + STEP // 3 + 1].max() < ink.max() / 6)
    return [*pieces, (start, width, after_gap)]
