"""Reads lines so that the recogniser sees only what the skimmer can't be trusted with."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from clearcopy.model.pixels import Grey
from clearcopy.ocr.engines.character import Character, line_of, words_of
from clearcopy.ocr.engines.choice import built_in_readings, skimmed
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.read.line import OcrLine, aligned, read_built_in, widened_if_cramped
from clearcopy.ocr.read.trust import trusted_in

TRUSTED = 0.99  # the confidence that the letters of a trusted word get
# Out of their line, words are read a little less well. That must save this share of the line's width.
LEAST_SAVED = 0.25
UNSURE = 0.85  # a confidence
NO_SIGNS, QUOTES = re.compile(r"[^\W\d]|\s"), str.maketrans("‘’“”", "''\"\"")
# The recogniser tells a code's l from 1 best with the whole line's type before it.
CODE = re.compile(r"[A-Z]\S*\d|\d\S*[A-Z]")
# In strip heights: the least ink that may be a skipped sign, the least white between words, and the most that is
# left on each side of a run of words.
SPECK, PARTING, WHITE = 0.15, 0.1, 0.2

Reach = tuple[int, int]


class Division(NamedTuple):
    """A line's words that stand as they were skimmed, and the stretches that hold all its other ink."""

    known: list[list[Character]]
    spans: list[Reach]


def read_skimming(strips: Sequence[Strip]) -> list[OcrLine]:
    skims = skimmed([strip.picture for strip in strips])
    divisions = list(map(_divided, strips, skims, trusted_in(skims)))
    wanted = [_packed(strip, each.spans) for strip, each in zip(strips, divisions, strict=True) if each.spans]
    readings, lines = iter(built_in_readings(wanted)), []
    for strip, skim, (known, spans) in zip(strips, skims, divisions, strict=True):
        new = _unpacked(next(readings), spans) if spans else []
        line = aligned(strip, line_of(sorted(known + new, key=lambda word: word[0].centre)))
        if known and _has_unsure_signs(line) and not _share_signs(line, skim):
            line = read_built_in(strip)
        elif not known or line.unread or any(each.character.confidence < UNSURE for each in line.letters):
            line = widened_if_cramped(line)
        lines.append(line)
    return lines


def _divided(strip: Strip, words: Sequence[OcrWord], verdicts: Sequence[bool]) -> Division:
    height, width = strip.picture.shape
    whole = Division([], [(0, width)])
    if sum(word.x1 - word.x0 for word, stands in zip(words, verdicts, strict=True) if stands) < LEAST_SAVED * width:
        return whole
    if any(CODE.search(word.text) for word in words):
        return whole
    white = np.column_stack([np.maximum.accumulate(strip.blots[:-1, 2]), strip.blots[1:, 0]]).tolist()
    white = [(start, end) for start, end in white if end - start > PARTING * height]
    # Words with no white between them can't be cut apart, so they stand or fall together.
    gaps, groups = [(-width, int(strip.blots[0, 0]))], [[0]]
    for index, (left, right) in enumerate(pairwise(words), 1):
        between = [gap for gap in white if left.characters[-1].centre < sum(gap) / 2 < right.characters[0].centre]
        if between:
            gaps.append(max(between, key=lambda gap: gap[1] - gap[0]))
            groups.append([])
        groups[-1].append(index)
    gaps.append((int(strip.blots[:, 2].max()), 2 * width))
    known, spans = [], []
    for stands, run in groupby(range(len(groups)), lambda at: all(verdicts[index] for index in groups[at])):
        places = list(run)
        if stands:
            known += [_trusted(words[index]) for at in places for index in groups[at]]
        else:
            before, after, margin = gaps[places[0]], gaps[places[-1] + 1], int(WHITE * height)
            spans.append((max(before[1] - margin, before[0] + 2, 0), min(after[0] + margin, after[1] - 2, width)))
    return Division(known, spans)


def _trusted(word: OcrWord) -> list[Character]:
    return [Character(each.text, each.x0, each.x1, TRUSTED) for each in word.characters]


def _has_unsure_signs(line: OcrLine) -> bool:
    """A word list can mend a letter afterwards, but digits and punctuation have only their place in the line."""
    is_skipped = any(max(box.width, box.height) > SPECK * len(line.strip.picture) for box in line.unread)
    return is_skipped or any(not each.text.isalpha() and _chance(each.character) < UNSURE for each in line.letters)


def _share_signs(line: OcrLine, skim: Sequence[OcrWord]) -> bool:
    own, skimmed_text = (
        NO_SIGNS.sub("", text).translate(QUOTES) for text in (line.text, "".join(w.text for w in skim))
    )
    return own == skimmed_text


def _chance(sign: Character) -> float:
    """Kinds of quotation mark and of dash are told apart later."""
    return sign.confidence + sum(odds for rival, odds in sign.rivals if not rival.isalnum() and rival not in " .,")


def _packed(strip: Strip, spans: Sequence[Reach]) -> Grey:
    return np.hstack([strip.picture[:, start:end] for start, end in spans])


def _unpacked(read: Sequence[Character], spans: Sequence[Reach]) -> list[list[Character]]:
    """The words, each back in its place on the strip."""
    edges = np.cumsum([0, *(end - start for start, end in spans)]).tolist()
    return [
        word
        for (start, _), (first, last) in zip(spans, pairwise(edges), strict=True)
        for word in words_of(each.shifted(start - first) for each in read if first <= each.centre < last)
    ]
