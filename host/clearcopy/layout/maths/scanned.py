"""Finds the displayed formulas of a scan. OCR can't read them, so they are marked and kept as pictures."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clearcopy.layout.lines.directions import Direction, directions
from clearcopy.layout.lines.fragments import find_fragments
from clearcopy.layout.lines.line import Line, lines_of
from clearcopy.model.geometry import Box
from clearcopy.model.page import Page

SIGNS = re.compile("[=+×≠≤≥≈≡∼∈⊂⊆∑∏∫∮√∂∇∞→⇒]")
WORD = re.compile(r"[^\W\d_]{4,}")
# A letter by itself, a function's argument or a Greek letter. A sum of amounts has none.
VARIABLE = re.compile(r"(?<![^\W\d])[a-wyzA-WYZ](?![^\W\d])|\([a-zA-Z]{1,2}[,)]|[α-ω∑∫∂√]|[=+(−-] ?x|x ?[=+)²]")
NUMBER = re.compile(r"\([A-Z]?[\d.]+[a-z]?\)")
# As they stand under the headings of a table.
SAMPLE_SIZES = re.compile(r"(\(?[nN] ?= ?[\d,. ]+\)? ?)+")
# A line of prose has this many words, in this share of its characters. A display's characters are in words less often.
PROSE_WORDS, PROSE_SHARE, DISPLAY_SHARE = 3, 0.45, 0.4
# All in ems: a display's least indent and greatest height, and the white between two displays or to the prose.
INDENT, TALLEST, BETWEEN, TO_PROSE = 1.8, 14, 1.3, 4
# By which its ink may reach beyond what OCR read of it.
UNREAD = (3.0, 0.6)


class ScannedDisplay(NamedTuple):
    box: Box  # generous, but clear of the prose
    text: str  # what OCR made of it
    glyphs: tuple[int, ...]


class _Piece(NamedTuple):
    line: Line
    box: Box


def scanned_displays(page: Page) -> list[ScannedDisplay]:
    if not any(SIGNS.search(glyph.text) for glyph in page.glyphs):
        return []
    main = directions(page.glyphs, range(len(page.glyphs)))[0]
    lines = [lines_of([[fragment]])[0] for fragment in find_fragments(main.chars)]
    pieces = [
        _Piece(line, Box(line.start, line.y - 0.8 * line.size, line.end, line.y + 0.2 * line.size)) for line in lines
    ]
    prose = [piece for piece in pieces if _is_prose(piece.line.text)]
    if not prose:
        return []
    size = sorted(piece.line.size for piece in prose)[len(prose) // 2]
    rest = [piece for piece in pieces if not _is_prose(piece.line.text)]
    displays = _displays(rest, [piece.box for piece in prose], size, main)
    return [each for each in displays if not (SAMPLE_SIZES.fullmatch(each.text) or _is_among_columns(each.box, page))]


def _is_among_columns(box: Box, page: Page) -> bool:
    """A frame round a formula has two upright rules, and a table has more."""
    return sum(rule.height > rule.width and rule.y0 < box.centre.y < rule.y1 for rule in page.rules) > 2


def _is_prose(text: str) -> bool:
    return len(WORD.findall(text)) >= PROSE_WORDS and _share_in_words(text) > PROSE_SHARE


def _share_in_words(text: str) -> float:
    return sum(map(len, WORD.findall(text))) / max(len(text.replace(" ", "")), 1)


def _displays(rest: list[_Piece], prose: Sequence[Box], size: float, main: Direction) -> Iterator[ScannedDisplay]:
    taken: set[Line] = set()
    for seed in (piece for piece in rest if SIGNS.search(piece.line.text)):
        if seed.line in taken or not (room := _room(seed.box, prose, size)):
            continue
        inside = [p for p in rest if p.line not in taken and room.holds(p.box.centre) and not _is_text(p, room, size)]
        if not (own := _gathered(seed, inside, size)):
            continue
        body = [piece for piece in own if not NUMBER.fullmatch(piece.line.text)]
        text = " ".join(piece.line.text for piece in sorted(own, key=lambda piece: piece.box.x0))
        box = Box.around(piece.box for piece in own)
        is_set_in = min(piece.box.x0 for piece in body) - room.x0 > INDENT * size or len(body) < len(own)
        if (
            is_set_in
            and box.height < TALLEST * size
            and VARIABLE.search(text)
            and _share_in_words(text) < DISPLAY_SHARE
        ):
            taken.update(piece.line for piece in own)
            others = [piece.box for piece in rest if piece not in own and room.holds(piece.box.centre)]
            glyphs = tuple(index for piece in own for char in piece.line.chars for index in char.indices)
            yield ScannedDisplay(main.on_page(_widened(box, room, others, size)), text, glyphs)


def _room(box: Box, prose: Sequence[Box], size: float) -> Box | None:
    """The part of its column between the prose above and below it. None if it stands in a line of prose."""
    column = sorted((other for other in prose if other.overlap(box).width > 0), key=lambda o: abs(o.y0 - box.y0))[:4]
    if not column or abs(column[0].y0 - box.y0) > (TO_PROSE + TALLEST / 2) * size:
        return None
    room = Box.around(column).grown(size / 4)
    beside = [other for other in prose if other.overlap(room).width > 0]
    if any(abs(other.centre.y - box.centre.y) < size / 2 for other in beside):
        return None
    top = max((other.y1 for other in beside if other.y0 < box.y0), default=box.y0 - TALLEST * size)
    return room._replace(y0=top, y1=min((o.y0 for o in beside if o.y0 > box.y0), default=box.y1 + TALLEST * size))


def _is_text(piece: _Piece, room: Box, size: float) -> bool:
    """Such as "where", or the short last line of a paragraph."""
    return piece.box.x0 - room.x0 < INDENT * size and not SIGNS.search(piece.line.text)


def _gathered(seed: _Piece, pieces: list[_Piece], size: float) -> list[_Piece]:
    own, box = [seed], seed.box
    while near := [p for p in pieces if p not in own and p.box.overlap(box).height > -BETWEEN * size / 2]:
        own += near
        box = Box.around(piece.box for piece in own)
    return own


def _widened(box: Box, room: Box, others: Sequence[Box], size: float) -> Box:
    across, down = (reach * size for reach in UNREAD)
    top = max([box.y0 - down, *(other.y1 for other in others if other.y1 < box.y0 + size / 4)])
    bottom = min([box.y1 + down, *(other.y0 for other in others if other.y0 > box.y1 - size / 4)])
    return Box(box.x0 - across, top, box.x1 + across, bottom).overlap(room)
