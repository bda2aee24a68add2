"""Draws the alphabet in one face."""

import string
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from clearcopy.pdf.drawing import EM_PIXELS, Ink
from clearcopy.pdf.typeface import Typeface
from clearcopy.recover.shapes import references
from clearcopy.recover.shapes.alphabet import ALPHABET, INDEX, LIGATURES
from fontTools.ttLib import TTFont

# A small capital's height, as a share of a capital's.
SMALL_CAPITAL = 0.76
OLD_STYLE_SUFFIXES = (".oldstyle", ".osf", ".onum", ".taboldstyle")


class Sample(NamedTuple):
    entry: int
    face: int
    ink: Ink
    scale: float
    advance: float  # ems
    small_capital: bool = False

    @property
    def bearings(self) -> tuple[float, float]:
        left, width = self.ink.left / EM_PIXELS, self.ink.pixels.shape[1] / EM_PIXELS
        return left * self.scale, (self.advance - left - width) * self.scale


def samples_of(path: Path, face: int) -> Iterator[Sample]:
    font, typeface = TTFont(path), Typeface(path.read_bytes())
    drawn = [(text, name, ink) for text, name in _glyph_names(font) if (ink := typeface.draw(font.getGlyphID(name)))]
    capital = next((ink.top / EM_PIXELS for text, _, ink in drawn if text == "H"), references.CAPITAL_HEIGHT)
    scale = references.CAPITAL_HEIGHT / capital
    for text, name, ink in drawn:
        advance = font["hmtx"][name][0] / font["head"].unitsPerEm
        yield Sample(INDEX[text], face, ink, scale, advance)
        if text in string.ascii_uppercase and text not in "COSUVWXZ":
            yield Sample(INDEX[text.lower()], face, ink, scale * SMALL_CAPITAL, advance, small_capital=True)


def _glyph_names(font: Any) -> Iterator[tuple[str, str]]:
    names = {chr(code): name for code, name in font.getBestCmap().items()}
    ligatures = dict(_ligatures(font))
    for text in ALPHABET:
        spelled = tuple(names.get(letter) for letter in text)
        joined = {"fi": "ﬁ", "fl": "ﬂ", "ff": "ﬀ", "ffi": "ﬃ", "ffl": "ﬄ"}.get(text, text)
        if name := names.get(joined) or (text in LIGATURES and ligatures.get(spelled)):
            yield text, name
        if text in string.digits and name:
            yield from ((text, name + end) for end in OLD_STYLE_SUFFIXES if name + end in font.getReverseGlyphMap())


def _ligatures(font: Any) -> Iterator[tuple[tuple[str | None, ...], str]]:
    for lookup in font["GSUB"].table.LookupList.Lookup if "GSUB" in font and font["GSUB"].table.LookupList else ():
        for table in lookup.SubTable:
            for first, ligatures in getattr(getattr(table, "ExtSubTable", table), "ligatures", {}).items():
                yield from (((first, *ligature.Component), ligature.LigGlyph) for ligature in ligatures)
