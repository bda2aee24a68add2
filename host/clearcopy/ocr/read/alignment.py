"""Which ink belongs to which character. A recogniser gives only rough places, and skips what it doesn't know."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from clearcopy.language.characters import is_full_width
from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character, words_of
from clearcopy.ocr.find.strip import Strip

# Rough widths of ink, in strip heights.
NARROW, USUAL, WIDE, SQUARE = 0.14, 0.38, 0.58, 0.72
NARROW_CHARACTERS = frozenset("iíìîïıjlłIİ1!|.,:;'‘’`´()[]tfr-·。、，：；（）「」")
WIDE_CHARACTERS = frozenset("mwMW%@—Œœæ&…OQDGHN")
FLAT_CHARACTERS = frozenset("-–—._")
IN_PIECES = frozenset('%‰"“”„«»…№ыЫ')
# What the alignment pays, in strip heights of displacement, for each departure from one column a character.
TOUCHING, BROKEN, UNREAD, INVENTED, UNLIKE = 0.22, 0.22, 0.55, 0.7, 0.8
GOOD_FIT = 0.25
PARTING = 0.14  # strip heights of white, at the least, between two words
REACH = 0.8  # strip heights; a character is never further than this from its ink
MOST_TOUCHING, MOST_PIECES = 12, 4


class Letter(NamedTuple):
    """A character and its ink, in the strip's pixels."""

    character: Character
    box: Box
    apart: bool  # from its neighbours, so that its box is exact

    @property
    def text(self) -> str:
        return self.character.text

    def reading(self, text: str, confidence: float) -> "Letter":
        """The same ink, settled as `text`."""
        read, x0, x1, _, rivals = self.character
        return Letter(Character(text, x0, x1, confidence, rivals if text == read else ()), self.box, self.apart)


class Alignment(NamedTuple):
    letters: list[Letter]  # without the spaces
    unread: list[Box]  # ink that no character accounts for

    @property
    def quality(self) -> float:
        """The share of the ink's width that was read, weighted by confidence."""
        read = sum(letter.box.width * letter.character.confidence for letter in self.letters)
        return read / (sum(box.width for box in [*self.unread, *(letter.box for letter in self.letters)]) or 1)


def columns_of(strip: Strip) -> list[Box]:
    """Blots that stand above each other, like a letter and its accent, make one column."""
    columns: list[Box] = []
    for corners in strip.blots[:, :4].tolist():
        box = Box(*corners)
        if (
            columns
            and box.x0 < columns[-1].x1
            and columns[-1].overlap(box).width > 0.55 * min(box.width, columns[-1].width)
        ):
            box = Box.around([columns.pop(), box])
        columns.append(box)
    return columns


def align(line: Sequence[Character], columns: Sequence[Box], height: float) -> Alignment:
    """Word by word, where white parts the words, since most words have one column a character and need no search."""
    whole, start = Alignment([], []), 0
    words, run = words_of(line), list[Character]()
    for word, following in zip(words, [*words[1:], None], strict=False):
        run += word
        end = _parting(columns, start, word[-1], following[0], height) if following else len(columns)
        if end is not None:
            part = _one_to_one(run, columns[start:end], height) or _cheapest(run, columns[start:end], height)
            whole.letters.extend(part.letters)
            whole.unread.extend(part.unread)
            start, run = end, []
    whole.unread.extend(columns[start:])
    return whole


def _parting(columns: Sequence[Box], start: int, left: Character, right: Character, height: float) -> int | None:
    """The first column after the only wide gap between two characters."""
    first, last = (bisect_right(columns, each.centre, key=attrgetter("x0")) for each in (left, right))
    gaps = [
        index
        for index in range(max(start + 1, first), min(last + 1, len(columns)))
        if columns[index - 1].x1 < right.centre and columns[index].x0 - columns[index - 1].x1 > PARTING * height
    ]
    return gaps[0] if len(gaps) == 1 else None


def _one_to_one(characters: Sequence[Character], columns: Sequence[Box], height: float) -> Alignment | None:
    if len(characters) != len(columns):
        return None
    pairs = list(zip(characters, columns, strict=True))
    if any(_misfit(each.centre, _usual_width(each.text), ink.x0, ink.x1, height) > GOOD_FIT for each, ink in pairs):
        return None
    return Alignment([Letter(character, ink, True) for character, ink in pairs], [])


def _cheapest(characters: Sequence[Character], columns: Sequence[Box], height: float) -> Alignment:
    """The cheapest pairing of runs of characters with runs of columns, both in order."""
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0.0, 0, 0)}
    waiting: list[set[int]] = [{0}, *(set() for _ in characters)]
    for done, places in enumerate(waiting):
        while places:
            places.remove(used := min(places))
            for taken, covered, price in _moves(characters[done : done + MOST_TOUCHING], columns, used, height):
                state, cost = (done + taken, used + covered), best[done, used][0] + price
                if cost < best.get(state, (math.inf,))[0]:
                    best[state] = cost, taken, covered
                    waiting[state[0]].add(state[1])
    letters: list[Letter] = []
    unread: list[Box] = []
    done, used = len(characters), len(columns)
    while done or used:
        _, taken, covered = best[done, used]
        run, ink = characters[done - taken : done], columns[used - covered : used]
        if taken:
            letters[:0] = _shared_out(run, ink, height)
        else:
            unread[:0] = ink
        done, used = done - taken, used - covered
    return Alignment(letters, unread)


def _moves(
    ahead: Sequence[Character], columns: Sequence[Box], used: int, height: float
) -> list[tuple[int, int, float]]:
    """Characters taken, columns covered and the price of each way to go on."""
    if used == len(columns):
        return [(1, 0, INVENTED)] if ahead else []
    column, reach = columns[used], REACH * height
    if not ahead or ahead[0].centre > column.x1 + reach:
        return [(0, 1, UNREAD)]
    first = ahead[0]
    if first.centre < column.x0 - reach:
        return [(1, 0, INVENTED)]
    is_speck = max(column.width, column.height) < 0.12 * height
    moves = [(0, 1, UNREAD / 3 if is_speck else UNREAD), (1, 0, INVENTED)]
    usual = _usual_width(first.text)
    is_low = column.y0 > 0.58 * height  # a comma or a low quotation mark, and no piece of a letter
    is_flat = column.height < 0.25 * height
    is_unlike = not is_flat if first.text in FLAT_CHARACTERS else is_flat and usual != SQUARE and first.text.isalnum()
    break_price = 0.02 if first.text in IN_PIECES or usual == SQUARE else BROKEN
    for covered, last in enumerate(columns[used : used + MOST_PIECES], 1):
        if covered > 1 and (
            last.x1 - column.x0 > min(usual * 1.3 + 0.15, 0.88) * height or (is_low and first.text.isalnum())
        ):
            break
        moves.append(
            (
                1,
                covered,
                _misfit(first.centre, usual, column.x0, last.x1, height)
                + break_price * (covered - 1)
                + UNLIKE * (is_unlike and (covered == 1 or not is_flat)),
            )
        )
    for taken, character in enumerate(ahead[1:], 2):
        if character.centre > column.x1 + height / 8:
            break
        usual += _usual_width(character.text) + 0.05
        misfit = _misfit((first.centre + character.centre) / 2, usual, column.x0, column.x1, height)
        moves.append((taken, 1, misfit + TOUCHING * (taken - 1) ** 0.5))
    return moves


def _misfit(centre: float, usual_width: float, x0: float, x1: float, height: float) -> float:
    return abs(centre - (x0 + x1) / 2) / height + 0.6 * abs((x1 - x0) / height - usual_width)


@cache
def _usual_width(text: str) -> float:
    if text in NARROW_CHARACTERS:
        return NARROW
    return SQUARE if is_full_width(text) else WIDE if text in WIDE_CHARACTERS else USUAL


def _shared_out(run: Sequence[Character], ink: Sequence[Box], height: float) -> list[Letter]:
    box = Box.around(ink) if ink else Box(run[0].centre, height / 2, run[0].centre, height / 2)
    widths = [_usual_width(character.text) + 0.1 for character in run]
    letters, x = [], box.x0
    for character, width in zip(run, widths, strict=True):
        end = x + box.width * width / sum(widths)
        letters.append(Letter(character, box._replace(x0=x, x1=end), len(run) == 1 and bool(ink)))
        x = end
    return letters
