"""Bullets, ticks, boxes and arrows, which symbol fonts keep at the codes of letters and digits."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.pdf.typeface import draw_in_any_font
from clearcopy.recover.claims import Fit, is_private
from clearcopy.recover.fonts.font_kinds import standing_alone
from clearcopy.recover.shapes.features import Vectors
from clearcopy.recover.shapes.references import references, squared_distances
from clearcopy.recover.specimens import UNKNOWN, Meaning, Specimen, Specimens, SpecimenWord

# By code, in runs from each key. Where Unicode has several forms, the one that common fonts can show.
_WINGDINGS = {
    0x21: "✏✂✁",
    0x28: "☎✆✉✉",
    0x36: "⌛⌨",
    0x3F: "✍✍✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐",
    0x51: "✈☼💧❄✝✞✝✠✡☪☯",
    0x6C: "●❍■□□❑❒◆⧫◆❖◆☒",
    0x7A: "⌘❀✿❝❞",
    0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0x9E: "·•▪○○○◉◎❍▪☐▲✦★✶✴✹✵",
    0xD5: "⌫⌦◄➢▲▼",
    0xDF: "←→↑↓↖↗↙↘⬅➔⬆⬇",
    0xEF: "⇦⇨⇧⇩⬄⇳",
    0xFB: "✗✓☒☑",
}
_WINGDINGS_2 = {0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "·••●○", 0xA0: "▪■■☐"}
_WINGDINGS_3 = {0x21: "←→↑↓", 0x70: "▲▼△▽◄►◁▷", 0x7C: "◄►▲▼"}
_WEBDINGS = {0x33: "◄►▲▼", 0x3C: "■●", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✗"}
_BY_NAME = {
    name: {start + step: symbol for start, run in runs.items() for step, symbol in enumerate(run)}
    for name, runs in (
        (re.compile(r"wingdings[ -]?2", re.I), _WINGDINGS_2),
        (re.compile(r"wingdings[ -]?3", re.I), _WINGDINGS_3),
        (re.compile("wingdings", re.I), _WINGDINGS),
        (re.compile("webdings", re.I), _WEBDINGS),
    )
}
ZAPF = re.compile("dingbats|^zadb$|^D050000L", re.I)
# Those that are told by their shape, in a font of any name.
SHAPES = "●■□☐☑☒○◉◆◇❖❏❑❒★☆✓✔✗✘➢➤▶◀►▲▼➔➡⇨☎✉✂☞♥♣♠"
# Those that are among the reference shapes too.
ORNAMENTS = frozenset("•·▪■□○◦►✓")
# The forms that are not shown as emoji, and the box that forms use.
PLAINER = str.maketrans("▶◀➡□", "►◄➔☐")
# Squared distance within which a glyph is one of them, and within which it is surely so.
ALIKE, SURELY = 2.2, 1.2
# It must be this much nearer to the symbol than to a letter, such as an O.
LETTER_LEAD = 0.5
# Ems. Smaller ones are full stops, and a disc or a square up to the second figure is an ordinary bullet.
SMALLEST, BULLET = 0.2, 0.42


def symbols_among(
    new: Sequence[Specimen],
    fits: dict[Specimen, Fit],
    font_name: str,
    specimens: Specimens,
    words: Callable[[], Sequence[SpecimenWord]],
) -> dict[Specimen, Meaning]:
    """In a well-known symbol font, `fits` is also told that the letters which it claims are no text."""
    coded = [s for s in new if len(claim := s.font_glyph.claim) < 2 and (claim <= "\xff" or is_private(claim))]
    if not _is_symbol_font(font_name):
        unproven = [s for s in coded if fits[s] in (Fit.MISFITS, Fit.MISSING) and _may_be_one(s)]
        return _shaped_symbols(standing_alone(unproven, words())) if unproven else {}
    # Where such a font is not embedded, MuPDF draws its codes as letters.
    stand_ins = {s for s in coded if fits[s] is Fit.FITS and s.font_glyph.claim.isalnum()}
    named = {s: _named_symbol(s, font_name, specimens.glyph_name(s), s not in stand_ins) for s in coded}
    found = {specimen: meaning for specimen, meaning in named.items() if meaning}
    found |= dict.fromkeys(stand_ins - found.keys(), Meaning(UNKNOWN, Source.FONT, 0.0))
    fits |= dict.fromkeys(coded, Fit.MISSING)
    return found | _shaped_symbols([s for s in coded if s not in found and _may_be_one(s)])


def _named_symbol(specimen: Specimen, font_name: str, glyph_name: str, has_own_ink: bool) -> Meaning | None:
    """What a well-known symbol font has at the code that its text layer gives for a letter or a private character."""
    claim = specimen.font_glyph.claim
    if ZAPF.search(font_name):
        from fontTools import agl

        symbol = agl.toUnicode(glyph_name, isZapfDingbats=True)
        return Meaning(symbol, Source.FONT) if symbol > "\xff" else None
    table = next((table for name, table in _BY_NAME.items() if name.search(font_name)), None)
    symbol = table.get(ord(claim) & 0xFF) if table and claim else None
    return Meaning(symbol, Source.FONT) if symbol and not (has_own_ink and _is_unlike(specimen, symbol)) else None


def _is_unlike(specimen: Specimen, symbol: str) -> bool:
    """Some programs number an embedded font's glyphs anew."""
    drawn = draw_in_any_font(symbol)
    if not drawn or not specimen.ink:
        return False
    glyph, named = references().embed([specimen.ink, drawn])[:, None]
    return bool(squared_distances(glyph, named).min() > squared_distances(glyph, _drawn()[1]).min() + ALIKE)


def _is_symbol_font(font_name: str) -> bool:
    return any(name.search(font_name) for name in (ZAPF, *_BY_NAME))


def _may_be_one(specimen: Specimen) -> bool:
    if not specimen.ink or not specimen.likeness or min(specimen.ink.pixels.shape) <= SMALLEST * EM_PIXELS:
        return False
    return specimen.misplacement > LETTER_LEAD or specimen.nearest in ORNAMENTS


def _shaped_symbols(specimens: Sequence[Specimen]) -> dict[Specimen, Meaning]:
    """Of glyphs that stand alone and have no believable text, those that look more like a symbol than a character."""
    large = [(specimen, specimen.ink) for specimen in specimens if specimen.ink]
    if not large:
        return {}
    texts, drawn = _drawn()
    found = {}
    for (specimen, ink), row in zip(
        large, squared_distances(references().embed([i for _, i in large]), drawn), strict=True
    ):
        text, distance = texts[row.argmin()], float(row.min())
        is_letter = (
            specimen.nearest.isalnum() or specimen.nearest in ".°"
        ) and specimen.misplacement < distance + LETTER_LEAD
        if distance < ALIKE and not is_letter:
            is_small = len(ink.pixels) < BULLET * EM_PIXELS
            text = {"●": "•", "■": "▪", "○": "◦"}.get(text, text) if is_small else text
            found[specimen] = Meaning(text.translate(PLAINER), Source.DECIPHERED, 0.99 if distance < SURELY else 0.4)
    return found


@cache
def _drawn() -> tuple[list[str], Vectors]:
    inks = {symbol: ink for symbol in SHAPES if (ink := draw_in_any_font(symbol))}
    wide_box = inks["☐"]._replace(pixels=np.repeat(inks["☐"].pixels, 3, axis=1)[:, ::2])  # as on tax forms
    return [*inks, "☐"], references().embed([*inks.values(), wide_box])
