"""Finds another program's reading of a scan in our own, despite the misreadings of both."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clearcopy.layout.page import Layout
from clearcopy.selection.choice import LONGEST_WORD, Selection
from clearcopy.selection.search import Match, TextIndex, Tolerance
from clearcopy.selection.skeleton import skeleton

MISREADINGS = Tolerance(share=0.15, probe=6)
LOOK_ALIKES = str.maketrans(
    dict.fromkeys("il|!", "1")
    | dict.fromkeys("‘’`´", "'")
    | dict.fromkeys('"“”„', "''")
    | dict.fromkeys("‐‑–—−", "-")
    | {"o": "0", "m": "rn", ",": "."}
)
# Characters in a row. More that differ are other words, not a misreading.
LONGEST_MISREADING = 3
# Characters of a copy that are looked for together, to tell whether a page has some of it.
SHARED_RUN = 20


class ScanText(NamedTuple):
    """Our text of a page, with look-alikes made the same, and the glyphs behind each of its characters."""

    text: str
    glyphs: list[tuple[int, ...]]


class Find(NamedTuple):
    selection: Selection
    numbers_differ: bool
    words_differ: bool


def scan_text_of(layout: Layout) -> ScanText:
    text: list[str] = []
    glyphs: list[tuple[int, ...]] = []
    for line in (line for stanza in layout.stanzas for line in stanza.lines):
        for piece, indices in [*((folded(char.text), char.indices) for char in line.chars), ("\n", ())]:
            text.append(piece)
            glyphs += [indices] * len(piece)
    return ScanText("".join(text), glyphs)


def folded(text: str) -> str:
    return "".join(map(_folded, text))


@cache
def _folded(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character.translate(LOOK_ALIKES)).lower()
    return "".join(each for each in plain if not unicodedata.combining(each)).translate(LOOK_ALIKES)


def shares_text(reading: ScanText, copied: str) -> bool:
    ours, theirs = skeleton(reading.text), skeleton(folded(copied))
    return any(theirs[at : at + SHARED_RUN] in ours for at in range(0, len(theirs) - SHARED_RUN, SHARED_RUN // 4))


def find_in(readings: Mapping[int, ScanText], copied: str) -> list[Find]:
    """Every place among these pages that the copy could come from."""
    pages = [readings[number].text if number in readings else "" for number in range(1, max(readings, default=0) + 1)]
    index, wanted = TextIndex(pages, tolerance=MISREADINGS), folded(copied)
    if not skeleton(wanted):
        return []
    whole = [match for match in index.find(wanted) if all(stretch.page in readings for stretch in match)]
    finds = [_find(readings, index, [(wanted, match)]) for match in whole]
    if all(find.words_differ for find in finds) and (lines := _line_by_line(index, wanted)):
        apart = _find(readings, index, lines)
        return finds if finds and apart.words_differ else [apart]
    return finds


def _line_by_line(index: TextIndex, wanted: str) -> list[tuple[str, Match]]:
    """The other program may read columns, cells and notes in another order. Each line must be found, and once."""
    lines = [line for line in wanted.splitlines() if skeleton(line)]
    places = [[match for match in index.find(line) if len(match) == 1] for line in lines] if len(lines) > 1 else [[]]
    if not all(places):
        return []
    sure = [at for at, line in enumerate(lines) if len(places[at]) == 1 and len(line) > SHARED_RUN]
    if not sure:
        return []
    chosen: dict[int, Match] = {sure[0]: places[sure[0]][0]}
    for at in (*range(sure[0] + 1, len(lines)), *reversed(range(sure[0]))):
        page, start, end = chosen[at - 1 if at > sure[0] else at + 1][0]
        free = [match for match in places[at] if match not in chosen.values() and abs(match[0].page - page) <= 1]
        if not free:
            return []
        edge = end if at > sure[0] else start - len(lines[at])
        chosen[at] = min(free, key=lambda match: (match[0].page != page, abs(match[0].start - edge)))
    return [(line, chosen[at]) for at, line in enumerate(lines)]


def _find(readings: Mapping[int, ScanText], index: TextIndex, pieces: list[tuple[str, Match]]) -> Find:
    glyphs: dict[int, set[int]] = {}
    taken: list[tuple[int, int]] = []
    numbers_differ = words_differ = False
    for wanted, match in pieces:
        theirs = skeleton(wanted)
        if skeleton(index.text_of(match)) != theirs:
            match = _to_word_ends(readings, match, theirs)
        ours = skeleton(index.text_of(match))
        numbers_differ |= _numbers_differ(theirs, ours)
        words_differ |= _words_differ(theirs, ours)
        for page, start, end in match:
            own = [index for indices in readings[page].glyphs[start:end] for index in indices]
            glyphs.setdefault(page, set()).update(own)
            taken += [(page, index) for index in own]
    selected = {page: None if _is_all(readings[page], glyphs[page]) else glyphs[page] for page in sorted(glyphs)}
    return Find(Selection(selected, taken[:1] + taken[-1:]), numbers_differ, words_differ)


def _to_word_ends(readings: Mapping[int, ScanText], match: Match, theirs: str) -> Match:
    """Where the outer letters are misread, they don't tell exactly where the selection ends."""
    first, text = match[0], readings[match[0].page].text
    if not skeleton(text[first.start : first.end]).startswith(theirs[:3]):
        match = (first._replace(start=_nearest_word_end(text, first.start)), *match[1:])
    last, text = match[-1], readings[match[-1].page].text
    if not skeleton(text[last.start : last.end]).endswith(theirs[-3:]):
        match = (*match[:-1], last._replace(end=_nearest_word_end(text, last.end)))
    return match


def _nearest_word_end(text: str, at: int) -> int:
    reach = range(max(at - LONGEST_WORD // 4, 0), min(at + LONGEST_WORD // 4, len(text)) + 1)
    ends = (end for end in reach if end == 0 or text[end - 1].isspace() or text[end : end + 1].isspace())
    return min(ends, key=lambda end: abs(end - at), default=at)


def _is_all(reading: ScanText, chosen: set[int]) -> bool:
    return all(chosen.issuperset(own) for own, text in zip(reading.glyphs, reading.text, strict=True) if text.strip())


def _differences(theirs: str, ours: str) -> list[tuple[int, int, int, int]]:
    """Where each stretch that differs starts and ends, in their text and in ours."""
    found, a, b = [], 0, 0
    for block in Levenshtein.editops(theirs, ours).as_matching_blocks():
        if block.size > 1 or not block.size:  # one letter agrees by chance
            found += [(a, block.a, b, block.b)] if (a, b) != (block.a, block.b) else []
            a, b = block.a + block.size, block.b + block.size
    return found


def _words_differ(theirs: str, ours: str) -> bool:
    return any(max(b - a, d - c) > LONGEST_MISREADING for a, b, c, d in _differences(theirs, ours))


def _numbers_differ(theirs: str, ours: str) -> bool:
    """A letter for a digit is plainly a misreading. With another digit, or one more, either could be right."""
    for a, b, c, d in _differences(theirs, ours):
        around = theirs[max(a - 1, 0) : b + 1] + ours[max(c - 1, 0) : d + 1]
        has_figure = any(character in "23456789" for character in around) or bool(re.fullmatch(r"[01.]{4,}", around))
        if has_figure and not any(map(str.isalpha, theirs[a:b] + ours[c:d])):
            return True
    return False
