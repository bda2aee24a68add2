"""Joins an accent or a vowel mark that is drawn as its own glyph to its letter."""

import unicodedata
from collections import defaultdict
from functools import lru_cache

from clearcopy.language.characters import RIGHT_TO_LEFT
from clearcopy.layout.lines.chars import Char

COMBINING = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛ˊˋ",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0301\u0300",
        strict=True,
    )
)
# TeX draws this before the sign that it strikes through.
NEGATION = "\u0338"
# TeX puts accents on these, to keep the dot out of the way.
DOTLESS = {"ı": "i", "ȷ": "j"}
# Ems between a mark's baseline and its letter's: raised over a capital, or stacked on another mark.
MARK_RISE = 0.75
# Ems. A mark with no width is drawn from the edge of its letter, give or take kerning.
MARK_REACH = 0.35
# Ems. Narrower than any letter.
NO_WIDTH = 0.05
# Points. About a letter, so that few share a square.
SQUARE = 16


def with_accents_joined(chars: list[Char]) -> list[Char]:
    accent_texts = {text for text in {char.text for char in chars} if text in COMBINING or _is_mark(text)}
    if not accent_texts:
        return chars
    letters = _Letters([char for char in chars if char.text not in accent_texts])
    kept: list[Char] = []
    for char in chars:
        base = _base(char, kept[-1] if kept else None, letters) if char.text in accent_texts else None
        if base:
            _join(base, char)
        else:
            kept.append(char)
    return kept


class _Letters:
    """Finds the letters around a point."""

    def __init__(self, chars: list[Char]) -> None:
        self._rows: dict[int, list[Char]] = defaultdict(list)
        for char in chars:
            self._rows[int(char.y // SQUARE)].append(char)

    def near(self, mark: Char) -> list[Char]:
        rise, reach = MARK_RISE * mark.size, MARK_REACH * mark.size
        left, right = mark.x0 - reach, mark.x1 + reach
        rows = {int((mark.y + offset) // SQUARE) for offset in (-rise, 0, rise)}
        return [
            char
            for row in sorted(rows)
            for char in self._rows.get(row, ())
            if char.x0 <= right and char.x1 >= left and abs(char.y - mark.y) <= rise
        ]


@lru_cache(maxsize=8192)
def _is_mark(text: str) -> bool:
    return all(unicodedata.category(character) == "Mn" for character in text)


def _base(mark: Char, painted_before: Char | None, letters: _Letters) -> Char | None:
    has_width = mark.x1 - mark.x0 > NO_WIDTH * mark.size
    if mark.text in COMBINING:
        return _letter_under(mark, letters) if has_width else _nearest(mark, letters, mark.x0 - NO_WIDTH * mark.size)
    if mark.text == NEGATION:
        signs = [char for char in letters.near(mark) if not char.text[0].isalnum() and char.centre > mark.x0]
        if signs:
            return min(signs, key=lambda char: char.x0)
    if has_width and (under := _letter_under(mark, letters)):
        return under
    if painted_before and not RIGHT_TO_LEFT.match(painted_before.text) and _follows(mark, painted_before):
        return painted_before
    # A mark's ink lies on the side of its origin that the writing came from.
    side = 1 if "\u0590" <= mark.text[0] <= "\u08ff" else -1
    return _nearest(mark, letters, mark.centre + side * NO_WIDTH * mark.size)


def _follows(mark: Char, letter: Char) -> bool:
    reach = MARK_REACH * mark.size
    return letter.x0 - reach <= mark.x0 <= letter.x1 + reach and abs(mark.y - letter.y) <= MARK_RISE * mark.size


def _letter_under(accent: Char, letters: _Letters) -> Char | None:
    under = [char for char in letters.near(accent) if char.x0 < accent.centre < char.x1 and char.text[0].isalpha()]
    return min(under, key=lambda char: abs(char.y - accent.y) + abs(char.centre - accent.centre), default=None)


def _nearest(mark: Char, letters: _Letters, x: float) -> Char | None:
    return min(
        (char for char in letters.near(mark) if char.text[0].isalpha() or mark.text not in COMBINING),
        key=lambda char: max(char.x0 - x, x - char.x1, 0) + abs(char.y - mark.y),
        default=None,
    )


def _join(base: Char, mark: Char) -> None:
    accent = COMBINING.get(mark.text, mark.text)
    if not unicodedata.normalize("NFD", base.text).endswith(accent):  # else it is drawn twice
        base.text = unicodedata.normalize("NFC", DOTLESS.get(base.text, base.text) + accent)
    base.absorbed += mark.indices
    if mark.text not in COMBINING:
        base.x1 = max(base.x1, mark.x1) if mark.centre > base.x1 and mark.x1 > mark.x0 else base.x1
    if mark.blank_right and mark.blank_right.centre > base.x1:
        base.blank_right = base.blank_right or mark.blank_right
    if mark.blank_left and mark.blank_left.centre < base.x0:
        base.blank_left = base.blank_left or mark.blank_left
