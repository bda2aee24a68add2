"""A line that has been read, with each character on its ink."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median, median_low

import cv2
import numpy as np

from clearcopy.language.characters import is_full_width
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character, words_of
from clearcopy.ocr.engines.choice import built_in_reading
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.read.alignment import Letter, align, columns_of

# Heights in ems, averaged over common typefaces.
CAPITAL, ASCENDER, SMALL_LETTER, IDEOGRAPH = 0.69, 0.73, 0.49, 0.9
TALLEST = 1.3  # the most by which a typeface's tall letters make it seem larger than its small ones do
WHOLE_LINE = 0.94  # from the highest ink to the lowest, in a script whose letters aren't measured
TALL = frozenset("ABDEFHKLMNPRTUVWXYZCGSБВГЕЖЗИКЛМНПРСТХЧШЭЮЯΑΒΓΔΕΖΗΘΚΛΜΝΞΠΡΣΤΦΧΩ2468")
ASCENDING = frozenset("bdhkбδθλ")
SMALL = frozenset("acemnorsuvwxzавгежзиклмнопстхчшыьэюяαεικνοπστυω")
ON_BASELINE = TALL - set("4") | ASCENDING | SMALL | set("01il")
# Pixels for each character, on a line of the third figure's height. The recogniser drops letters that stand too close.
CRAMPED, ROOMY, PITCH_HEIGHT = 14, 18, 48
HOPELESS = 0.5  # the quality of another script, or of a line upside down


@dataclass(frozen=True)
class OcrLine:
    strip: Strip
    words: list[list[Letter]]  # from left to right. In a shaped script, one "letter" holds a whole word
    quality: float  # from 0 to 1
    unread: Sequence[Box] = ()  # ink that no character accounts for
    stacked: bool = False  # upright characters, one below the other

    @cached_property
    def letters(self) -> list[Letter]:
        return [letter for word in self.words for letter in word]

    @cached_property
    def text(self) -> str:
        return " ".join("".join(letter.text for letter in word) for word in self.words)

    @cached_property
    def baseline(self) -> float:
        """In the strip's pixels from its top."""
        # A speck or a touching descender can only lower a letter's foot, hence the higher of the two middle ones.
        if standing := [letter.box.y1 for letter in self.letters if letter.text in ON_BASELINE and letter.box.height]:
            return median_low(standing) - 1  # round letters overshoot, and so does blurred ink
        if squares := self._ideographs():
            return median(letter.box.y1 for letter in squares) - 0.08 * self.em
        blots = self.strip.blots
        large = blots[blots[:, 3] - blots[:, 1] > len(self.strip.picture) / 4]
        return float(np.percentile(large[:, 3], 35)) if len(large) else 0.75 * len(self.strip.picture)

    @cached_property
    def em(self) -> float:
        """The size of the type, in the strip's pixels."""
        if len(squares := self._ideographs()) > len(self.letters) / 3:
            return float(np.percentile([letter.box.height for letter in squares], 80)) / IDEOGRAPH
        tall = self._heights(TALL, CAPITAL) + self._heights(ASCENDING, ASCENDER)
        if measured := tall if len(tall) > 1 else tall or self._heights(SMALL, SMALL_LETTER):
            small = sorted(self._heights(SMALL, SMALL_LETTER))
            # The grain of the paper adds to most letters' boxes, but not to all.
            return min(median(measured), TALLEST * small[len(small) // 4] if len(small) > 12 else math.inf)
        digits = self._heights(frozenset("013579IO"), CAPITAL)
        return median(digits) if digits else len(self.strip.picture) / 1.28 / WHOLE_LINE

    @cached_property
    def is_measured(self) -> bool:
        """Whether `em` comes from letters of known height."""
        known = TALL | ASCENDING | SMALL
        count = sum(letter.text in known or letter.text.isdigit() for letter in self.letters) + len(self._ideographs())
        return count > 0 and all(len(letter.text) == 1 for letter in self.letters)

    def with_words(self, words: list[list[Letter]]) -> "OcrLine":
        """Most steps change nothing in most lines, which then needn't be measured again."""
        return self if words == self.words else replace(self, words=words)

    def stroke(self, word: Sequence[Letter]) -> float:
        """The width of a word's strokes, in the strip's pixels: twice its ink over the length of its outline."""
        ink = 255 - self.strip.picture[:, max(int(word[0].box.x0) - 2, 0) : int(word[-1].box.x1) + 2]
        if min(ink.shape) < 2:
            return 0.1
        outline = cv2.norm(ink[:, 1:], ink[:, :-1], cv2.NORM_L1) + cv2.norm(ink[1:], ink[:-1], cv2.NORM_L1)
        return max(2 * cv2.norm(ink, cv2.NORM_L1) / (outline or 1), 0.1)

    def _heights(self, kind: frozenset[str], share: float) -> list[float]:
        return [letter.box.height / share for letter in self.letters if letter.text in kind and letter.box.height]

    def _ideographs(self) -> list[Letter]:
        return [each for each in self.letters if each.text.isalpha() and is_full_width(each.text) and each.box.height]


def read_built_in(strip: Strip) -> OcrLine:
    """The strip as PP-OCR reads it. Narrow type is read again, drawn out wider."""
    return widened_if_cramped(aligned(strip, built_in_reading(strip.picture)))


def widened_if_cramped(line: OcrLine) -> OcrLine:
    height, width = line.strip.picture.shape
    pitch = width * PITCH_HEIGHT / height / (len(line.text) or 1)
    if pitch >= CRAMPED or line.quality < HOPELESS:
        return line
    wider = aligned(line.strip, built_in_reading(line.strip.picture, ROOMY / pitch))
    return max(line, wider, key=lambda each: each.quality)


def aligned(strip: Strip, characters: Sequence[Character]) -> OcrLine:
    alignment = align(characters, columns_of(strip), len(strip.picture))
    words = regrouped(alignment.letters, [len(word) for word in words_of(characters)])
    return OcrLine(strip, words, alignment.quality, alignment.unread)


def regrouped(letters: Sequence[Letter], lengths: Sequence[int]) -> list[list[Letter]]:
    ends = np.cumsum(lengths)
    return [list(letters[end - length : end]) for length, end in zip(lengths, ends, strict=True)]
