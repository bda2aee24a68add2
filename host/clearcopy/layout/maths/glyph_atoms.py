"""Makes atoms of a page's glyphs. Letters that touch in one text font become one word."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from clearcopy.language.characters import folded
from clearcopy.language.maths_signs import (
    ACCENT_OF,
    BIG_OPERATORS,
    DELIMITERS,
    INFIXES,
    ORNAMENTS,
    OTHER_SIGNS,
    is_greek,
    unstyled,
)
from clearcopy.layout.maths.atoms import AXIS, LONGEST_PRODUCT, Atom, Role
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph, Style
from clearcopy.model.maths import GlyphForm, Letters, Symbol, Variant
from clearcopy.model.page import Page

# Ems between the letters of a word. The thinnest space of a formula is wider.
KERNING = 0.085
# Points. Anything smaller or larger is no part of a formula.
SIZES = (2, 100)
# A glyph that is drawn this much narrower or wider than its font has it was squeezed to fit, as LibreOffice does.
SQUEEZED = 0.2
# No text has these, whatever their font.
MATHS_ONLY = (INFIXES | BIG_OPERATORS | OTHER_SIGNS) - ORNAMENTS - frozenset("=+<>")
NO_FORM = GlyphForm(Box(0, -0.7, 0.5, 0), 0.0, Variant.UPRIGHT, False)


class _Reading(NamedTuple):
    text: str
    variant: Variant
    role: Role
    is_maths: bool


def atoms_of(page: Page, forms: Mapping[int, GlyphForm]) -> list[Atom]:
    """In painted order. Text that is not level, or that has no known ink, stays out."""
    atoms: list[Atom] = []
    word: list[Symbol] = []
    last = None  # the word that is being spelled
    for index, glyph, form, (text, variant, role, is_maths) in _readings(page, forms):
        (x, y), size = glyph.origin, glyph.style.size
        symbol = Symbol(text, (index,), variant)
        is_letter = role is Role.WORD or role is Role.EMPHASIS
        if last and is_letter and variant is word[0].variant and _goes_on(last, x, y, size):
            word.append(symbol)
            if role is Role.EMPHASIS and len(word) <= LONGEST_PRODUCT + 1:
                letters = *(last.letters or [replace(last)]), _atom(symbol, glyph, form, role, is_maths)
                last.letters = letters if len(word) <= LONGEST_PRODUCT else ()
            ink, (_, top, right, bottom) = last.ink, form.ink
            last.x1 = x + glyph.advance
            last.ink = Box(ink.x0, min(ink.y0, y + top * size), x + right * size, max(ink.y1, y + bottom * size))
            continue
        atoms.append(_atom(symbol, glyph, form, role, is_maths))
        if text not in ACCENT_OF:  # TeX paints it in the middle of its word
            _spell(last, word)
            last, word = atoms[-1] if is_letter else None, [symbol]
    _spell(last, word)
    return atoms


def _readings(page: Page, forms: Mapping[int, GlyphForm]) -> Iterator[tuple[int, Glyph, GlyphForm, _Reading]]:
    known: dict[tuple[int, str, Style], _Reading] = {}
    for index, glyph in enumerate(page.glyphs):
        if glyph.angle or glyph.mirrored or glyph.comment or not SIZES[0] < glyph.style.size < SIZES[1]:
            continue
        form = forms.get(glyph.specimen, NO_FORM)
        key = glyph.specimen, glyph.text, glyph.style
        reading = known.get(key) or known.setdefault(key, reading_of(glyph.text, glyph.style, form))
        if reading.text.strip():
            yield index, glyph, form, reading


@lru_cache(maxsize=4096)
def reading_of(claimed: str, style: Style, form: GlyphForm) -> _Reading:
    text, variant = unstyled(folded(claimed))
    text = "∖" if text == "\\" and form.in_maths_font else text
    if variant:
        return _Reading(text, variant, Role.DIGIT if text.isdigit() else Role.VARIABLE, True)
    if text.isdecimal():
        is_special = form.variant is Variant.BLACKBOARD
        variant = form.variant if is_special else Variant.BOLD if style.bold else Variant.UPRIGHT
        return _Reading(text, variant, Role.VARIABLE if is_special else Role.DIGIT, is_special)
    if not text.isalpha() or text in ACCENT_OF or text in OTHER_SIGNS:
        return _Reading(text, Variant.UPRIGHT, Role.SIGN, form.in_maths_font or text in MATHS_ONLY)
    variant = _variant(text, style, form)
    if form.in_maths_font and (is_greek(text) or variant not in (Variant.UPRIGHT, Variant.SANS, Variant.BOLD)):
        return _Reading(text, variant, Role.VARIABLE, True)
    if is_greek(text) or variant in (Variant.ITALIC, Variant.BOLD, Variant.BOLD_ITALIC):
        return _Reading(text, variant, Role.EMPHASIS, False)
    return _Reading(text, variant, Role.WORD, False)


def _variant(letter: str, style: Style, form: GlyphForm) -> Variant:
    own = form.variant if form.in_maths_font else Variant.UPRIGHT
    if own in (Variant.SCRIPT, Variant.FRAKTUR, Variant.BLACKBOARD) and letter.isascii():
        return own
    is_italic = style.italic or own is Variant.ITALIC or (is_greek(letter) and letter.islower())
    if style.bold or own is Variant.BOLD_ITALIC:
        return Variant.BOLD_ITALIC if is_italic or own is Variant.BOLD_ITALIC else Variant.BOLD
    if is_italic:
        return Variant.ITALIC
    return Variant.TYPEWRITER if style.monospaced else Variant.SANS if form.variant is Variant.SANS else Variant.UPRIGHT


def _goes_on(word: Atom, x: float, y: float, size: float) -> bool:
    return size == word.size and abs(y - word.y) < KERNING * size and -2 * KERNING < (x - word.x1) / size < KERNING


def _spell(word: Atom | None, letters: list[Symbol]) -> None:
    if word and len(letters) > 1:
        word.node = Letters(tuple(letters))
        word.text = word.node.text


def _atom(symbol: Symbol, glyph: Glyph, form: GlyphForm, role: Role, is_maths: bool) -> Atom:
    (x, y), size = glyph.origin, glyph.style.size
    across = size
    if role is Role.SIGN and form.advance and abs(glyph.advance / form.advance / size - 1) > SQUEEZED:
        across = glyph.advance / form.advance or size
    left, top, right, bottom = form.ink
    ink = Box(x + left * across, y + top * size, x + right * across, y + bottom * size)
    if symbol.text == "∣" and bottom - top > 1.1:
        symbol = replace(symbol, text="|")
    floats = (
        symbol.text in DELIMITERS
        or symbol.text in BIG_OPERATORS
        or (role is Role.SIGN and bottom - top > (0.9 if bottom > 0.45 else 1.1))
    )
    baseline = ink.centre.y + AXIS * size if floats else y
    return Atom(
        symbol, symbol.text, role, x, x + glyph.advance, baseline, size, ink, glyph.style.font, is_maths, floats
    )
