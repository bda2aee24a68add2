"""Gives the glyphs of a maths font their characters, before the ladder could take them for look-alike letters."""

import string
import unicodedata
from collections.abc import Sequence

from clearcopy.language.maths_signs import DELIMITERS, NEGATION, unstyled
from clearcopy.model.glyphs import Source
from clearcopy.model.maths import Variant
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.recover.claims import is_text
from clearcopy.recover.fonts.maths.families import is_maths_font, is_symbol_font, variant_of
from clearcopy.recover.fonts.maths.glyph_names import extension_sign, named_sign
from clearcopy.recover.shapes.stretched import stretched_sign
from clearcopy.recover.specimens import Meaning, Specimen, Specimens

# Ems above the baseline. The straight ϕ has an ascender, and fonts disagree about which of the two is "phi1".
ASCENDER = 0.58
# Ems. No letter is as tall, or starts so far below its origin.
TALL, HANGING = 1.15, 0.25
# The private characters of KaTeX's fonts, and those that Adobe gave to the pieces of brackets in Symbol.
KATEX = {"\ue020": NEGATION, "\ue131": "ı", "\ue237": "ȷ"}
ADOBE_PIECES = dict(zip(map(chr, range(0xF8EB, 0xF8FF)), "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True))


def maths_signs(new: Sequence[Specimen], font_name: str, specimens: Specimens) -> dict[Specimen, Meaning]:
    """Of one font's inked glyphs, those that are settled here."""
    if not is_maths_font(font_name):
        odd = (specimen for specimen in new if not is_text(specimen.font_glyph.claim) or _is_stretched(specimen))
        signs = {s: extension_sign(specimens.glyph_name(s)) or ADOBE_PIECES.get(s.font_glyph.claim) for s in odd}
        if is_symbol_font(font_name):
            signs |= {s: _phi(s) for s in new if s.ink and specimens.glyph_name(s) in ("phi", "phi1")}
        return {specimen: _meaning(specimen, sign) for specimen, sign in signs.items() if sign}
    found = {specimen: _in_maths_font(specimen, font_name, specimens) for specimen in new}
    return {specimen: meaning for specimen, meaning in found.items() if meaning}


def _in_maths_font(specimen: Specimen, font_name: str, specimens: Specimens) -> Meaning | None:
    claim, code = specimen.font_glyph.claim, specimen.font_glyph.code
    is_katex = font_name.startswith("KaTeX")
    if is_text(sign := named_sign(specimens.glyph_name(specimen))):
        return _meaning(specimen, _phi(specimen) if sign in "φϕ" and specimen.ink else sign)
    is_bracket = (
        claim in DELIMITERS and specimen.ink and specimen.ink.top > HANGING * EM_PIXELS and _is_slender(specimen)
    )
    if is_text(claim) and (is_katex or is_bracket or _is_maths_character(claim[0])):
        return _meaning(specimen, unstyled(claim)[0] if len(set(claim)) < len(claim) and claim[0] < "𝐀" else claim)
    if sign := ADOBE_PIECES.get(claim) or (KATEX.get(claim, "") if is_katex else ""):
        return _meaning(specimen, sign)
    if (
        variant_of(font_name) is Variant.SCRIPT
        and code < 128
        and chr(code) in string.ascii_uppercase
        and not is_text(claim)
    ):
        return _meaning(specimen, chr(code))
    if specimen.ink and not is_text(claim) and _is_slender(specimen) and stretched_sign(specimen.ink.pixels) == "|":
        return Meaning("|" if _is_stretched(specimen) else "⎪", Source.DECIPHERED)  # the straight part of a tall sign
    if specimen.ink and _is_stretched(specimen) and (sign := stretched_sign(specimen.ink.pixels)):
        return Meaning(sign, Source.LAYER if sign == claim else Source.DECIPHERED)
    return None


def _phi(specimen: Specimen) -> str:
    return "ϕ" if specimen.ink and specimen.ink.top > ASCENDER * EM_PIXELS else "φ"


def _is_maths_character(character: str) -> bool:
    """A broken text layer claims letters and punctuation, and hardly ever one of these."""
    return character > "\u02ff" and (unicodedata.category(character)[0] in "SPM" or unstyled(character)[1] is not None)


def _is_slender(specimen: Specimen) -> bool:
    return bool(specimen.ink and specimen.ink.pixels.shape[0] > 2 * specimen.ink.pixels.shape[1])


def _is_stretched(specimen: Specimen) -> bool:
    assert specimen.ink
    height, width = specimen.ink.pixels.shape
    return max(height, width) > TALL * EM_PIXELS or (specimen.ink.top < HANGING * EM_PIXELS and height > EM_PIXELS / 2)


def _meaning(specimen: Specimen, sign: str) -> Meaning:
    """A claim that is another code point for the same sign is no fault of the font."""
    claim = specimen.font_glyph.claim
    is_same = claim and (unstyled(claim)[0] == unstyled(sign)[0] and (unstyled(claim)[1] or not unstyled(sign)[1]))
    return Meaning(claim, Source.LAYER) if is_same else Meaning(sign, Source.FONT)
