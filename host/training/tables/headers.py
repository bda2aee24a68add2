"""Writes a draft's header."""

from dataclasses import replace
from textwrap import fill

from training.tables.draft import Align, Draft, DraftCell, Level, Ruling
from training.tables.genres import ColumnPlan
from training.tables.wording import UNITS, Maker, Wording


class Header:
    def __init__(self, draft: Draft, plans: list[ColumnPlan], words: Wording) -> None:
        self.draft, self.plans, self.words, self.dice = draft, plans, words, words.dice
        dice = words.dice
        self.measure = dice.choice([99, 99, 99, 14, 9] if draft.is_tex else [99, 99, 18, 14, 9])
        self.align: Align | None = dice.pick({None: 5, "center": 1.7 if draft.is_tex else 5, "left": not draft.is_tex})
        self.over: Align = dice.pick({"center": 12, "left": 1})
        self.level: Level = dice.pick({"middle": 5, "bottom": 4, "top": 1.5})
        self.repeats = dice.odds(0.7)
        seconds: list[Maker] = [
            lambda: f"({dice.choice(UNITS)})",
            words.dates(),
            words.measure,
            lambda: f"{words.whole(70)}B",
        ]
        self.second_line = dice.choice(seconds) if dice.odds(0.2) else None

    def write(self, labels: int) -> None:
        """The first `labels` columns are in no group."""
        draft, dice = self.draft, self.dice
        depth = dice.pick({0: 5.5, 1: 3.3, 2: 1.2})
        cells = [self._heading(0, col) for col in range(labels)] + self._under(0, range(labels, len(self.plans)), depth)
        draft.header_rows = max(cell.row for cell in cells) + 1
        if self.second_line:
            cells += self._second_lines([cell for cell in cells if cell.colspan == 1 and cell.col >= labels])
        is_bold = dice.odds(0.55)
        usual: Level = dice.pick({"bottom": 3, "middle": 3, "top": 2})
        scale = dice.pick({1: 4, dice.uniform(0.8, 1.2): 1})
        lowest = {col: cell for cell in sorted(cells, key=lambda cell: cell.row) for col in cell.cols}
        for cell in cells:
            cell.bold, cell.level, cell.scale = is_bold, usual, scale
            if lowest[cell.col] is cell and cell.row < draft.header_rows - 1:
                self._stand_beside_groups(cell)
            elif cell.colspan > 1 and cell.row == 0:
                draft.columns[cell.col].starts_group = True
        draft.cells += cells[dice.odds(0.2) :]

    def _under(self, row: int, cols: range, depth: int) -> list[DraftCell]:
        dice, words = self.dice, self.words
        groups = self._groups(cols) if depth else []
        cells = [self._heading(row, col) for col in cols if not any(col in group for group in groups)]
        if len(cells) > 1 and dice.odds(0.22):
            for cell, text in zip(cells, words.series(len(cells)), strict=True):
                cell.text = text
        titles = [dice.choice([words.name(), words.phrase(1, 5)]) for _ in groups]
        below: list[DraftCell] = []
        for group, title in zip(groups, words.series(len(groups)) if dice.odds(0.15) else titles, strict=True):
            if self.repeats and below and len(group) == len(groups[0]):
                own = [replace(cell, col=cell.col + group.start - groups[0].start) for cell in below]
            else:
                own = self._under(row + 1, group, depth - 1)
            below = below or own
            cells += [DraftCell(row, group.start, self._broken(title, len(group)), 1, len(group), self.over), *own]
        return cells

    def _groups(self, cols: range) -> list[range]:
        dice, groups = self.dice, []
        count = len(cols)
        size = dice.choice([size for size in (2, 2, 3, 3, 4, 5, count - 1, count, count // 2) if size <= count])
        start, is_even = cols.start + dice.choice([0, count % max(size, 1)]), dice.odds(0.7)
        while size > 1 and start + size <= cols.stop:
            groups.append(range(start, start + size))
            start, size = start + size + dice.odds(0.08), size if is_even else dice.randint(2, 4)
        return groups

    def _heading(self, row: int, col: int) -> DraftCell:
        align = self.align if col or self.dice.odds(0.4) else None
        return DraftCell(row, col, self._broken(self.plans[col].heading, 1), align=align)

    def _second_lines(self, headings: list[DraftCell]) -> list[DraftCell]:
        """Units or sizes, which TeX's authors often give a row of their own."""
        assert self.second_line
        if self.draft.is_tex and self.draft.header_rows == 1 and self.dice.odds(0.6):
            self.draft.header_rows = 2
            return [replace(cell, row=1, text=self.second_line()) for cell in headings]
        for cell in headings:
            cell.text += f"\n{self.second_line()}" * self.dice.odds(0.85)
        return []

    def _stand_beside_groups(self, cell: DraftCell) -> None:
        """People merge such a heading's cells in a word processor. In TeX they do so only to centre it."""
        draft, room = self.draft, self.draft.header_rows - cell.row
        if draft.is_tex and self.level == "middle" and room == 3 and self.dice.odds(0.3):
            cell.row += 1
        elif self.level == "middle" or not draft.is_tex or (draft.ruling is Ruling.GRID and self.level == "top"):
            cell.rowspan, cell.level = room, self.level
        elif self.level == "bottom":
            cell.row += room - 1

    def _broken(self, text: str, columns: int) -> str:
        return fill(text, self.measure * columns, break_long_words=False, break_on_hyphens=False)
