"""Weighs shape, neighbours, OCR votes and the one-glyph-a-character rule, and gives each open glyph its meaning."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from clearcopy.model import Source
from clearcopy.repair.claims import NEAR, is_text
from clearcopy.repair.decipher.context import EDGE, Sort, context_costs, sort_of
from clearcopy.repair.shapes.alphabet import ALPHABET, INDEX, RARITY, TWINS, family, first_twin, known_as, script_of
from clearcopy.repair.shapes.features import Vectors
from clearcopy.repair.specimens import UNKNOWN, Meaning, Specimen

# Costs are in nats. A shape counts by the ratio of its distances: a face that we know is decisive, an unseen one less so.
SHAPE_WEIGHT, SHAPE_NOISE = 6.0, 0.15
# Squared distance beyond the best entry at which no neighbour or vote can make another entry right.
CONTENDERS = 2.0
# A second glyph for the same character is rare, but fonts do have alternates.
DUPLICATE = 5.0
# One OCR vote: for the family of look-alikes, and on top for the member, which OCR often gets wrong.
FAMILY_VOTE, MEMBER_VOTE = 2.0, 0.4
# The lead over the runner-up at which a reading is as likely wrong as right, allowing for all that the costs ignore.
EVEN_LEAD = 1.5
# A shape this far from its references needs OCR's word too.
UNFAMILIAR = 1.8
ROUNDS = 3

_RARITY = np.array([RARITY[text] for text in ALPHABET], np.float32)
_FAMILIES = np.array([family(text) for text in ALPHABET])
_SCRIPTS = np.array([script_of(text) for text in ALPHABET])
_TWINS = frozenset(TWINS.replace(" ", ""))
# Taking one of these for another in its family changes no word or number, so it is not worth the user's look.
_MATTER_OF_TASTE = frozenset("-–—−'‘’\"“”•▪■")


def solve(fonts: Iterable[Sequence[Specimen]]) -> None:
    """Each font is all of its specimens. Words run across fonts, so they are solved together."""
    puzzles = [_Puzzle(font) for font in fonts]
    for _ in range(ROUNDS):
        scripts = _script_costs(specimen for puzzle in puzzles for specimen in puzzle.font)
        for puzzle in puzzles:
            puzzle.improve(scripts)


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


def _script_costs(specimens: Iterable[Specimen]) -> Vectors:
    scripts = _scripts(specimens)
    scripts["Latin"] += 1 + scripts.total() // 10  # codes, units and names bring it into every language
    most = max(scripts.values())
    costs = np.zeros(len(ALPHABET), np.float32)
    for script in ("Latin", "Cyrillic", "Greek", "Hebrew"):
        costs[script == _SCRIPTS] = -math.log(scripts[script] / most + 0.03)
    return costs


class _Puzzle:
    def __init__(self, font: Sequence[Specimen]) -> None:
        self.font = font
        self._open = sorted((s for s in font if s.is_open), key=lambda specimen: -specimen.count)
        self._own = np.array([_own_costs(specimen) for specimen in self._open])
        self._taken = np.zeros(len(ALPHABET), np.float32)
        for specimen in font:
            if not specimen.is_open and specimen.meaning.text in INDEX:
                self._taken[INDEX[specimen.meaning.text]] = DUPLICATE
        for specimen, costs in zip(self._open, self._own, strict=True):
            specimen.meaning = Meaning(ALPHABET[costs.argmin()], Source.DECIPHERED)

    def improve(self, scripts: Vectors) -> None:
        if not self._open:
            return
        contexts = [context_costs(map(_sort, s.before), map(_sort, s.after)) for s in self._open]
        costs = self._own + np.array(contexts) + scripts + self._taken
        glyph_ids = np.array([specimen.sign.glyph_id for specimen in self._open])
        choices = _assigned(costs, glyph_ids)
        for row, specimen in enumerate(self._open):
            changes = _changes(costs, choices, glyph_ids, row)
            specimen.meaning = _meaning(specimen, ALPHABET[choices[row]], changes)


def _sort(neighbour: Specimen | None) -> Sort:
    return sort_of(neighbour.meaning.text) if neighbour else EDGE


def _own_costs(specimen: Specimen) -> Vectors:
    assert specimen.likeness
    distances = specimen.likeness.placed
    best = distances.min()
    costs: Vectors = SHAPE_WEIGHT * np.log((distances + SHAPE_NOISE) / (best + SHAPE_NOISE)) + _RARITY
    costs[distances > best + CONTENDERS] += 100
    for vote, count in specimen.votes.items():
        if entry := known_as(vote):
            costs[family(entry) == _FAMILIES] -= FAMILY_VOTE * count
            costs[[INDEX[twin] for twin in ALPHABET if first_twin(twin) == first_twin(entry)]] -= MEMBER_VOTE * count
    if claim := known_as(specimen.sign.claim):
        costs[INDEX[claim]] -= specimen.claim_weight
    return costs


def _assigned(costs: Vectors, glyph_ids: Vectors) -> list[int]:
    """Each row's entry: the cheapest, then moves and swaps for as long as they pay."""
    choices = [int(choice) for choice in costs.argmin(axis=1)]
    for _ in range(ROUNDS):
        settled = True
        for row in reversed(range(len(choices))):
            changes = _changes(costs, choices, glyph_ids, row)
            if changes.min() < -1e-3:
                wanted, settled = int(changes.argmin()), False
                holder = choices.index(wanted) if wanted in choices else None
                if holder is not None and costs[holder, choices[row]] - costs[holder, wanted] < DUPLICATE:
                    choices[holder] = choices[row]
                choices[row] = wanted
        if settled:
            break
    return choices


def _changes(costs: Vectors, choices: Sequence[int], glyph_ids: Vectors, row: int) -> Vectors:
    """How the total cost changes if this row takes each entry, sharing it or swapping with its holder."""
    own = choices[row]
    others = np.flatnonzero(glyph_ids != glyph_ids[row])
    held = np.array(choices)[others]
    shares = own in held
    changes: Vectors = costs[row] - costs[row, own] - DUPLICATE * shares
    swapping = costs[others, own] - costs[others, held] + DUPLICATE * shares
    changes[held] += np.minimum(swapping, DUPLICATE)
    changes[own] = 0
    return changes


def _meaning(specimen: Specimen, text: str, changes: Vectors) -> Meaning:
    assert specimen.likeness
    agreeing = sum(count for vote, count in specimen.votes.items() if _same(vote, text))
    distance = specimen.likeness.placed[INDEX[text]]
    if specimen.votes and distance > UNFAMILIAR and not agreeing:
        vote, count = specimen.votes.most_common(1)[0]
        if count > 1 or distance > NEAR:
            return Meaning(vote, Source.DECIPHERED, 0.6 if count > 2 else 0.4)
    if specimen.distance > NEAR and not agreeing:
        claim = specimen.sign.claim
        return Meaning(claim if is_text(claim) else UNKNOWN, Source.LAYER, 0.0)
    rivals = family(text) != _FAMILIES if text in _MATTER_OF_TASTE else np.arange(len(ALPHABET)) != INDEX[text]
    confidence = 1 / (1 + math.exp(min(EVEN_LEAD - float(changes[rivals].min()), 30)))
    outvoted = specimen.votes.total() > 2 * agreeing and distance > UNFAMILIAR / 3
    if outvoted or (distance > UNFAMILIAR and not agreeing and text not in _MATTER_OF_TASTE):
        confidence = min(confidence, 0.4)
    if specimen.claim_weight and known_as(specimen.sign.claim) == text:
        return Meaning(specimen.sign.claim, Source.LAYER, confidence)
    return Meaning(text, Source.DECIPHERED, confidence)


def _same(vote: str, text: str) -> bool:
    return family(known_as(vote) or vote).lower() == family(text).lower()
