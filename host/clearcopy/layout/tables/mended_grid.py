"""Builds a grid from the user's lines. Wherever they are the lines that were found, so are the cells."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from clearcopy.layout.tables.cell_words import CellWord, words_of
from clearcopy.layout.tables.user_lines import lines_and_cells
from clearcopy.model.geometry import Box
from clearcopy.model.grid_lines import GridLines, turned_box, turned_point
from clearcopy.model.grids import Grid, GridCell
from clearcopy.model.page import Page

# Ems. A line that reaches less far into a word only grazes it.
GRAZE = 0.3
# Ems. Words that are further apart are two headings, whatever a line crosses.
WIDE_GAP = 0.8


class _Piece(NamedTuple):
    rows: range
    cols: range  # from the left
    words: list[CellWord]

    @property
    def places(self) -> list[tuple[int, int]]:
        return list(product(self.rows, self.cols))


class _Axis(NamedTuple):
    """The lines of the columns, whose `side` of a box is 0, or those of the rows."""

    side: int
    lines: Sequence[float]
    found: Sequence[float]

    def extent(self, box: Box) -> tuple[float, float]:
        return box[self.side], box[self.side + 2]

    def band(self, word: CellWord, cell: Box | None) -> int:
        """Text that overflows its cell stays behind a line that was not touched. -1 is outside the table."""
        band = bisect(self.lines, word.box.centre[self.side]) - 1
        if cell:
            start, end = self.extent(cell)
            band = max(band, self.lines.index(start)) if start in self.lines else band
            band = min(band, self.lines.index(end) - 1) if end in self.lines else band
        return band if band < len(self.lines) - 1 else -1

    def stretches(self, words: list[CellWord], cell: Box, is_heading: bool) -> list[range]:
        """The bands of the cells that one which was found becomes."""
        start, end = self.extent(cell)
        bands = [self.band(word, cell) for word in words]
        was_spanning = any(start < line < end for line in self.found)
        if not (was_spanning or (is_heading and self._is_crossed(words, start, end))):
            return [range(band, band + 1) for band in sorted(set(bands))]
        covered = bands + [at for at, pair in enumerate(pairwise(self.lines)) if start < sum(pair) / 2 < end]
        cuts = [at for at in range(min(bands) + 1, max(bands) + 1) if self._parts(at, words, bands)]
        return [range(*pair) for pair in pairwise([min(covered), *cuts, max(covered) + 1])]

    def _is_crossed(self, words: list[CellWord], start: float, end: float) -> bool:
        return any(self._crosses(line, word) for line in self.lines if start < line < end for word in words)

    def _crosses(self, line: float, word: CellWord) -> bool:
        start, end = self.extent(word.box)
        return start + GRAZE * word.size < line < end - GRAZE * word.size

    def _parts(self, at: int, words: list[CellWord], bands: list[int]) -> bool:
        """Whether a line cuts a spanning cell in two: only a new one does, and only between words."""
        if self.lines[at] in self.found:
            return False
        before = max(self.extent(word.box)[1] for word, band in zip(words, bands, strict=True) if band < at)
        after = min(self.extent(word.box)[0] for word, band in zip(words, bands, strict=True) if band >= at)
        return after - before > WIDE_GAP * words[0].size or not any(self._crosses(self.lines[at], w) for w in words)


def mended_grid(page: Page, found: Grid, lines: GridLines, taken: Set[int] = frozenset()) -> Grid:
    """An edge that was moved takes text in or leaves it out. `taken` are the glyphs that belong to something else."""
    old, boxes = lines_and_cells(page, found)
    across, down = _Axis(0, lines.columns, old.columns), _Axis(1, lines.rows, old.rows)
    new_lines = [line for line in lines.columns if line not in old.columns]
    pieces: list[_Piece] = []
    for cell, box in zip(found.cells, boxes, strict=True):
        words = words_of(page, cell.glyphs, lines.angle, new_lines)
        pieces += _pieces(words, box, cell.row < found.header_rows, across, down)
    for word in words_of(page, _near_the_edges(page, found, lines, taken), lines.angle, new_lines):
        row, col = down.band(word, None), across.band(word, None)
        if min(row, col) >= 0 and not old.frame.holds(word.box.centre):
            pieces.append(_Piece(range(row, row + 1), range(col, col + 1), [word]))
    cells = sorted(_cells(_without_overlaps(pieces, across, down), lines, found.right_to_left))
    body = min(
        (box.y0 for cell, box in zip(found.cells, boxes, strict=True) if cell.row >= found.header_rows),
        default=old.frame.y1,
    )
    header_rows = sum((top + foot) / 2 < body for top, foot in pairwise(lines.rows)) if found.header_rows else 0
    return replace(
        found,
        box=turned_box(lines.frame, -lines.angle),
        cells=tuple(cells),
        header_rows=header_rows,
        confidence=1.0,
        headings=found.headings if header_rows == found.header_rows else (),
    )


def _pieces(words: list[CellWord], cell: Box, is_heading: bool, across: _Axis, down: _Axis) -> Iterator[_Piece]:
    inside = [word for word in words if min(across.band(word, cell), down.band(word, cell)) >= 0]
    for rows in down.stretches(inside, cell, False) if inside else ():
        in_rows = [word for word in inside if down.band(word, cell) in rows]
        for cols in across.stretches(in_rows, cell, is_heading) if in_rows else ():
            yield _Piece(rows, cols, [word for word in in_rows if across.band(word, cell) in cols])


def _near_the_edges(page: Page, found: Grid, lines: GridLines, taken: Set[int]) -> list[int]:
    """The free glyphs of the lines that the frame reaches."""
    own = {index for cell in found.cells for index in cell.glyphs}.union(found.fillers)
    free = ((at, glyph) for at, glyph in enumerate(page.glyphs) if not (at in own or at in taken or glyph.comment))
    return [at for at, glyph in free if lines.rows[0] < turned_point(glyph.box.centre, lines.angle).y < lines.rows[-1]]


def _without_overlaps(pieces: list[_Piece], across: _Axis, down: _Axis) -> Iterator[_Piece]:
    """Where a line is gone, a span may meet other text. It then joins the cell that has most of its own."""
    claims = Counter(place for rows, cols in {piece[:2] for piece in pieces} for place in product(rows, cols))
    for piece in pieces:
        if len(piece.places) == 1 or all(claims[place] == 1 for place in piece.places):
            yield piece
            continue
        votes = Counter((down.band(word, None), across.band(word, None)) for word in piece.words for _ in word.glyphs)
        row, col = max(piece.places, key=votes.__getitem__)
        yield _Piece(range(row, row + 1), range(col, col + 1), piece.words)


def _cells(pieces: Iterable[_Piece], lines: GridLines, right_to_left: bool) -> Iterator[GridCell]:
    xs, ys = lines.columns, lines.rows
    glyphs: dict[tuple[range, range], list[int]] = defaultdict(list)
    for rows, cols, words in pieces:
        glyphs[rows, cols] += [glyph.at for word in words for glyph in word.glyphs]
    filled = {place for rows, cols in glyphs for place in product(rows, cols)}
    for row, col in set(product(range(len(ys) - 1), range(len(xs) - 1))) - filled:
        glyphs[range(row, row + 1), range(col, col + 1)] = []
    for (rows, cols), own in glyphs.items():
        box = turned_box(Box(xs[cols.start], ys[rows.start], xs[cols.stop], ys[rows.stop]), -lines.angle)
        col = len(xs) - 1 - cols.stop if right_to_left else cols.start
        yield GridCell(rows.start, col, len(rows), len(cols), tuple(sorted(own)), box)
