"""Weighs shape, neighbours, OCR votes and the one-glyph-a-character rule, and gives each open glyph its meaning."""

import math
import string
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cache

import numpy as np
from numpy.typing import NDArray

from clearcopy.language.scripts import script_of
from clearcopy.model.glyphs import Source
from clearcopy.recover.claims import NEAR
from clearcopy.recover.decipher.assignment import Assignment
from clearcopy.recover.decipher.context import EDGE, Sort, context_costs, sort_of
from clearcopy.recover.decipher.dashes import settle_dashes
from clearcopy.recover.decipher.doubts import note_doubts
from clearcopy.recover.decipher.outside_alphabet import is_outside_alphabet, voted_meaning
from clearcopy.recover.shapes.alphabet import (
    ALPHABET,
    DECIPHERED_SCRIPTS,
    INDEX,
    RARITY,
    TWINS,
    family,
    first_twin,
    known_as,
)
from clearcopy.recover.shapes.features import Vectors
from clearcopy.recover.specimens import Meaning, Specimen

# Costs are in nats. A shape counts by the ratio of its distances, so a known face is more decisive than a new one.
SHAPE_WEIGHT, SHAPE_NOISE = 6.0, 0.15
# The usual distance of a font's glyphs up to which it is one of the reference faces, and their shapes settle all.
KNOWN_FACE = 0.05
# Squared distance beyond the best entry from which an entry's cost grows in step with it.
CONTENDERS = 2.0
# In a strange face a look-alike costs no more than this: its 1 may be drawn as an I.
LOOK_ALIKE = 7.0
# A second glyph for the same character is rare, but fonts do have alternates.
DUPLICATE = 6.5
# Among so many numbers there is a 0 and a 1, even if they are drawn like letters.
MISSING_DIGIT = 3.0
# One OCR vote: for the family of look-alikes, and on top for the member, which OCR often gets wrong.
FAMILY_VOTE, MEMBER_VOTE = 2.0, 0.4
# The lead over the runner-up at which a reading is as likely wrong as right, allowing for all that the costs ignore.
EVEN_LEAD = 1.5
# A shape this far from its references needs OCR's word too.
UNFAMILIAR = 1.8
# A letter of an alphabet that none of its words' plain letters are in.
OTHER_SCRIPT = 3.0
# A letter that looks like a Latin one, of an alphabet that the page doesn't use. A second glyph is likelier.
ABSENT_TWIN = 4.0
# However often a glyph stands among letters, it may be a slash.
MOST_CONTEXT = 16.0
# For each listed word that a reading makes, up to the second figure's words. From the third it needs no other witness.
LISTED_WORD, MOST_LISTED, WELL_SPELLED = 2.5, 4, 2
# Strokes and rings decide numbers and codes, and are alike in many faces. One that is drawn fewer times than
# the second figure needs this much more of a lead.
TWIN_LEAD, RARE = 1.6, 8
# A reading as sure as this is not put to OCR, nor solved again unless another glyph lays claim to it.
SURE = 0.97
# A glyph lays claim to this many of the entries that are nearest to it.
CLAIMED = 3
ROUNDS = 3

_RARITY = np.array([RARITY[text] for text in ALPHABET], np.float32)
_OF_SCRIPT = {script: np.array([script_of(text) == script for text in ALPHABET]) for script in DECIPHERED_SCRIPTS}
_TWINS = frozenset(TWINS.replace(" ", ""))
_IS_TWIN = np.array([text in _TWINS for text in ALPHABET])
# Taking one of these for another in its family changes no word or number, so it is not worth the user's look.
_MATTER_OF_TASTE = frozenset("-–—−'‘’\"“”•▪■")


def solve(fonts: Sequence[Sequence[Specimen]], unsure: Iterable[Specimen]) -> None:
    """Each font is all of its specimens. Words run across fonts, so they are solved together."""
    wanted = set(unsure)
    puzzles = [_Puzzle(font, wanted) for font in fonts if not wanted.isdisjoint(font)]
    everyone = [specimen for font in fonts for specimen in font] if puzzles else []
    for round_ in range(ROUNDS):
        before, language = [specimen.meaning.text for specimen in everyone], _language_costs(everyone)
        for puzzle in puzzles:
            puzzle.improve(language)
        if round_ and before == [specimen.meaning.text for specimen in everyone]:
            break


def leading_script(specimens: Iterable[Specimen]) -> str:
    scripts = _scripts(specimens)
    return scripts.most_common(1)[0][0] if scripts else "Latin"


def _scripts(specimens: Iterable[Specimen]) -> Counter[str]:
    scripts: Counter[str] = Counter()
    for specimen in specimens:
        text = specimen.meaning.text
        if text not in _TWINS and (script := script_of(text)):
            scripts[script] += specimen.count
    return scripts


def _language_costs(specimens: Sequence[Specimen]) -> Vectors:
    """What the page's other letters make likely: their alphabet, and their capitals (Đ beside đ, Ð beside ð)."""
    scripts = _scripts(specimens)
    scripts["Latin"] += 1 + scripts.total() // 4  # codes, units and names bring it into every language
    most = max(scripts[script] for script in DECIPHERED_SCRIPTS)
    costs = np.zeros(len(ALPHABET), np.float32)
    for script in DECIPHERED_SCRIPTS:
        costs[_OF_SCRIPT[script]] = -math.log(scripts[script] / most + 0.03)
        costs[_OF_SCRIPT[script] & _IS_TWIN] += ABSENT_TWIN * (not scripts[script])
    for text in {specimen.meaning.text for specimen in specimens}:
        if text.islower() and text.upper() in INDEX:
            costs[INDEX[text.upper()]] -= RARITY[text.upper()]
    return costs


class _Puzzle:
    def __init__(self, font: Sequence[Specimen], unsure: Set[Specimen]) -> None:
        self.font = font
        claimed = {family(text) for specimen in font if specimen in unsure for text in _claims(specimen)}
        at_stake = [
            s for s in font if s.is_open and (s in unsure or _is_unsolved(s) or family(s.meaning.text) in claimed)
        ]
        self._solved = at_stake
        self._open = sorted((s for s in at_stake if not is_outside_alphabet(s)), key=lambda specimen: -specimen.count)
        near = [specimen.distance for specimen in font if specimen.likeness and not is_outside_alphabet(specimen)]
        self._strangeness = float(np.median(near)) if near else 0.0
        self._own = np.array([_own_costs(specimen, self._strangeness) for specimen in self._open])
        for specimen in at_stake:
            if is_outside_alphabet(specimen):
                specimen.meaning = voted_meaning(specimen)
        for specimen, costs in zip(self._open, self._own, strict=True):
            specimen.meaning = Meaning(ALPHABET[costs.argmin()], Source.DECIPHERED)
        # Some fonts hold several faces, and then a second glyph for a letter says little.
        plain = Counter(s.meaning.text for s in font if s.is_open and s.meaning.text in "adefghkmnrt")
        self._duplicate = DUPLICATE if plain.total() <= len(plain) + 2 else DUPLICATE / 5
        self._taken = np.zeros(len(ALPHABET), np.float32)
        for specimen in font:
            if specimen not in at_stake and specimen.meaning.text in INDEX:
                self._taken[INDEX[specimen.meaning.text]] = self._duplicate

    def improve(self, language: Vectors) -> None:
        if not self._open:
            return
        costs = self._own + np.array([_context(specimen) for specimen in self._open]) + language + self._taken
        assignment = Assignment(costs, [specimen.font_glyph.glyph_id for specimen in self._open], self._duplicate)
        for row, specimen in enumerate(self._open):
            specimen.meaning = _meaning(
                specimen, ALPHABET[assignment.choices[row]], assignment.changes(row), self._strangeness
            )
        digits = {specimen.meaning.text for specimen in self.font} & set(string.digits)
        for missing in {"0", "1"} - digits if len(digits) >= 7 else ():
            self._taken[INDEX[missing]] = -MISSING_DIGIT
        if self._strangeness > KNOWN_FACE:
            settle_dashes(self.font)
            note_doubts(self._solved, self.font, is_one_face=self._duplicate == DUPLICATE)


def _claims(specimen: Specimen) -> list[str]:
    nearest = np.argpartition(specimen.likeness.placed, CLAIMED)[:CLAIMED] if specimen.likeness else ()
    return [*(ALPHABET[index] for index in nearest), *specimen.votes, *(t for t, n in specimen.spellings.items() if n)]


def _is_unsolved(specimen: Specimen) -> bool:
    """It was opened since the font was last solved."""
    return specimen.meaning.source is Source.LAYER


def _context(specimen: Specimen) -> Vectors:
    costs = context_costs(map(_sort, specimen.before), map(_sort, specimen.after))
    if scripts := _scripts(specimen.fellows - {specimen}):
        for script in DECIPHERED_SCRIPTS:
            costs[_OF_SCRIPT[script]] += OTHER_SCRIPT * (script not in scripts)
    return np.asarray(np.minimum(costs - costs.min(), MOST_CONTEXT), np.float32)


def _sort(neighbour: Specimen | None) -> Sort:
    return sort_of(neighbour.meaning.text) if neighbour else EDGE


def _own_costs(specimen: Specimen, strangeness: float) -> Vectors:
    assert specimen.likeness
    distances = specimen.likeness.placed
    best, noise = distances.min(), SHAPE_NOISE + strangeness
    costs: Vectors = SHAPE_WEIGHT * np.log((distances + noise) / (best + noise))
    costs += np.maximum(distances - best - CONTENDERS, 0)
    if strangeness > KNOWN_FACE:
        look_alikes = _in_family(specimen.nearest)
        costs[look_alikes] = np.minimum(costs[look_alikes], LOOK_ALIKE)
    costs += _RARITY
    for vote, count in specimen.votes.items():
        if entry := known_as(vote):
            costs -= count * _vote_for(entry)
    for text, listed in specimen.spellings.items():
        costs[INDEX[text]] -= LISTED_WORD * min(listed, MOST_LISTED)
    if claim := known_as(specimen.font_glyph.claim):
        costs[INDEX[claim]] -= specimen.claim_weight
    return costs


@cache
def _vote_for(entry: str) -> Vectors:
    twins = np.array([first_twin(text) == first_twin(entry) for text in ALPHABET])
    return np.asarray(FAMILY_VOTE * _in_family(entry) + MEMBER_VOTE * twins, np.float32)


@cache
def _in_family(text: str) -> NDArray[np.bool_]:
    return np.array([family(other) == family(text) for other in ALPHABET])


def _meaning(specimen: Specimen, text: str, changes: Vectors, strangeness: float) -> Meaning:
    assert specimen.likeness
    agreeing = sum(count for vote, count in specimen.votes.items() if _same(vote, text))
    distance = specimen.likeness.placed[INDEX[text]]
    outvoted = specimen.votes.total() > 2 * agreeing
    listed = specimen.spellings.get(text, 0)
    is_far = specimen.distance > NEAR or distance > NEAR + (0 if specimen.votes.total() > 1 else NEAR / 2 + strangeness)
    if is_far and not agreeing and listed < 1:
        return voted_meaning(specimen)
    rivals = ~_in_family(text) if text in _MATTER_OF_TASTE else np.arange(len(ALPHABET)) != INDEX[text]
    needed = EVEN_LEAD + TWIN_LEAD * (
        strangeness > KNOWN_FACE and text in "lI1O0" and listed < 1 and specimen.count < RARE
    )
    confidence = 1 / (1 + math.exp(min(needed - float(changes[rivals].min()), 30)))
    # OCR is sure of digits and stops, but takes an ornate capital or a squarish bracket for another as shapes do.
    is_hard = text in ("[", "]", "/") or (text.isalpha() and specimen.distance > NEAR and agreeing < 2)
    is_odd = distance > UNFAMILIAR and (not agreeing or is_hard)
    if listed < 1 and ((outvoted and distance > UNFAMILIAR / 2) or (is_odd and text not in _MATTER_OF_TASTE)):
        confidence = min(confidence, 0.4)
    if script_of(text) and script_of(text) not in (_scripts(specimen.fellows - {specimen}) or [script_of(text)]):
        confidence = min(confidence, 0.9)  # an alphabet of its own in a word is worth a vote
    if specimen.claim_weight and known_as(specimen.font_glyph.claim) == text:
        return Meaning(specimen.font_glyph.claim, Source.LAYER, confidence)
    return Meaning(text, Source.DECIPHERED, confidence)


def _same(vote: str, text: str) -> bool:
    return family(known_as(vote) or vote).lower() == family(text).lower()
