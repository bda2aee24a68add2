"""Makes up a table."""

from dataclasses import replace
from textwrap import fill

from training.tables import genres
from training.tables.draft import Align, Dice, Draft, DraftCell, DraftColumn, Ruling
from training.tables.genres import ColumnPlan, Genre
from training.tables.headers import Header
from training.tables.sections import GroupLabels, Titles, write_total
from training.tables.wording import Wording

RULINGS_IN_TEX = {
    Ruling.BOOK: 11,
    Ruling.GROUPS: 4,
    Ruling.GRID: 2.5,
    Ruling.COLUMNS: 1.5,
    Ruling.ROWS: 1,
    Ruling.HEADER: 0.7,
    Ruling.NONE: 0.5,
}
RULINGS = {
    Ruling.BOOK: 4,
    Ruling.GROUPS: 1.3,
    Ruling.GRID: 7,
    Ruling.COLUMNS: 2,
    Ruling.ROWS: 2.5,
    Ruling.HEADER: 3,
    Ruling.NONE: 2,
}


def compose(dice: Dice, is_tex: bool) -> Draft:
    words = Wording(dice)
    genre = dice.pick(genres.IN_TEX if is_tex else genres.ELSEWHERE)(words)
    return _Composer(Draft(is_tex, dice.pick(RULINGS_IN_TEX if is_tex else RULINGS)), genre, words).finished()


class _Composer:
    def __init__(self, draft: Draft, genre: Genre, words: Wording) -> None:
        self.draft, self.genre, self.words, self.dice = draft, genre, words, words.dice
        dice = words.dice
        self.has_sections = dice.odds(genre.sections)
        self.beside = 0 if self.has_sections or not dice.odds(genre.groups) else dice.choice([1, 1, 1, 2])
        aligns: list[Align] = dice.choices(["left", "center"], k=self.beside)
        extra = [ColumnPlan(DraftColumn(align), words.name, words.phrase(1, 2)) for align in aligns]
        self.plans = [*extra, *genre.labels, *genre.values]
        self.first_value = len(self.plans) - len(genre.values)
        self.has_errors = dice.odds(0.07) and not self.beside
        self.stacks_errors = dice.odds(0.3 if draft.is_tex else 0.7 * (draft.ruling in (Ruling.GRID, Ruling.ROWS)))
        self.wraps_labels = dice.odds(0.15 if draft.is_tex else 0.02)
        self.blank_rows = dice.pick({0: 12 if draft.is_tex else 5, 0.15: 1, 0.5: 1.2}) * (
            not self.beside
        )  # the share that have only a label

    def finished(self) -> Draft:
        draft, dice = self.draft, self.dice
        draft.columns = [plan.column for plan in self.plans]
        draft.columns[self.first_value].starts_group = True
        draft.typed_rows = draft.is_tex and draft.ruling is not Ruling.GRID and not self.has_errors and dice.odds(0.12)
        if dice.odds(0.9):
            Header(draft, self.plans, self.words).write(self.first_value)
        if draft.header_rows and dice.odds(0.06):
            self._title_above()
        self._body()
        if dice.odds(self.genre.totals):
            self._totals()
        if not self.beside and dice.odds(0.25):
            draft.shaded |= set(
                range(draft.header_rows + dice.randint(0, 1), draft.height, dice.choice([1, 2, 2, 3, 99]))
            )
        if dice.odds(0.1 if draft.is_tex else 0.35):
            draft.shaded |= set(range(draft.header_rows))
        return draft

    def _title_above(self) -> None:
        draft = self.draft
        for cell in draft.cells:
            cell.row += 1
        scale = self.dice.choice([1, 1, 1.2, 1.7])
        draft.cells.append(
            DraftCell(0, 0, self.words.phrase(1, 6), 1, len(self.plans), "center", bold=True, scale=scale)
        )
        draft.header_rows += 1

    def _body(self) -> None:
        draft, dice = self.draft, self.dice
        is_grouped = self.has_sections or self.beside or dice.odds(0.2)
        most = dice.choice([2, 3, 5, 8] if is_grouped else [2, 3, 5, 8, 14])
        is_even, size = dice.odds(0.5), dice.randint(2, most)
        is_parted, indent = dice.odds(0.75 if draft.is_tex else 0.3), int(self.has_sections and dice.odds(0.5))
        titles, labels = Titles(draft, self.words, is_parted), GroupLabels(draft, self.plans, self.beside, self.words)
        has_subtotals = self.has_sections and dice.odds(self.genre.totals / 2)
        headings = [cell for cell in draft.cells if draft.header_rows == 1 and not self.has_sections]
        repeats, nests = dice.odds(0.04), dice.pick({0: 6, 0.5: 1})
        if self.has_sections and dice.odds(0.2):
            titles.write_overall()
        for group in range(dice.randint(1 + self.has_sections, 4) if is_grouped else 1):
            draft.group_starts |= {draft.height} if is_parted else set()
            if self.has_sections:
                titles.write()
            if group and repeats:
                draft.cells += [replace(cell, row=draft.height, text=self.words.measure()) for cell in headings]
            top = draft.height
            for _ in range(size if is_even else dice.randint(1, most)):
                self._record(titles.indent + indent + dice.odds(nests))
            if self.beside and draft.height > top:
                labels.write(range(top, draft.height))
            if has_subtotals:
                write_total(draft, self.plans, self.words, self.first_value, DraftCell(0, 0, ""))
        if len(self.plans) > 2 and not self.beside and dice.odds(0.05):
            self._record(0, dice.randint(1, len(self.plans) - 1))

    def _record(self, indent: int, width: int = 99) -> None:
        dice, row, cells = self.dice, self.draft.height, []
        width = self.first_value if dice.odds(self.blank_rows) else width
        skipped = dice.choice(self.genre.alternatives or [-1])
        for col, plan in list(enumerate(self.plans))[self.beside : width]:
            if col != skipped and not dice.odds(plan.gaps):
                text = plan.make()
                if col == self.beside and self.wraps_labels and not plan.column.width:
                    text = fill(text, 18, break_long_words=False)
                cells.append(DraftCell(row, col, text, indent=indent * (col == 0), bold=dice.odds(0.03)))
        values = [cell for cell in cells if cell.col >= self.first_value]
        if len(values) > 1 and not self.beside and dice.odds(0.015):
            first, last = sorted(dice.sample(values, 2), key=lambda cell: cell.col)
            first.colspan, first.align = last.col - first.col + 1, "center"
            cells, values = [cell for cell in cells if not first.col < cell.col <= last.col], []
        self.draft.cells += cells
        if self.has_errors and values:
            self._errors(cells, values)

    def _errors(self, cells: list[DraftCell], values: list[DraftCell]) -> None:
        """A second number under each, in its cell or in a row of its own."""
        error = self.words.numbers(0, 3, 0)
        if self.stacks_errors:
            for cell in values:
                cell.text += f"\n({error()})"
            return
        self.draft.cells += [DraftCell(cell.row + 1, cell.col, f"({error()})") for cell in values]
        for cell in cells:
            if cell not in values and self.draft.ruling in (Ruling.GRID, Ruling.ROWS):
                cell.rowspan, cell.level = 2, "middle"

    def _totals(self) -> None:
        """An invoice's stand in its last column alone."""
        draft, dice = self.draft, self.dice
        only_last = self.genre.labels[-1].column.width is not None and dice.odds(0.5)
        start = len(self.plans) - 1 if only_last else self.first_value
        labels = [DraftCell(0, col, "") for col in (0, self.first_value - 1, start - 1, start - 1)]
        if draft.is_tex or draft.ruling in (Ruling.GRID, Ruling.COLUMNS):
            aligns: list[Align] = dice.choices(["left", "right", "center"], k=4)
            labels += [DraftCell(0, 0, "", 1, start, align) for align in aligns]
        label = dice.choice(labels)
        for _ in range(dice.randint(1, 3) if only_last else 1):
            write_total(draft, self.plans, self.words, start, label)
