"""Dirt that the recogniser took for a stop, a comma or a hyphen."""

from collections.abc import Sequence
from statistics import median

from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

SIGNS = frozenset(".,·-'`‘’")
FEWEST_STOPS = 3
# A sign whose box is smaller than this share of the page's usual stop is a speck.
SMALLEST = 0.3
# Ems above the baseline from which a dot is no stop.
FLOATING = 0.2
SHORTEST_HYPHEN = 0.14  # ems
# On a page of prose, a character or two that are smaller than this share of its type are dirt in the margin.
TINY, FEW = 0.45, 2


def without_specks(lines: Sequence[OcrLine]) -> list[OcrLine]:
    stops = [_size(each, line) for line in lines for each in line.letters if each.text == "." and each.apart]
    least = SMALLEST * median(stops) if len(stops) >= FEWEST_STOPS else 0
    cleaned = []
    for line in lines:
        words = [kept for word in line.words if (kept := _without(word, line, least))]
        cleaned.append(line.with_words(words) if words else line)
    return cleaned


def without_dirt(lines: Sequence[OcrLine]) -> list[OcrLine]:
    """For a page of prose."""
    usual = median(line.em / line.strip.scale for line in lines)
    return [line for line in lines if len(line.text) > FEW or line.em / line.strip.scale > TINY * usual]


def _without(word: Sequence[Letter], line: OcrLine, least: float) -> list[Letter]:
    """A sign in a number stays, however faint: to drop it would change the amount."""
    if any(letter.text.isdigit() for letter in word) or not line.is_measured:
        return list(word)
    if word[0].text == "-" and word[1:] and word[0].apart and word[0].box.width < SHORTEST_HYPHEN * line.em:
        word = word[1:]  # elsewhere in a word, it is more likely what is left of a hyphen
    kept = [letter for letter in word if not _is_speck(letter, line, least)]
    return [letter for before, letter in zip([None, *kept], kept, strict=False) if not _is_echo(before, letter)]


def _is_echo(before: Letter | None, letter: Letter) -> bool:
    """The recogniser may give one apostrophe twice, once curly and once straight."""
    return before is not None and before.text == letter.text == "’" and not (before.apart and letter.apart)


def _is_speck(letter: Letter, line: OcrLine, least: float) -> bool:
    if letter.text not in SIGNS or not letter.apart:
        return False
    is_floating = letter.text in ".," and line.baseline - letter.box.y1 > FLOATING * line.em
    return is_floating or _size(letter, line) < least


def _size(letter: Letter, line: OcrLine) -> float:
    return letter.box.area / line.em**2
