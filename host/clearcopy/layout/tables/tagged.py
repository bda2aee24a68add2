"""Cells from a tagged PDF's table tags, where the page bears them out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import TagPath

# Ems by which neighbouring rows or columns may overlap.
SLACK = 0.3


class TaggedCell(NamedTuple):
    row: int
    col: int
    is_heading: bool
    phrases: list[Phrase]


def tagged_tables(sheet: Sheet) -> Iterator[list[TaggedCell]]:
    """Tags don't tell of spans here, so a table that has some is left to the geometry, as are tags that lie."""
    tables: dict[TagPath, dict[TagPath, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
    for phrase in sheet.phrases:
        if phrase.chars[0].glyph.tag:
            for part in phrase.cut(lambda left, right: _cell_of(left) != _cell_of(right)):
                if cell := _cell_of(part.chars[0]):
                    tables[_up_to(cell, ("Table",))][cell].append(part)
    for cells in tables.values():
        numbered = _numbered(cells)
        if _is_sound(numbered, sheet):
            yield numbered


def bands(cells: Iterable[TaggedCell], axis: int) -> list[Box]:
    """The box of each row (axis 0) or column (axis 1)."""
    phrases: dict[int, list[Phrase]] = defaultdict(list)
    for cell in cells:
        phrases[cell.col if axis else cell.row] += cell.phrases
    return [box_of(phrases[at]) for at in sorted(phrases)]


def _cell_of(char: Char) -> TagPath:
    return _up_to(char.glyph.tag, ("TD", "TH"))


def _up_to(path: TagPath, roles: tuple[str, ...]) -> TagPath:
    return next((path[:depth] for depth in range(len(path), 0, -1) if path[depth - 1].role in roles), ())


def _numbered(cells: dict[TagPath, list[Phrase]]) -> list[TaggedCell]:
    in_order = sorted({path[:-1] for path in cells}, key=lambda row: [element.position for element in row])
    rows = {row: at for at, row in enumerate(in_order)}
    cols = {position: at for at, position in enumerate(sorted({path[-1].position for path in cells}))}
    return [
        TaggedCell(rows[path[:-1]], cols[path[-1].position], path[-1].role == "TH", phrases)
        for path, phrases in cells.items()
    ]


def _is_sound(cells: list[TaggedCell], sheet: Sheet) -> bool:
    rows, cols, slack = bands(cells, 0), bands(cells, 1), SLACK * sheet.em
    box = Box.around(rows)
    tagged = sum(len(phrase.chars) for cell in cells for phrase in cell.phrases)
    return (
        min(len(rows), len(cols)) > 1
        and all(upper.y1 < lower.y0 + slack for upper, lower in pairwise(rows))
        and all(left.x1 < right.x0 + slack for left, right in pairwise(cols))
        and sum(len(phrase.chars) for phrase in sheet.phrases if box.holds(phrase.box.centre)) <= tagged
    )
