"""Asks OCR what a glyph is, by redrawing a few of its words on clean paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Levenshtein

from clearcopy.errors import MissingLanguageError
from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.recover.decipher.solver import leading_script
from clearcopy.recover.shapes.alphabet import DECIPHERED_SCRIPTS, family, known_as
from clearcopy.recover.specimens import PlacedSpecimen, Specimen, SpecimenWord

if TYPE_CHECKING:
    from clearcopy.ocr.lines import Character

# Words read for one glyph, over all pages.
MOST_POLLS = 3
# Glyphs of context kept on each side of the one asked about, and in one strip.
CONTEXT, STRIP = 4, 60
# Ems of paper above and below the baseline, and between words.
ABOVE, BELOW, BETWEEN = 1.05, 0.4, 0.6
# The most characters that one glyph stands for, as in "ffi".
LONGEST_VOTE = 3


def poll(asked: Sequence[Specimen], words: Sequence[SpecimenWord]) -> None:
    """Adds to the specimens' votes. With no recogniser for a script they get none, and shapes decide alone."""
    by_script = defaultdict(list)
    for word in _chosen(asked, words):
        script = leading_script(letter.specimen for letter in word)
        square = sum(letter.specimen.is_square for letter in word) > len(word) / 2
        is_a_word = script in DECIPHERED_SCRIPTS and not square and len(word) > 2  # not a formula's Greek letter
        by_script[script if is_a_word else "Latin"].append(word)
    voters = set(asked)
    for script, chosen in by_script.items():
        for letters, line in read_words(chosen, script):
            for specimen, vote in _votes(letters, line):
                if specimen in voters and specimen.votes.total() < MOST_POLLS:
                    specimen.votes["".join(character.text for character in vote)] += 1
                    specimen.surest_vote = max(specimen.surest_vote, min(character.confidence for character in vote))
    for specimen in asked:
        specimen.polls += 1


def read_words(words: Sequence[SpecimenWord], script: str) -> list[tuple[SpecimenWord, list["Character"]]]:
    """The words set in lines, each with what OCR reads in it, without spaces."""
    from clearcopy.ocr.lines import read_lines

    lines = list(_set_in_lines(words))
    try:
        readings = read_lines([_drawn(line) for line in lines], script)
    except MissingLanguageError:
        return []
    return [(line, [c for c in read if c.text != " "]) for line, read in zip(lines, readings, strict=True)]


def _chosen(asked: Sequence[Specimen], words: Sequence[SpecimenWord]) -> list[SpecimenWord]:
    """Different words for each glyph, the longest first: OCR reads a letter best among others."""
    wanted = {s: 1 if s.is_square and not s.polls else MOST_POLLS - s.votes.total() for s in asked}
    pieces = (word[start : start + STRIP // 2] for word in words for start in range(0, len(word), STRIP // 2))
    distinct = {tuple(letter.specimen for letter in word): word for word in pieces}
    chosen = []
    for specimens, word in sorted(distinct.items(), key=lambda item: -min(len(item[0]), 2 * CONTEXT)):
        if places := [place for place, specimen in enumerate(specimens) if wanted.get(specimen, 0) > 0]:
            cut = word[max(places[0] - CONTEXT, 0) : places[-1] + CONTEXT + 1]
            chosen.append(cut)
            for specimen in {letter.specimen for letter in cut} & wanted.keys():
                wanted[specimen] -= 1
    return chosen


def _set_in_lines(words: Sequence[SpecimenWord]) -> Iterator[SpecimenWord]:
    line: list[PlacedSpecimen] = []
    for word in words:
        if line and len(line) + len(word) > STRIP:
            yield line
            line = []
        start = _end(line) + BETWEEN - min(letter.x for letter in word)
        line += [PlacedSpecimen(letter.specimen, letter.x + start) for letter in word]
    if line:
        yield line


def _end(line: SpecimenWord) -> float:
    return max((letter.x + letter.specimen.advance for letter in line), default=0)


def _drawn(line: SpecimenWord) -> Grey:
    paper = np.zeros((round((ABOVE + BELOW) * EM_PIXELS), round((_end(line) + BETWEEN) * EM_PIXELS)), np.uint8)
    for specimen, x in line:
        if ink := specimen.ink:
            top, left = round(ABOVE * EM_PIXELS) - ink.top, round(x * EM_PIXELS) + ink.left
            pixels = ink.pixels[max(-top, 0) :, max(-left, 0) :]
            place = paper[max(top, 0) :, max(left, 0) :][: pixels.shape[0], : pixels.shape[1]]
            np.maximum(place, pixels[: place.shape[0], : place.shape[1]], out=place)
    return np.invert(paper)


def _votes(letters: SpecimenWord, line: Sequence["Character"]) -> Iterator[tuple[Specimen, list["Character"]]]:
    """An ideograph's vote is what was read in its square. Letters are too narrow for that, and go by their order."""
    rest = []
    for specimen, x in letters:
        inside = [c for c in line if 0 < c.centre / EM_PIXELS - x < specimen.advance] if specimen.is_square else []
        if len(inside) == 1 and inside[0].text >= "\u3001":
            yield specimen, inside
            line = [character for character in line if character is not inside[0]]
        else:
            rest.append(specimen)
    yield from _aligned(rest, line)


def _aligned(
    specimens: Sequence[Specimen], line: Sequence["Character"]
) -> Iterator[tuple[Specimen, list["Character"]]]:
    """Lines the reading up with our guesses. A stretch where they differ votes only if it can be shared out surely."""
    places = [place for place, specimen in enumerate(specimens) for _ in specimen.meaning.text or "?"]
    guess = [_folded(character) for specimen in specimens for character in specimen.meaning.text or "?"]
    read: dict[int, list[Character]] = defaultdict(list)
    spoiled: set[int] = set()
    ours = theirs = 0
    for block in Levenshtein.editops(guess, [_folded(character.text) for character in line]).as_matching_blocks():
        differing, instead = places[ours : block.a], line[theirs : block.b]
        if len(set(differing)) == 1:
            read[differing[0]] += instead
        elif len(differing) == len(instead):
            for place, character in zip(differing, instead, strict=True):
                read[place].append(character)
        else:
            spoiled.update(differing or places[max(ours - 1, 0) : ours + 1])
        for step in range(block.size):
            read[places[block.a + step]].append(line[block.b + step])
        ours, theirs = block.a + block.size, block.b + block.size
    for place, vote in read.items():
        if place not in spoiled and 0 < len(vote) <= LONGEST_VOTE:
            yield specimens[place], vote


def _folded(character: str) -> str:
    return family(known_as(character) or character)
