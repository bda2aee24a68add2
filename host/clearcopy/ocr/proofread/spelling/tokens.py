"""The runs of letters on a page that could be ordinary words. Codes, amounts and addresses have none."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clearcopy.language.words import HYPHENS
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
# Letters, or letters with one digit that looks like one of them. "1st", "10kg" and "B0X" are left alone.
PLAIN = re.compile(
    rf"{LETTER}{{2,}}|[01][a-z]{{3,}}|[A-Za-z][a-z]+[01][a-z]*|[A-Za-z][01][a-z]{{2,}}|(?=\w{{7}})[A-Z]*[01][A-Z]{{2,}}"
)
PART = re.compile(r"[^\W_]+")
ADDRESS = re.compile(r"@|://|www\.|\w\.\w|_")
BROKEN_OFF = re.compile(f"({LETTER}+)[{HYPHENS}]$")
NEXT_LINE = (0.5, 3)  # line heights further down; a typescript is double-spaced
SURE = 0.9


class Token(NamedTuple):
    row: int
    word: int
    start: int
    end: int
    before: str = ""  # the rest of a word that is broken over two lines
    after: str = ""

    def letters_in(self, lines: Sequence[OcrLine]) -> list[Letter]:
        return lines[self.row].words[self.word][self.start : self.end]


def tokens_in(lines: Sequence[OcrLine]) -> Iterator[Token]:
    heads = {row: found[1] for row, line in enumerate(lines) if (found := BROKEN_OFF.search(line.text))}
    next_rows = {row: below for row in heads if (below := next_row(lines, row)) is not None}
    befores = {below: heads[row] for row, below in next_rows.items()}
    for row, line in enumerate(lines):
        tail = PART.match(lines[next_rows[row]].text) if row in next_rows else None
        for number, word in enumerate(line.words):
            text = spelling_of(word)
            parts = list(PART.finditer(text))
            is_code = not all(PLAIN.fullmatch(part[0]) or part[0].isalpha() for part in parts)
            if is_code or len(text) != len(word) or ADDRESS.search(text):
                continue
            for part in parts:
                if PLAIN.fullmatch(part[0]) and not re.match("['’]t", text[part.end() :]):
                    before = befores.get(row, "") if number == part.start() == 0 else ""
                    after = tail[0] if tail and word is line.words[-1] and part is parts[-1] else ""
                    yield Token(row, number, part.start(), part.end(), before, after)


def spelling_of(letters: Sequence[Letter]) -> str:
    return "".join(letter.text for letter in letters)


def hesitated(letter: Letter, rival: str) -> bool:
    """Whether the recogniser gave this other reading real odds."""
    return dict(letter.character.rivals).get(rival, 0) > 1 - SURE


def is_sure(letters: Sequence[Letter]) -> bool:
    return all(letter.character.confidence > SURE for letter in letters)


def next_row(lines: Sequence[OcrLine], row: int) -> int | None:
    """Columns lie among each other in the list, and a wide space may have cut a line in two."""
    own, below = lines[row].strip.region, []
    for number, line in enumerate(lines):
        along, across = own.offset_of(line.strip.region.centre)
        is_under = abs(along) < (own.length + line.strip.region.length) / 2
        if is_under and NEXT_LINE[0] < across / own.height < NEXT_LINE[1]:
            below.append((across, along, number))
    nearest = min(below, default=(0, 0, 0))[0]
    return min(
        ((along, number) for across, along, number in below if across < nearest + own.height / 2), default=(0, None)
    )[1]
