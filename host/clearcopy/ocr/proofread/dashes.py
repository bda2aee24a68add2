"""Hyphen, en dash or em dash, by the length of the ink."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from clearcopy.ocr.proofread.spacing import cell_width, is_monospaced
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

DASHES = frozenset("-–—")
# Lengths of ink, in ems. Without a hyphen on the page to compare with, only the clear cases are decided.
LONGEST_HYPHEN, SHORTEST_EN_DASH, LONGEST_EN_DASH, SHORTEST_EM_DASH = 0.34, 0.44, 0.64, 0.72
# Against the page's own hyphen: up to the first ratio it is one, and from the second it is a dash.
SAME_LENGTH, LONGER = 1.15, 1.3
FAINTEST = 215  # grey level; a hairline dash is much lighter than the letters
MEASURED, UNSETTLED = 0.95, 0.7  # the chance that a clear case is right, and that any other is


def with_dashes_measured(lines: Sequence[OcrLine]) -> list[OcrLine]:
    lengths = [{i: _length(line, i) for i, each in enumerate(line.letters) if each.text in DASHES} for line in lines]
    is_typed = any(lengths) and _is_typed(lines)
    monospaced = [bool(found) and (is_typed or is_monospaced(line)) for line, found in zip(lines, lengths, strict=True)]
    hyphens: dict[bool, list[float]] = {False: [], True: []}
    for line, found, kind in zip(lines, lengths, monospaced, strict=True):
        hyphens[kind] += [length for index, length in found.items() if length and _joins_letters(line, index)]
    measured = []
    for line, found, kind in zip(lines, lengths, monospaced, strict=True):
        hyphen = float(np.percentile(hyphens[kind], 40)) if hyphens[kind] else 0
        dashes = {id(line.letters[i]): _dash(line, i, length, hyphen, kind) for i, length in found.items() if length}
        measured.append(line.with_words([[dashes.get(id(each), each) for each in word] for word in line.words]))
    return measured


def _is_typed(lines: Sequence[OcrLine]) -> bool:
    """A line of capitals or digits may be even by chance, but not most lines of a page."""
    worded = [line for line in lines if sum(map(str.isalpha, line.text)) > 8]
    return len(worded) > 3 and 2 * sum(bool(cell_width(line)) for line in worded) > len(worded)


def _length(line: OcrLine, index: int) -> float:
    """In ems, from the grey itself; 0 if it can't be told."""
    letters = line.letters
    if not line.is_measured or letters[index].box.height > max(letters[index].box.width, 0.2 * line.em):
        return 0
    start = int(letters[index - 1].box.x1) if index else 0
    end = int(letters[index + 1].box.x0) if index + 1 < len(letters) else None
    top, bottom = (max(int(line.baseline - share * line.em), 0) for share in (0.5, 0.12))
    shades = line.strip.picture[top:bottom, start:end].min(axis=0, initial=255)
    inked = shades < min(FAINTEST, (255 + int(shades.min(initial=255))) / 2)
    return max((len(list(run)) for is_ink, run in groupby(inked) if is_ink), default=0) / line.em


def _neighbours(line: OcrLine, index: int) -> tuple[str, str]:
    """The characters either side, or a space."""
    at = [position for position, character in enumerate(line.text) if character != " "][index]
    padded = f" {line.text} "
    return padded[at], padded[at + 2]


def _joins_letters(line: OcrLine, index: int) -> bool:
    before, after = _neighbours(line, index)
    return line.letters[index].text == "-" and before.isalnum() and (before.isalpha() or after.isalpha())


def _dash(line: OcrLine, index: int, length: float, hyphen: float, is_typed: bool) -> Letter:
    letter = line.letters[index]
    before, after = _neighbours(line, index)
    if not before.isalnum() and after.isdigit():
        return letter  # a minus sign, which a spreadsheet understands as a hyphen
    if is_typed and letter.text == "-" and before.isdigit():
        return letter  # in a date or a telephone number: tills and typewriters have no other dash
    if length > SHORTEST_EM_DASH:
        return letter.reading("—", MEASURED)
    if length < (max(SAME_LENGTH * hyphen, LONGEST_HYPHEN) if hyphen else LONGEST_HYPHEN):
        return letter.reading("-", MEASURED)
    is_long = length > LONGER * hyphen if hyphen else length > SHORTEST_EN_DASH and not is_typed
    # Codes are often set in a monospaced face with long hyphens, in the middle of other text.
    is_in_code = _joins_letters(line, index) and not letter.character.rivals
    if is_long and length < LONGEST_EN_DASH and not is_in_code and not (is_typed and letter.text == "—"):
        return letter.reading("–", MEASURED)
    is_unsettled = before == after == " " or (before.isdigit() and after.isdigit() and not hyphen)
    return letter.reading(letter.text, min(letter.character.confidence, UNSETTLED)) if is_unsettled else letter
