"""From the phrases of one table to its grid."""

from itertools import pairwise

from clearcopy.layout.characters import RIGHT_TO_LEFT, reads_right_to_left
from clearcopy.layout.grids import Grid, GridCell
from clearcopy.layout.tables.columns import Columns, find_columns
from clearcopy.layout.tables.fences import Fences
from clearcopy.layout.tables.header import header_height, header_rows
from clearcopy.layout.tables.phrases import Phrase, box_of, lines_of
from clearcopy.layout.tables.rows import Row, body_rows
from clearcopy.layout.tables.rules import Rule, levels
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.layout.tables.spans import Patch, cells_of
from clearcopy.model import Box


class Structure:
    def __init__(self, sheet: Sheet, phrases: list[Phrase]) -> None:
        self.sheet, self.box = sheet, box_of(phrases)
        self.rules = sheet.rules.within(self.box)
        self.columns: Columns = find_columns(lines_of(phrases), self.rules.down, sheet.em)
        fences = Fences.of(self._across(), self.columns)
        height = header_height(self.columns, fences)
        header = header_rows(self.columns.lines[:height], self.columns, fences)
        self.header_rows = len(header)
        self.rows: list[Row] = header + body_rows(self.columns.lines[height:], self.columns, fences)
        self.cells: list[Patch] = cells_of(self.rows, self.header_rows, self.columns, fences)

    def grid(self, confidence: float) -> Grid:
        xs = [self.box.x0, *(gutter.at for gutter in self.columns.gutters), self.box.x1]
        ys = [self.box.y0, *(self._border(*pair) for pair in pairwise(self.rows)), self.box.y1]
        text = "".join(phrase.text for cell in self.cells for phrase in cell.phrases)
        right_to_left = bool(RIGHT_TO_LEFT.search(text)) and reads_right_to_left(text)
        taken: set[int] = set()
        cells = []
        for cell in self.cells:
            rows, cols = cell.rows, cell.cols
            glyphs = {index for phrase in cell.phrases for index in phrase.glyphs} - taken
            taken |= glyphs
            box = self.sheet.on_page(Box(xs[cols.start], ys[rows.start], xs[cols.stop], ys[rows.stop]))
            col = len(self.columns) - cols.stop if right_to_left else cols.start
            cells.append(GridCell(rows.start, col, len(rows), len(cols), tuple(sorted(glyphs)), box))
        reach = self.box.grown(self.sheet.em)
        fillers = [index for filler in self.sheet.fillers if reach.holds(filler.box.centre) for index in filler.glyphs]
        return Grid(
            self.sheet.on_page(self.box),
            tuple(sorted(cells)),
            self.header_rows,
            confidence,
            tuple(fillers),
            right_to_left,
            self._headings(),
        )

    def _headings(self) -> tuple[str, ...]:
        texts = ("".join(entry.phrase.text for entry in row) for row in self.rows[: self.header_rows])
        return tuple("".join(filter(str.isalnum, text.casefold())) for text in texts)

    def _across(self) -> list[Rule]:
        """Shading stands in for rules where there are few."""
        if len(levels(self.rules.across, self.sheet.em)) > 2:
            return self.rules.across
        edges = [
            edge for edge in self.sheet.shading_edges if edge.shared(self.box.x0, self.box.x1) > self.box.width / 2
        ]
        return self.rules.across + [edge for edge in edges if self.box.y0 < edge.at < self.box.y1]

    def _border(self, upper: Row, lower: Row) -> float:
        top, bottom = max(entry.phrase.middle for entry in upper), min(entry.phrase.middle for entry in lower)
        return next((rule.at for rule in self.rules.across if top < rule.at < bottom), (top + bottom) / 2)
