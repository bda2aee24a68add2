"""Checks what is claimed for a glyph against its picture."""

import unicodedata
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache

import numpy as np

from clearcopy.language.characters import MIRRORED
from clearcopy.language.scripts import MATHEMATICAL, script_of
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.pdf.typeface import draw_in_any_font
from clearcopy.recover.shapes.alphabet import ALPHABET, DECIPHERED_SCRIPTS, INDEX, family, known_as
from clearcopy.recover.shapes.features import Vectors
from clearcopy.recover.shapes.references import references, squared_distances
from clearcopy.recover.specimens import Specimen

# All in squared distance between shapes. 99 in 100 letters of an unseen face are this near to a reference.
NEAR = 2.6
# A claim that fits this much worse than the best entry is doubted; digits get less slack, as a wrong one costs most.
MISFIT, DIGIT_MISFIT = 0.7, 0.35
# A claim that had to be drawn has one face to match, not a hundred.
DRAWN_MISFIT = 2.5
# Glyphs that a whole font's claims are tested on, and the fewest that tell anything.
SAMPLE, QUORUM = 32, 8
# In a sound font most glyphs look more like their own claim than like nine in ten of the others'. By chance few do.
TOP_RANKS, SOUND_SHARE = 0.1, 0.35
# A sound font has at most one glyph that looks more like this share of the other claims than like its own.
LOW_RANK = 0.3
ALPHABETS = ("", MATHEMATICAL, *DECIPHERED_SCRIPTS)
# Some faces draw round ones nearly square.
BRACKETS = ("(", ")", "[", "]")
HEBREW_STROKES = ("ו", "ן")
DIGITS = [INDEX[digit] for digit in "0123456789"]


class Fit(Enum):
    FITS = auto()
    MISFITS = auto()
    MISSING = auto()  # no claim, or one that is no text
    FOREIGN = auto()  # in a script that has no reference shapes


def is_text(claim: str) -> bool:
    return bool(claim.strip()) and all(
        unicodedata.category(character) not in ("Cc", "Co", "Cs", "Cn") and character != "\ufffd" for character in claim
    )


def is_private(claim: str) -> bool:
    return len(claim) == 1 and unicodedata.category(claim) == "Co"


def is_foreign(claim: str) -> bool:
    return is_text(claim) and known_as(claim) is None and script_of(claim) not in ALPHABETS


def fit_of(specimen: Specimen, claim: str) -> Fit:
    if not is_text(claim):
        return Fit.MISSING
    entry = known_as(claim)
    if not specimen.likeness or entry is None:
        if specimen.distance < 1 and _is_plainly_not(specimen, claim):
            return Fit.MISFITS
        return Fit.FOREIGN if is_foreign(claim) else Fit.FITS
    distances, best = specimen.likeness.shape, specimen.distance
    misfit = distances[_passable(entry)].min() - best
    if entry.isdigit() and distances[INDEX[entry]] - distances[DIGITS].min() > DIGIT_MISFIT + best / 2 and misfit > 0:
        return Fit.MISFITS
    return Fit.MISFITS if misfit > MISFIT + best / 2 else Fit.FITS


def _is_plainly_not(specimen: Specimen, claim: str) -> bool:
    """For a glyph that looks like one of ours, and a claim that has no references."""
    if len(claim) > 1:
        return claim.isascii() and specimen.nearest.isalpha() and specimen.nearest.lower() != claim.lower()
    drawn = None if unicodedata.category(claim)[0] == "M" or claim in "⋯⋮⋱" else _drawn(claim)
    if drawn is None or not specimen.ink:
        return False
    return bool(squared_distances(references().embed([specimen.ink]), drawn).min() > specimen.distance + DRAWN_MISFIT)


def are_shuffled(claims: Mapping[Specimen, str]) -> bool:
    """Tests a font in any script: does each glyph look more like its own claim than like the others?"""
    ranks = _ranks(claims, SAMPLE)
    return bool(len(ranks) and (ranks <= TOP_RANKS).mean() < SOUND_SHARE)


def are_partly_false(claims: Mapping[Specimen, str]) -> bool:
    """For a shaped script, whose glyphs are few enough to try nearly all."""
    return bool((_ranks({s: text for s, text in claims.items() if not s.is_square}, 3 * SAMPLE) > LOW_RANK).sum() > 1)


def _ranks(claims: Mapping[Specimen, str], most: int) -> Vectors:
    """For each of the commonest glyphs, the share of the others' claims that it looks more like than its own."""
    tested = [
        (specimen.ink, drawn)
        for specimen in sorted(claims, key=lambda specimen: -specimen.count)[:most]
        if specimen.ink and len(claims[specimen]) == 1 and (drawn := _drawn(claims[specimen])) is not None
    ]
    if len(tested) < QUORUM:
        return np.zeros(0, np.float32)
    glyphs = references().embed([ink for ink, _ in tested])
    distances = np.stack([squared_distances(glyphs, drawn).min(axis=1) for _, drawn in tested], axis=1)
    return np.asarray((distances < distances.diagonal()[:, None]).mean(axis=1), np.float32)


def is_miscast(specimen: Specimen) -> bool:
    """An Indic vowel sign that is claimed to be a letter: it hangs over the glyphs beside it, as no letter does."""
    claim, ink = specimen.font_glyph.claim, specimen.ink
    if not ink or not "\u0900" <= claim[:1] <= "\u0dff" or unicodedata.category(claim[-1]) != "Lo":
        return False
    overhang = max((ink.left + ink.pixels.shape[1]) / EM_PIXELS - specimen.advance, -ink.left / EM_PIXELS)
    return len(claim) == 1 and overhang > 0.2


@cache
def _passable(entry: str) -> list[int]:
    """The entries whose shape a glyph may have with this claim: look-alikes, capitals for lower case, raised forms."""
    families = {family(entry), family(entry.upper()), entry.translate(MIRRORED)}
    families.update("l" if entry in HEBREW_STROKES else ())
    families.update(BRACKETS if entry in BRACKETS else ())
    return [
        index
        for index, text in enumerate(ALPHABET)
        if family(text) in families or unicodedata.normalize("NFKC", text) == entry
    ]


@cache
def _drawn(character: str) -> Vectors | None:
    inks = [ink for form in _forms().get(character, character) if (ink := draw_in_any_font(form))]
    return references().embed(inks) if inks else None


@cache
def _forms() -> dict[str, str]:
    """Each Arabic letter with its initial, medial and final shapes."""
    forms: dict[str, str] = {}
    for form in map(chr, (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5))):
        letter = unicodedata.normalize("NFKC", form)
        forms[letter] = forms.get(letter, letter) + form
    return forms
