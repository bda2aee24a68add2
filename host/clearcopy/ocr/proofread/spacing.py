"""Spaces, from the white between letters. The recogniser drops some, and adds others round narrow signs."""

import math
from itertools import pairwise
from statistics import fmean, median, pstdev

from clearcopy.language.characters import is_full_width
from clearcopy.language.scripts import script_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# White between two letters, in ems.
NEVER_A_SPACE = 0.1
LEAST_SPACE = 0.24
ALWAYS_A_SPACE = 0.62  # more than a narrow letter leaves in a monospaced face
LETTERSPACED = 2.2  # times the white within its words: a space that was not read, in a line of wide type
SPACE_AMONG_IDEOGRAPHS = 1.0  # their punctuation fills only a corner of its square
SPACE_IN_HANGUL = 0.33
# A narrow digit has this much white of its own on each side, in ems.
BESIDE_ONE = 0.1
OVERHANG = 0.06  # ems by which an f or a j reaches into a space
# A line is monospaced if this share of so many characters stand at one pitch.
EVEN, FEWEST_CELLS = 0.85, 6
NEXT_CELL, EMPTY_CELL = 1.12, 1.75  # pitches from one character to the next
# Unread ink that is at least so tall, and at most so wide, has broken off a letter and leaves no space. In ems.
FRAGMENT_HEIGHT, FRAGMENT_WIDTH = 0.3, 0.8
UNSPACED_SCRIPTS = ("Thai", "Khmer", "Myanmar")


def with_spaces_measured(line: OcrLine) -> OcrLine:
    if not line.words:
        return line
    word_gaps = [white_between(left[-1], right[0], line.em) for left, right in pairwise(line.words)]
    usual = median(word_gaps) if len(word_gaps) > 1 else ALWAYS_A_SPACE
    inner = [white_between(left, right, line.em) for word in line.words for left, right in pairwise(word)]
    least = min(max(LEAST_SPACE, 0.8 * usual), ALWAYS_A_SPACE)
    if len(inner) > 3:
        least = max(least, LETTERSPACED * median(inner))
    firsts, em = {id(word[0]) for word in line.words}, line.em
    fragments = [box for box in line.unread if box.height > FRAGMENT_HEIGHT * em and box.width < FRAGMENT_WIDTH * em]
    words, cell = [[line.letters[0]]], cell_width(line)
    for left, right in pairwise(line.letters):
        # A decimal point has much white round it in a monospaced face.
        in_number = left.text == "." and right.text.isdigit() and len(words[-1]) > 1 and words[-1][-2].text.isdigit()
        needed = max(least, ALWAYS_A_SPACE) if in_number else least
        white, was_read = white_between(left, right, em), id(right) in firsts
        cells = (right.box.centre.x - left.box.centre.x) / cell if cell else math.nan
        are_letters = left.text.isalnum() and right.text.isalnum()
        if cells < NEXT_CELL and are_letters:
            white, was_read = 0, False
        elif not was_read and any(left.box.x1 <= box.centre.x <= right.box.x0 for box in fragments):
            white = 0
        elif cells > EMPTY_CELL and white > LEAST_SPACE:
            needed, was_read = LEAST_SPACE, was_read or are_letters
        if _is_space(left, right, white, needed, was_read):
            words.append([])
        words[-1].append(right)
    return line.with_words(words)


def cell_width(line: OcrLine) -> float:
    """Of a monospaced line, or else 0."""
    pairs = [pair for word in line.words for pair in pairwise(word)]
    pitches = [right.box.centre.x - left.box.centre.x for left, right in pairs]
    if len(pitches) < FEWEST_CELLS or (usual := median(pitches)) <= 0 or _has_narrow_spaces(line, usual):
        return 0
    return usual if sum(abs(pitch / usual - 1) < 0.2 for pitch in pitches) >= EVEN * len(pitches) else 0


def is_monospaced(line: OcrLine) -> bool:
    """By its small letters, since capitals and digits are of like width in any face."""
    pairs = [pair for word in line.words for pair in pairwise(word) if not is_full_width(pair[0].text)]
    pitches = [right.box.centre.x - left.box.centre.x for left, right in pairs if (left.text + right.text).isalpha()]
    is_even = len(pitches) >= FEWEST_CELLS and pstdev(pitches) < 0.1 * fmean(pitches)
    return is_even and not line.text.isupper() and not _has_narrow_spaces(line, fmean(pitches))


def _has_narrow_spaces(line: OcrLine, pitch: float) -> bool:
    """Letters of like width may stand together in any face, but only a monospaced one gives a space a whole cell."""
    spaces = [(right[0].box.centre.x - left[-1].box.centre.x) / pitch for left, right in pairwise(line.words)]
    return 2 * sum(NEXT_CELL < cells < EMPTY_CELL for cells in spaces) > len(spaces)


def white_between(left: Letter, right: Letter, em: float) -> float:
    ones = (left.text + right.text).count("1") if left.apart and right.apart and not left.text.islower() else 0
    overhangs = (left.text == "f") + (right.text in "fjJ")
    return (right.box.x0 - left.box.x1) / em - BESIDE_ONE * ones + OVERHANG * overhangs


def _is_space(left: Letter, right: Letter, white: float, least: float, was_read: bool) -> bool:
    pair = left.text[-1] + right.text[0]
    scripts = set(map(script_of, pair))
    if scripts == {"Hangul"}:
        return white > SPACE_IN_HANGUL
    if any(map(is_full_width, pair)) and "Hangul" not in scripts:
        return white > (ALWAYS_A_SPACE if was_read else SPACE_AMONG_IDEOGRAPHS)
    if scripts & set(UNSPACED_SCRIPTS):
        return white > LEAST_SPACE
    if was_read and not (left.apart and right.apart):
        return True
    if was_read:
        # Slanted and overhanging letters reach across a real space.
        return white > NEVER_A_SPACE or not (pair[0].isdigit() or pair[1].isdigit() or pair[1] in ".,")
    return left.apart and right.apart and white > least and pair[1] not in ".,"
