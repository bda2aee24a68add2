"""Reads a page of prose so that the recogniser sees only the words that the typecase doesn't know."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, line_of, words_of
from clearcopy.ocr.engines.choice import built_in_readings
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.read.alignment import columns_of
from clearcopy.ocr.read.letter_shapes import shapes_on
from clearcopy.ocr.read.line import OcrLine, aligned, read_built_in, widened_if_cramped
from clearcopy.ocr.read.typecase import Typecase

# Lines that are read together, and learnt from afterwards. It is the same on any number of cores, and so is the text.
TOGETHER = 4
# Out of their line, words are read a little less well. That must save this share of the line's width.
LEAST_SAVED = 0.25
UNSURE = 0.85  # a confidence
SPECK = 0.15  # strip heights
WHITE = 0.2  # strip heights, at the most, that are left on each side of a run of new words

NewStretch = tuple[int, int]


def read_prose(strips: Sequence[Strip], typecase: Typecase) -> list[OcrLine]:
    lines: list[OcrLine] = []
    for start in range(0, len(strips), TOGETHER):
        batch = strips[start : start + TOGETHER]
        shapes = list(map(shapes_on, batch))
        known = [_if_worth_it(typecase.words_among(seen), strip) for seen, strip in zip(shapes, batch, strict=True)]
        spans = [_new_spans(strip, words) for strip, words in zip(batch, known, strict=True)]
        readings = iter(
            built_in_readings([_packed(strip, own) for strip, own in zip(batch, spans, strict=True) if own])
        )
        for strip, seen, words, own in zip(batch, shapes, known, spans, strict=True):
            new = _unpacked(next(readings), own) if own else []
            line = aligned(strip, line_of(sorted(words + new, key=lambda word: word[0].centre)))
            if words and _has_unsure_signs(line):
                line, words = read_built_in(strip), []
            elif not words:
                line = widened_if_cramped(line)
            typecase.learn(seen, [word for word in line.words if [letter.character for letter in word] not in words])
            lines.append(line)
    return lines


def _if_worth_it(known: list[list[Character]], strip: Strip) -> list[list[Character]]:
    return known if sum(word[-1].x1 - word[0].x0 for word in known) > LEAST_SAVED * strip.picture.shape[1] else []


def _has_unsure_signs(line: OcrLine) -> bool:
    """A word list can mend a letter afterwards, but digits and punctuation have only their place in the line."""
    is_skipped = any(max(box.width, box.height) > SPECK * len(line.strip.picture) for box in line.unread)
    return is_skipped or any(not each.text.isalpha() and _chance(each.character) < UNSURE for each in line.letters)


def _chance(sign: Character) -> float:
    """Kinds of quotation mark and of dash are told apart later."""
    return sign.confidence + sum(odds for rival, odds in sign.rivals if not rival.isalnum() and rival not in " .,")


def _new_spans(strip: Strip, known: Sequence[Sequence[Character]]) -> list[NewStretch]:
    """The stretches of the strip that hold any other ink."""
    height, width = strip.picture.shape
    if not known:
        return [(0, width)]
    columns, spans = columns_of(strip), []
    edges = [-width, *(x for word in known for x in (word[0].x0, word[-1].x1)), 2 * width]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        if ink := [column for column in columns if left < column.centre.x < right]:
            start, end = (
                max(ink[0].x0 - WHITE * height, left + 2, 0),
                min(ink[-1].x1 + WHITE * height, right - 2, width),
            )
            spans.append((int(start), int(end)))
    return spans


def _packed(strip: Strip, spans: Sequence[NewStretch]) -> Grey:
    return np.hstack([strip.picture[:, start:end] for start, end in spans])


def _unpacked(read: Sequence[Character], spans: Sequence[NewStretch]) -> list[list[Character]]:
    """The words, each back in its place on the strip."""
    edges = np.cumsum([0, *(end - start for start, end in spans)]).tolist()
    return [
        word
        for (start, _), (first, last) in zip(spans, pairwise(edges), strict=True)
        for word in words_of(each.shifted(start - first) for each in read if first <= each.centre < last)
    ]
