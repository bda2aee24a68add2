"""A list's label has no word to be checked by, but it has a place between two others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from clearcopy.ocr.proofread.spelling.respelling import guessed
from clearcopy.ocr.read.line import OcrLine

LABEL = re.compile(r"\([a-z]\) ")
# Only a misreading is mended. Any other letter out of its turn is marked, since the author may have erred.
MISREAD = frozenset(["ad", "ce", "ec", "hb", "bh", "oc", "oe", "qg", "tf", "lj", "ij"])
MOST_IN_A_ROW = 2


def with_labels_in_order(lines: Sequence[OcrLine]) -> list[OcrLine]:
    rows = [row for row, line in enumerate(lines) if LABEL.match(line.text) and len(line.words[0]) == 3]
    labels, ordered = [lines[row].text[1] for row in rows], list(lines)
    for above, below in _gaps(labels):
        for index in range(above + 1, below):
            own, due = labels[index], chr(ord(labels[above]) + index - above)
            (opening, letter, closing), *rest = lines[rows[index]].words
            label = [opening, guessed(letter, due if own + due in MISREAD else own), closing]
            ordered[rows[index]] = replace(lines[rows[index]], words=[label, *rest])
    return ordered


def _gaps(labels: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Two labels that are as far apart as in the alphabet, with only labels out of their turn between them."""
    offsets, above = [ord(label) - index for index, label in enumerate(labels)], 0
    while above < len(labels):
        ahead = offsets[above + 1 : above + 2 + MOST_IN_A_ROW]
        below = above + 1 + (ahead.index(offsets[above]) if offsets[above] in ahead else 0)
        yield above, below
        above = below
