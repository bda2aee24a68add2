"""Turns a line with Arabic or Hebrew from the order it is seen in into the order it is typed in.

This is the inverse of Unicode's bidirectional algorithm, which libraries only run forwards. It works on one letter
for each sign: R and A for Hebrew and Arabic letters, L for other letters, and the classes below.
"""

import re
import unicodedata
from functools import lru_cache

from clearcopy.layout.lines.chars import Sign

# 9 and 8: European and Arabic digits. Then what may stand inside a number, and beside one.
CLASSES = {"R": "R", "AL": "A", "L": "L", "EN": "9", "AN": "8", "CS": ",", "ES": "-", "ET": "$", "WS": " "}
KASHIDA = "\u0640"
OPENING, CLOSING = "([{«‹", ")]}»›"
MIRRORED = str.maketrans(OPENING + CLOSING, CLOSING + OPENING)

# Digits after Arabic letters don't hold on to a hyphen or a leading sign; after Hebrew ones they do.
_HEBREW_NUMBER = r"\$*[98](?:[,-]?[98])*[$%]*"
_ARABIC_NUMBER = r"[98](?:,?[98])*[$%]*"
_LATIN = r"(?:9(?:[,-]?9)*[ -]?)?L(?:[^RA8]*[L9]%?)?(?:-(?= ))?"
_LEFT_TO_RIGHT = {False: re.compile(f"{_LATIN}|{_HEBREW_NUMBER}"), True: re.compile(f"{_LATIN}|{_ARABIC_NUMBER}")}
_RIGHT_TO_LEFT = re.compile(r"[RA](?:[^L]*[RA])?")


def in_logical_order(signs: list[Sign], right_to_left: bool) -> list[Sign]:
    """`right_to_left` is the direction of the line's paragraph."""
    signs = _without_kashidas(signs)
    classes = "".join([_class(sign.text) for sign in signs])
    if right_to_left:
        return _reversed(signs, classes)
    ordered = list(signs)
    for stretch in _RIGHT_TO_LEFT.finditer(classes):
        start, end = stretch.span()
        ordered[start:end] = _reversed(signs[start:end], stretch[0])
    return ordered


def _without_kashidas(signs: list[Sign]) -> list[Sign]:
    """Strokes that only stretch an Arabic word to justify its line. One at a word's end was typed, and stays."""
    kept: list[Sign] = []
    for sign in signs:
        if sign.text == KASHIDA and kept and kept[-1].text[0].isalpha():
            kept[-1].absorbed += sign.indices
        else:
            kept.append(sign)
    return kept


@lru_cache(maxsize=8192)
def _class(text: str) -> str:
    if text in ("%", "٪"):
        return "%"
    if text in OPENING + CLOSING:
        return "("
    found = [CLASSES.get(unicodedata.bidirectional(character), "n") for character in text]
    return next((wanted for wanted in "ARL98" if wanted in found), found[0])


def _reversed(signs: list[Sign], classes: str) -> list[Sign]:
    ordered: list[Sign] = []  # backwards, until the end
    kept: set[Sign] = set()
    position = 0
    pattern = _LEFT_TO_RIGHT["A" in classes]
    while found := pattern.search(classes, position):
        start, end = found.start(), _with_closing_bracket(signs, *found.span())
        ordered += signs[position:start] + signs[start:end][::-1]
        kept.update(signs[start:end])
        position = end
    ordered = (ordered + signs[position:])[::-1]
    for family in ("()[]{}", "«»‹›"):
        _pair_brackets(ordered, [at for at, sign in enumerate(ordered) if sign.text in family and sign not in kept])
    return ordered


def _with_closing_bracket(signs: list[Sign], start: int, end: int) -> int:
    """The bracket in "Word (Microsoft)" goes with the one that opened it."""
    inside = [sign.text for sign in signs[start:end]]
    closer = signs[end].text if end < len(signs) else ""
    is_awaited = closer in tuple(CLOSING) and inside.count(closer.translate(MIRRORED)) > inside.count(closer)
    return end + is_awaited


def _pair_brackets(signs: list[Sign], places: list[int]) -> None:
    """Some producers name a bracket by its shape and some by its meaning. The right one opens before a word."""
    if not places:
        return
    votes = (signs[places[0]].text in OPENING) + (signs[places[-1]].text in CLOSING) - 1.0
    for at in places:
        word_before = at > 0 and signs[at - 1].text != " "
        word_after = at + 1 < len(signs) and signs[at + 1].text[0].isalnum()
        votes += (word_after - word_before) * (1 if signs[at].text in OPENING else -1)
    if votes < 0:
        for at in places:
            signs[at].text = signs[at].text.translate(MIRRORED)
