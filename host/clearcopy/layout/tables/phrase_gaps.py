"""Joins phrases that a wide gap parts within one cell, and parts those that a narrow gap joins across two."""

from itertools import pairwise
from operator import attrgetter

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import WIDEST_GAP
from clearcopy.layout.tables.phrases import Phrase, PhraseLine
from clearcopy.layout.tables.rules import Rule
from clearcopy.model.glyphs import Source

# Ems. The spaces of a justified line differ by less, and are narrower than the second.
EVEN, WIDEST_SPACE = 0.08, 3
# Ems. Glyphs of one word abut more exactly; text that a border cuts off meets the next cell's text at random.
ABUTTING = 0.06
# Ems by which the letters of one word may overlap.
KERNING = 0.15
# Ems from a rule to the nearest edge of a glyph that it cuts through.
RULE_REACH = 0.5


def apart_at_rule(phrase: Phrase, rule: Rule) -> list[Phrase]:
    """Text that overflows its cell stays in it, even where the next cell's text is painted over it."""
    beyond: set[Char] = set()
    painted = sorted(phrase.chars, key=attrgetter("index"))
    for last, char in zip([None, *painted], painted, strict=False):
        is_beyond = last in beyond if last and _follows(last, char, rule) else char.centre > rule.at
        if is_beyond:
            beyond.add(char)
    sides = [[char for char in phrase.chars if (char in beyond) == side] for side in (False, True)]
    return [Phrase.of(side) for side in sides] if all(sides) else [phrase]


def _follows(last: Char, char: Char, rule: Rule) -> bool:
    gap = (char.x0 - last.x1) / last.size
    if char.glyph.source is Source.OCR or not -KERNING < gap < WIDEST_GAP:
        return False
    is_at_rule = last.x1 - RULE_REACH * last.size < rule.at < char.x0 + RULE_REACH * last.size
    is_new_word = last.text.isalpha() and (char.text.isdigit() or (last.text.islower() and char.text.isupper()))
    return (abs(gap) < ABUTTING and not is_new_word) or not is_at_rule


def with_justified_joined(line: PhraseLine, down: list[Rule]) -> PhraseLine:
    """Words of different lengths with equal gaps between them are one justified line."""
    stretches = [line[:1]]
    for at, (left, right) in enumerate(pairwise(line)):
        is_spread = any(_are_spread(line[start : start + 3]) for start in (at - 1, at) if start >= 0)
        if is_spread and not _is_ruled_between(left, right, down):
            stretches[-1].append(right)
        else:
            stretches.append([right])
    return [Phrase.of_words(stretch) for stretch in stretches]


def _are_spread(words: PhraseLine) -> bool:
    if len(words) < 3 or any(word.is_number for word in words[1:]):
        return False
    first, second = ((right.x0 - left.x1) / left.size for left, right in pairwise(words))
    is_even = abs(first - second) < EVEN and first < WIDEST_SPACE
    is_prose = any(word.text[0].islower() for word in words[1:]) and len(words[1].words) == 1
    return is_even and is_prose and len({round(word.width) for word in words}) == len(words)


def _is_ruled_between(left: Phrase, right: Phrase, down: list[Rule]) -> bool:
    return any(left.centre < rule.at < right.centre and rule.start < right.middle < rule.end for rule in down)
