"""Gives code back the signs that were typed, where a typesetter has printed curly quotes or a minus for them."""

from collections.abc import Sequence
from dataclasses import replace

from clearcopy.language.code import PRINTED_FOR, VISIBLE_SPACE
from clearcopy.layout.code.scans import is_scanned
from clearcopy.layout.lines.chars import Char
from clearcopy.model.glyphs import Source


def as_typed(rows: Sequence[Sequence[Char]]) -> list[list[Char]]:
    """A font that shows the keyboard's sign somewhere has no need to replace it, so its curly ones are meant."""
    shown = {(char.glyph.style.font, char.text) for row in rows for char in row if not is_scanned(char)}
    return [
        [_typed(char, row[at + 1 :], shown) if char.text > "~" else char for at, char in enumerate(row)] for row in rows
    ]


def _typed(char: Char, following: Sequence[Char], shown: set[tuple[int, str]]) -> Char:
    sign = " " if char.text == VISIBLE_SPACE else PRINTED_FOR.get(char.text)
    if char.text == "‘" and next((each.text for each in following if each.text in "‘’"), "") == "’":
        sign = "'"  # a word processor's opening quote, and not TeX's backtick
    if char.text == "—" and char.glyph.source is not Source.LAYER:
        sign = "-"  # TeX's minus, which was read by its shape
    return replace(char, text=sign) if sign and (char.glyph.style.font, sign) not in shown else char
