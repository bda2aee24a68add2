"""A list's label has no word to be checked by, but it has a place between two others."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.read.line import OcrLine

LABEL = re.compile(r"\([a-z]\) ")
# Only a misreading is mended. Any other letter out of its turn is marked, since the author may have erred.
MISREAD = frozenset(["ad", "ce", "ec", "hb", "bh", "oc", "oe", "qg", "tf", "lj", "ij"])


def with_labels_in_order(lines: Sequence[OcrLine]) -> list[OcrLine]:
    rows = [row for row, line in enumerate(lines) if LABEL.match(line.text) and len(line.words[0]) == 3]
    ordered = list(lines)
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        before, own, after = (ordered[each].text[1] for each in (above, row, below))
        due = chr(ord(before) + 1)
        if ord(after) - ord(before) == 2 and own != due:
            (opening, letter, closing), *rest = lines[row].words
            label = [opening, guessed(letter, due if own + due in MISREAD else own), closing]
            ordered[row] = replace(lines[row], words=[label, *rest])
    return ordered
