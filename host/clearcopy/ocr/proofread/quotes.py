"""Curly or straight quotation marks. They are too small to tell by the ink, but a page keeps to one kind."""

from collections.abc import Sequence

from clearcopy.model.geometry import Box
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

CURLED = {"'": "‘’", '"': "“”"}  # opening and closing
CURLY, STRAIGHT = frozenset("‘’“”„"), frozenset(CURLED)
DOUBLE, WIDEST_MARK = frozenset('"“”'), 0.7  # ems
# The recogniser gives a page's curly marks a mean chance of 0.15 to 0.45 of being so, and straight ones under 0.05.
CURLY_PAGE = 0.09


def with_quotes_alike(lines: Sequence[OcrLine]) -> list[OcrLine]:
    lines = [line.with_words([_without_halves(word, line.em) for word in line.words]) for line in lines]
    marks = [letter for line in lines for letter in line.letters if letter.text in CURLY | STRAIGHT]
    if sum(map(_chance_of_curl, marks)) <= CURLY_PAGE * len(marks):
        return lines
    text = "".join(line.text for line in lines)
    is_german = "„" in text and "”" not in text
    return [line.with_words([_curled(word, is_german) for word in line.words]) for line in lines]


def _without_halves(word: Sequence[Letter], em: float) -> list[Letter]:
    """Each stroke of a widely set double mark may be read as a whole one."""
    kept = list(word[:1])
    for letter in word[1:]:
        if {letter.text, kept[-1].text} <= DOUBLE and letter.box.x1 - kept[-1].box.x0 < WIDEST_MARK * em:
            kept[-1] = kept[-1]._replace(box=Box.around([kept[-1].box, letter.box]))
        else:
            kept.append(letter)
    return kept


def _chance_of_curl(mark: Letter) -> float:
    odds = {**dict(mark.character.rivals), mark.text: mark.character.confidence}
    curly, straight = (sum(odds.get(text, 0) for text in kind) for kind in (CURLY, STRAIGHT))
    return curly / (curly + straight or 1)


def _curled(word: Sequence[Letter], is_german: bool) -> list[Letter]:
    curled = list(word)
    for index, letter in enumerate(word):
        before = "".join(each.text for each in word[:index])
        if letter.text in CURLED and len(word) > 1 and not before[-1:].isdigit():  # after a digit: feet or inches
            closes = bool(before.strip("([‘“")) and not (is_german and letter.text == '"')
            curled[index] = letter._replace(character=letter.character._replace(text=CURLED[letter.text][closes]))
        elif letter.text == '"' and len(word) == 1:  # set apart, as in old books
            text = next((rival for rival, _ in letter.character.rivals if rival in "“”"), letter.text)
            curled[index] = letter._replace(character=letter.character._replace(text=text))
    return curled
