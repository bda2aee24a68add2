"""Gives a word's letters another spelling, or another confidence."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character
from clearcopy.ocr.proofread.spelling.tokens import hesitated, spelling_of
from clearcopy.ocr.read.alignment import Letter

GUESSED = 0.6  # the confidence of a letter that is changed or suspected without proof


def cleared(letters: Sequence[Letter], chance: float) -> list[Letter]:
    """No list tells a capital from its small letter, so that doubt stays on the first."""
    return [
        letter
        if not index and hesitated(letter, letter.text.swapcase())
        else letter.reading(letter.text, max(letter.character.confidence, chance))
        for index, letter in enumerate(letters)
    ]


def doubted(letters: Sequence[Letter], rival: str) -> list[Letter]:
    differing = {min(edit.src_pos, len(letters) - 1) for edit in Levenshtein.editops(spelling_of(letters), rival)}
    return [guessed(letter, letter.text) if index in differing else letter for index, letter in enumerate(letters)]


def guessed(letter: Letter, text: str) -> Letter:
    return letter._replace(
        character=letter.character._replace(text=text, rivals=(), confidence=min(letter.character.confidence, GUESSED))
    )


def respelt(letters: Sequence[Letter], spelling: str, confidence: float) -> list[Letter]:
    """Where the number of letters changes, the new ones share the ink of the old ones and of a neighbour."""
    read = spelling_of(letters)
    if len(read) == len(spelling):
        pairs = zip(cleared(letters, confidence), spelling, strict=True)
        return [letter if new == letter.text else letter.reading(new, confidence) for letter, new in pairs]
    edits = list(Levenshtein.editops(read, spelling))
    start, end = max(edits[0].src_pos - 1, 0), min(edits[-1].src_pos + 1, len(read))
    new, box = spelling[start : len(spelling) - len(read) + end], Box.around(each.box for each in letters[start:end])
    step = box.width / max(len(new), 1)
    boxes = [box._replace(x0=box.x0 + index * step, x1=box.x0 + (index + 1) * step) for index in range(len(new))]
    changed = [
        Letter(Character(text, at.x0, at.x1, confidence), at, False) for text, at in zip(new, boxes, strict=True)
    ]
    return [*cleared(letters[:start], confidence), *changed, *cleared(letters[end:], confidence)]
