"""Turns a line with Arabic or Hebrew from the order it is seen in into the order it is typed in.

This is the inverse of Unicode's bidirectional algorithm, which libraries only run forwards. It works on one letter
for each char: R and A for Hebrew and Arabic letters, L for other letters, and the classes below.
"""

import re
import unicodedata
from functools import lru_cache

from clearcopy.language.characters import MIRRORED
from clearcopy.layout.lines.chars import Char

# 9 and 8: European and Arabic digits. Then what may stand inside a number, and beside one.
CLASSES = {"R": "R", "AL": "A", "L": "L", "EN": "9", "AN": "8", "CS": ",", "ES": "-", "ET": "$", "WS": " "}
KASHIDA = "\u0640"
OPENING, CLOSING = "([{«‹", ")]}»›"

# Digits after Arabic letters don't hold on to a hyphen or a leading sign; after Hebrew ones they do.
_HEBREW_NUMBER = r"\$*[98](?:[,-]?[98])*[$%]*"
_ARABIC_NUMBER = r"[98](?:,?[98])*[$%]*"
_LATIN = r"(?:9(?:[,-]?9)*[ -]?)?L(?:[^RA8]*[L9]%?)?(?:-(?= ))?"
_LEFT_TO_RIGHT = {False: re.compile(f"{_LATIN}|{_HEBREW_NUMBER}"), True: re.compile(f"{_LATIN}|{_ARABIC_NUMBER}")}
_RIGHT_TO_LEFT = re.compile(r"[RA](?:[^L]*[RA])?")


def in_logical_order(chars: list[Char], right_to_left: bool) -> list[Char]:
    """`right_to_left` is the direction of the line's paragraph."""
    chars = _without_kashidas(chars)
    classes = "".join([_class(char.text) for char in chars])
    if right_to_left:
        return _reversed(chars, classes)
    ordered = list(chars)
    for stretch in _RIGHT_TO_LEFT.finditer(classes):
        start, end = stretch.span()
        ordered[start:end] = _reversed(chars[start:end], stretch[0])
    return ordered


def _without_kashidas(chars: list[Char]) -> list[Char]:
    """Strokes that only stretch an Arabic word to justify its line. One at a word's end was typed, and stays."""
    kept: list[Char] = []
    for char in chars:
        if char.text == KASHIDA and kept and kept[-1].text[0].isalpha():
            kept[-1].absorbed += char.indices
        else:
            kept.append(char)
    return kept


@lru_cache(maxsize=8192)
def _class(text: str) -> str:
    if text in ("%", "٪"):
        return "%"
    if text in OPENING + CLOSING:
        return "("
    found = [CLASSES.get(unicodedata.bidirectional(character), "n") for character in text]
    return next((wanted for wanted in "ARL98" if wanted in found), found[0])


def _reversed(chars: list[Char], classes: str) -> list[Char]:
    ordered: list[Char] = []  # backwards, until the end
    kept: set[Char] = set()
    position = 0
    pattern = _LEFT_TO_RIGHT["A" in classes]
    while found := pattern.search(classes, position):
        start, end = found.start(), _with_closing_bracket(chars, *found.span())
        ordered += chars[position:start] + chars[start:end][::-1]
        kept.update(chars[start:end])
        position = end
    ordered = (ordered + chars[position:])[::-1]
    for family in ("()[]{}", "«»‹›"):
        _pair_brackets(ordered, [at for at, char in enumerate(ordered) if char.text in family and char not in kept])
    return ordered


def _with_closing_bracket(chars: list[Char], start: int, end: int) -> int:
    """The bracket in "Word (Microsoft)" goes with the one that opened it."""
    inside = [char.text for char in chars[start:end]]
    closer = chars[end].text if end < len(chars) else ""
    is_awaited = closer in tuple(CLOSING) and inside.count(closer.translate(MIRRORED)) > inside.count(closer)
    return end + is_awaited


def _pair_brackets(chars: list[Char], places: list[int]) -> None:
    """Some producers name a bracket by its shape and some by its meaning. The right one opens before a word."""
    if not places:
        return
    votes = (chars[places[0]].text in OPENING) + (chars[places[-1]].text in CLOSING) - 1.0
    for at in places:
        word_before = at > 0 and chars[at - 1].text != " "
        word_after = at + 1 < len(chars) and chars[at + 1].text[0].isalnum()
        votes += (word_after - word_before) * (1 if chars[at].text in OPENING else -1)
    if votes < 0:
        for at in places:
            chars[at].text = chars[at].text.translate(MIRRORED)
