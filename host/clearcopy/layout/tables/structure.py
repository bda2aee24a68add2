"""A table's rows, columns and cells, from the geometry of its phrases or from its tags."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from clearcopy.language.characters import RIGHT_TO_LEFT, reads_right_to_left
from clearcopy.layout.tables.cells.judges import Judge, trained_judge
from clearcopy.layout.tables.cells.open_cells import OpenCell
from clearcopy.layout.tables.cells.reading import read_cells
from clearcopy.layout.tables.cells.typeset import Typeset
from clearcopy.layout.tables.phrases import Phrase, box_of
from clearcopy.layout.tables.rules import Rules
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.layout.tables.tagged import TaggedCell, bands
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid, GridCell


@dataclass(frozen=True)
class Structure:
    sheet: Sheet
    cells: list[OpenCell]  # row by row
    header_rows: int
    xs: list[float]  # the borders of the columns and the rows, with the outer ones
    ys: list[float]
    sureness: float = 1.0  # that its words are in the right cells

    @property
    def box(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    @property
    def rules(self) -> Rules:
        """The inner ones."""
        return self.sheet.rules.within(box_of(self.phrases))

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for cell in self.cells for phrase in cell.phrases]

    @property
    def rows(self) -> list[list[OpenCell]]:
        """The cells with text that start in each row."""
        rows: list[list[OpenCell]] = [[] for _ in self.ys[1:]]
        for cell in self.cells:
            if cell.phrases:
                rows[cell.rows.start].append(cell)
        return rows

    def grid(self) -> Grid:
        text = "".join(phrase.text for phrase in self.phrases)
        right_to_left = bool(RIGHT_TO_LEFT.search(text)) and reads_right_to_left(text)
        owners = {index: cell for cell in self.cells for phrase in cell.phrases for index in phrase.glyphs}
        cells = []
        for cell in self.cells:
            rows, cols = cell.rows, cell.cols
            glyphs = {index for phrase in cell.phrases for index in phrase.glyphs if owners[index] is cell}
            box = Box(self.xs[cols.start], self.ys[rows.start], self.xs[cols.stop], self.ys[rows.stop])
            col = len(self.xs) - 1 - cols.stop if right_to_left else cols.start
            cells.append(
                GridCell(rows.start, col, len(rows), len(cols), tuple(sorted(glyphs)), self.sheet.on_page(box))
            )
        reach = self.box.grown(self.sheet.em)
        fillers = tuple(index for each in self.sheet.fillers if reach.holds(each.box.centre) for index in each.glyphs)
        headings = tuple(_letters(row) for row in self.rows[: self.header_rows])
        box = self.sheet.on_page(self.box)
        return Grid(box, tuple(sorted(cells)), self.header_rows, self.sureness, fillers, right_to_left, headings)


def structure_of(sheet: Sheet, phrases: list[Phrase], judge: Judge = trained_judge) -> Structure:
    read = read_cells(Typeset(sheet, phrases), judge)
    frame = _frame(sheet, box_of(phrases))
    ys = list(accumulate([frame.y0, *read.row_borders, frame.y1], max))
    return Structure(sheet, read.cells, read.header_rows, [frame.x0, *read.gutters, frame.x1], ys, read.sureness)


def with_tags(structure: Structure, tagged: list[TaggedCell]) -> Structure:
    """The tags' cells, in place of the geometry's."""
    rows, cols = bands(tagged, 0), bands(tagged, 1)
    phrases = {(cell.row, cell.col): cell.phrases for cell in tagged}
    cells = [
        OpenCell(range(row, row + 1), range(col, col + 1), phrases.get((row, col), []))
        for row in range(len(rows))
        for col in range(len(cols))
    ]
    headed = min((cell.row for cell in tagged if not cell.is_heading), default=0) or min(structure.header_rows, 1)
    frame = structure.box
    xs = [frame.x0, *((left.x1 + right.x0) / 2 for left, right in pairwise(cols)), frame.x1]
    return Structure(structure.sheet, cells, headed, xs, _row_borders(rows, structure.rules, frame))


def _frame(sheet: Sheet, box: Box) -> Box:
    """The text's box, out to the rules around it."""
    rules = sheet.rules.within(box.grown(sheet.em))
    lattice = next((each.box for each in sheet.lattices if each.box.grown(sheet.em / 2).overlap(box) == box), box)
    ys = [box.y0, box.y1, *(rule.at for rule in rules.across if rule.shared(box.x0, box.x1) > box.width / 2)]
    sides = lattice if lattice.height < box.height + 6 * sheet.em and lattice.width < 2 * box.width else box
    return Box(min(sides.x0, box.x0), min(ys), max(sides.x1, box.x1), max(ys))


def _row_borders(rows: list[Box], rules: Rules, frame: Box) -> list[float]:
    ys = [frame.y0]
    for upper, lower in pairwise(rows):
        ruled = (rule.at for rule in rules.across if upper.centre.y < rule.at < lower.centre.y)
        ys.append(max(next(ruled, (upper.y1 + lower.y0) / 2), ys[-1]))
    return [*ys, max(frame.y1, ys[-1])]


def _letters(row: list[OpenCell]) -> str:
    return "".join(filter(str.isalnum, "".join(phrase.text for cell in row for phrase in cell.phrases).casefold()))
