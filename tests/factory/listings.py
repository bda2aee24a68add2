"""Listings as pages of glyphs, set the way each kind of typesetter does it."""

import re
from collections.abc import Iterator

from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Style

from tests.factory.glyphs import line

MONO, ROMAN, TINY = Style(10, monospaced=True, font=1), Style(10, font=2), Style(6, font=3)
STEP = 12
PYTHON = """\
def fares(ages, base=5):
    total = 0
    for age in ages:
        if age < 12:
            continue  # children ride free
        total += base * 2 - 1

    return {'sum': total, "of all": len(ages)}"""


def width_of(sign: str, style: Style) -> float:
    return 5.0 if style.monospaced else 2.8 if sign in "ijltf.,:;'()" else 7.8 if sign in "mw+=<" else 4.8


def _rows(code: str, y: float) -> Iterator[tuple[str, float]]:
    return ((text, y + at * STEP) for at, text in enumerate(code.split("\n")))


def verbatim(code: str, x: float = 100, y: float = 300, style: Style = MONO) -> list[Glyph]:
    return [glyph for text, baseline in _rows(code, y) for glyph in line(text, x, baseline, style, space=0.5)]


def fixed_columns(code: str, style: Style, x: float = 100, y: float = 300, column: float = 6) -> list[Glyph]:
    """Each word or run of signs is spread over as many columns as it has letters."""
    glyphs = []
    for text, baseline in _rows(code, y):
        for word in re.finditer(r"\w+|[^\w\s]+", text):
            gap = (len(word[0]) * column - sum(width_of(sign, style) for sign in word[0])) / (len(word[0]) + 1)
            at = x + word.start() * column + gap
            for sign in word[0]:
                glyphs.append(Glyph(sign, Point(at, baseline), width_of(sign, style), style))
                at += width_of(sign, style) + gap
    return glyphs


def flexible_columns(code: str, style: Style, x: float = 100, y: float = 300, column: float = 4.5) -> list[Glyph]:
    """Each word keeps its width, and is centred in its columns only where the line has fallen behind them."""
    glyphs = []
    for text, baseline in _rows(code, y):
        reached = 0.0
        for word in re.finditer(r"( *)(\w+|[^\w\s]+)", text):
            if word[1]:
                reached = max(reached + (3.33 if word.start() else 0), word.start(2) * column)
            width = sum(width_of(sign, style) for sign in word[2])
            end = max(reached + width, word.end() * column)
            at = x + (reached + end - width) / 2
            for sign in word[2]:
                glyphs.append(Glyph(sign, Point(at, baseline), width_of(sign, style), style))
                at += width_of(sign, style)
            reached = end
    return glyphs


def numbered(glyphs: list[Glyph], numbers: dict[int, str], end: float = 90, y: float = 300) -> list[Glyph]:
    """`numbers` are by row. Each is painted before its line, flush right."""
    figures = [g for row, text in numbers.items() for g in line(text, end - 3 * len(text), y + row * STEP, TINY)]
    return sorted(figures + glyphs, key=lambda glyph: glyph.origin.y)
