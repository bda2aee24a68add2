"""Chinese and Japanese that run down the page.

PP-OCR reads a column when it is laid on its side, just as it reads a line of a turned page. Only the second is still
readable when every character is turned back by itself.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz.fuzz import ratio

from clearcopy.language.characters import is_full_width
from clearcopy.ocr.engines.character import text_of
from clearcopy.ocr.engines.choice import built_in_reading
from clearcopy.ocr.find.rotated_box import wrapped
from clearcopy.ocr.read.line import OcrLine

SAMPLE = 8  # characters
AGREES = 70  # per cent


def with_columns_marked(lines: Sequence[OcrLine]) -> list[OcrLine]:
    candidates = [line for line in lines if _could_be_column(line)]
    if not candidates or not _is_column(max(candidates, key=lambda line: len(line.letters))):
        return list(lines)
    return [replace(line, stacked=True) if _could_be_column(line) else line for line in lines]


def _could_be_column(line: OcrLine) -> bool:
    runs_down = abs(wrapped(line.strip.region.angle - 90)) < 20
    return runs_down and 2 * sum(is_full_width(letter.text) for letter in line.letters) > len(line.letters)


def _is_column(line: OcrLine) -> bool:
    letters = [letter for letter in line.letters if letter.text.isalpha() and letter.box.area][:SAMPLE]
    if not letters:
        return False
    side = len(line.strip.picture)
    cells = []
    for letter in letters:
        ink = line.strip.picture[:, int(letter.box.x0) : int(letter.box.x1)][:, :side]
        before = (side - ink.shape[1]) // 2
        cells.append(np.rot90(np.pad(ink, ((0, 0), (before, side - ink.shape[1] - before)), constant_values=255), -1))
    return ratio(text_of(built_in_reading(np.hstack(cells))), "".join(letter.text for letter in letters)) > AGREES
