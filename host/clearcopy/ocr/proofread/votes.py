"""A page has few distinct shapes, so the letters that were read surely vote on those that look like them."""

from collections import defaultdict
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

SURE = 0.97  # the confidence from which a letter votes, and is not voted on
FEWEST_VOTERS, MOST_VOTERS, NEAREST = 2, 40, 2
# A reading's odds go with its nearness to the letters that were surely read so, to this power.
WEIGHT = 6
SAME = 0.03  # a squared distance that noise alone makes
OVERRULED = 0.8  # the confidence of a letter that the vote changed, at the most
# What is compared: the ink from so many ems above the baseline to so many below, at this size, and its width.
ABOVE, BELOW, SIZE, BY_WIDTH = 0.85, 0.25, (14, 22), 0.5

Silhouette = NDArray[np.float32]


class Electorate:
    def __init__(self, lines: Sequence[OcrLine]) -> None:
        self._sure: dict[str, list[tuple[OcrLine, Letter]]] = defaultdict(list)
        self._shapes: dict[str, Silhouette] = {}
        for line in lines:
            for letter in line.letters if line.is_measured else ():
                if letter.character.confidence > SURE and letter.box.width:
                    self._sure[letter.text].append((line, letter))

    def knows(self, text: str) -> bool:
        return len(self._sure[text]) >= FEWEST_VOTERS

    def distance(self, shape: Silhouette, text: str) -> float:
        if text not in self._shapes:
            voters = self._sure[text]
            self._shapes[text] = np.array([_shape(*each) for each in voters[:: len(voters) // MOST_VOTERS + 1]])
        return float(np.sort(((self._shapes[text] - shape) ** 2).sum(axis=1))[:NEAREST].mean()) + SAME


def with_votes_counted(lines: Sequence[OcrLine]) -> list[OcrLine]:
    electorate = Electorate(lines)
    return [
        line.with_words([[_voted(each, line, electorate) for each in word] for word in line.words])
        if line.is_measured
        else line
        for line in lines
    ]


def _voted(letter: Letter, line: OcrLine, electorate: Electorate) -> Letter:
    read, _, _, confidence, rivals = letter.character
    if confidence > SURE or not electorate.knows(read):
        return letter
    standing = [text for text, _ in rivals if electorate.knows(text) and text.isalnum() == read.isalnum()]
    if not standing:
        return letter
    shape, odds = _shape(line, letter), {read: confidence, **dict(rivals)}
    own, total = electorate.distance(shape, read), sum(odds.values())
    for text in standing:
        odds[text] *= (own / electorate.distance(shape, text)) ** WEIGHT
    scale = total / sum(odds.values())
    (text, chance), *others = sorted(((text, each * scale) for text, each in odds.items()), key=lambda pair: -pair[1])
    chance = chance if text == read else min(chance, OVERRULED)
    return letter._replace(character=letter.character._replace(text=text, confidence=chance, rivals=tuple(others)))


def _shape(line: OcrLine, letter: Letter) -> Silhouette:
    top, bottom = max(int(line.baseline - ABOVE * line.em), 0), max(int(line.baseline + BELOW * line.em), 1)
    left = min(max(int(letter.box.x0) - 2, 0), line.strip.picture.shape[1] - 1)
    ink = 255 - line.strip.picture[top : max(bottom, top + 1), left : max(int(letter.box.x1) + 2, left + 1)]
    small = cv2.GaussianBlur(cv2.resize(ink, SIZE, interpolation=cv2.INTER_AREA).astype(np.float32), (0, 0), 0.8)
    centred = small.ravel() - small.mean()
    width = BY_WIDTH * np.log((letter.box.width + 5) / line.em)
    return np.append(centred / (np.linalg.norm(centred) + 1e-6), width).astype(np.float32)
