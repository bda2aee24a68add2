"""Asks OCR what a glyph is, by redrawing a few of its words on clean paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from clearcopy.errors import MissingLanguageError
from clearcopy.pdf.drawing import EM_PIXELS, Grey
from clearcopy.progress import checkpoint
from clearcopy.repair.decipher.solver import leading_script
from clearcopy.repair.shapes.alphabet import family, known_as
from clearcopy.repair.specimens import Specimen

# Words read for one glyph, over all pages.
MOST_POLLS = 3
# Glyphs of context kept on each side of the one asked about, and in one strip.
CONTEXT, STRIP = 4, 60
# Ems of paper above and below the baseline, and between words.
ABOVE, BELOW, BETWEEN = 1.05, 0.4, 0.6
# The most characters that one glyph stands for, as in "ffi".
LONGEST_VOTE = 3
READABLE = ("Latin", "Cyrillic", "Greek", "Hebrew")


class Letter(NamedTuple):
    specimen: Specimen
    x: float  # ems from the word's start


Word = Sequence[Letter]


def poll(asked: Sequence[Specimen], words: Sequence[Word]) -> None:
    """Adds to the specimens' votes. With no recogniser for a script they get none, and shapes decide alone."""
    by_script = defaultdict(list)
    for word in _chosen(asked, words):
        script = leading_script(letter.specimen for letter in word)
        by_script[script if script in READABLE else "Latin"].append(word)
    for script, chosen in by_script.items():
        for strip, text in read_words(chosen, script):
            for specimen, vote in _votes([letter.specimen for word in strip for letter in word], text):
                if specimen in asked and specimen.votes.total() < MOST_POLLS:
                    specimen.votes[vote] += 1
    for specimen in asked:
        specimen.polls += 1


def read_words(words: Sequence[Word], script: str) -> list[tuple[list[Word], str]]:
    """The words in strips, each with what OCR reads in it, without spaces."""
    from clearcopy.ocr.lines import read_lines

    strips: list[list[Word]] = [[]]
    for word in words:
        if sum(map(len, strips[-1])) + len(word) > STRIP:
            strips.append([])
        strips[-1].append(word)
    strips = [strip for strip in strips if strip]
    checkpoint()
    try:
        lines = read_lines([_drawn(strip) for strip in strips], script)
    except MissingLanguageError:
        return []
    texts = ["".join(character.text for character in line).replace(" ", "") for line in lines]
    return list(zip(strips, texts, strict=True))


def _chosen(asked: Sequence[Specimen], words: Sequence[Word]) -> list[Word]:
    """Different words for each glyph, the longest first: OCR reads a letter best among others."""
    wanted = {specimen: MOST_POLLS - specimen.votes.total() for specimen in asked}
    distinct = {tuple(letter.specimen for letter in word): word for word in words}
    chosen = []
    for specimens, word in sorted(distinct.items(), key=lambda item: -min(len(item[0]), 2 * CONTEXT)):
        if places := [place for place, specimen in enumerate(specimens) if wanted.get(specimen, 0) > 0]:
            cut = word[max(places[0] - CONTEXT, 0) : min(places[-1], places[0] + STRIP // 2) + CONTEXT + 1]
            chosen.append(cut)
            for specimen in {letter.specimen for letter in cut} & wanted.keys():
                wanted[specimen] -= 1
    return chosen


def _drawn(words: Sequence[Word]) -> Grey:
    placed, x = [], BETWEEN
    for word in words:
        placed += [(letter.specimen.ink, x + letter.x - word[0].x) for letter in word]
        x += max(letter.x + letter.specimen.advance for letter in word) - word[0].x + BETWEEN
    paper = np.zeros((round((ABOVE + BELOW) * EM_PIXELS), round(max(x, 1) * EM_PIXELS)), np.uint8)
    for ink, start in placed:
        if ink:
            top, left = round(ABOVE * EM_PIXELS) - ink.top, round(start * EM_PIXELS) + ink.left
            pixels = ink.pixels[max(-top, 0) :, max(-left, 0) :]
            place = paper[max(top, 0) :, max(left, 0) :][: pixels.shape[0], : pixels.shape[1]]
            np.maximum(place, pixels[: place.shape[0], : place.shape[1]], out=place)
    return np.invert(paper)


def _votes(specimens: Sequence[Specimen], text: str) -> Iterator[tuple[Specimen, str]]:
    """Lines the reading up with our guesses. A stretch where they differ votes only if it can be shared out surely."""
    places = [place for place, specimen in enumerate(specimens) for _ in specimen.meaning.text or "?"]
    guess = [_folded(character) for specimen in specimens for character in specimen.meaning.text or "?"]
    read: dict[int, str] = defaultdict(str)
    spoiled: set[int] = set()
    ours = theirs = 0
    for block in Levenshtein.editops(guess, [_folded(character) for character in text]).as_matching_blocks():
        differing, instead = places[ours : block.a], text[theirs : block.b]
        if len(set(differing)) == 1:
            read[differing[0]] += instead
        elif len(differing) == len(instead):
            for place, character in zip(differing, instead, strict=True):
                read[place] += character
        else:
            spoiled.update(differing or places[max(ours - 1, 0) : ours + 1])
        for step in range(block.size):
            read[places[block.a + step]] += text[block.b + step]
        ours, theirs = block.a + block.size, block.b + block.size
    for place, vote in read.items():
        if place not in spoiled and 0 < len(vote) <= LONGEST_VOTE:
            yield specimens[place], vote


def _folded(character: str) -> str:
    return family(known_as(character) or character)
