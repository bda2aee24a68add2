"""What divides a draft's body: titles, labels beside groups of rows, and totals."""

from textwrap import fill

from training.tables.draft import Align, Draft, DraftCell, Ruling
from training.tables.genres import ColumnPlan
from training.tables.wording import Wording


class Titles:
    def __init__(self, draft: Draft, words: Wording, is_parted: bool) -> None:
        self.draft, self.words, self.is_parted = draft, words, is_parted
        dice = words.dice
        self.align: Align = "center" if dice.odds(0.5 if draft.is_tex else 0.15) else "left"
        self.bold, self.italic, self.is_shaded = dice.odds(0.5), dice.odds(0.25), dice.odds(0.2)
        self.first = int(self.align == "center" and dice.odds(0.2))
        self.indent = 0

    def write_overall(self) -> None:
        """It stands over the first section's title, and the titles may be indented under it."""
        text = self.words.phrase(1, 5) + ":" * self.words.dice.odds(0.5)
        self.draft.cells.append(DraftCell(self.draft.height, 0, text, bold=self.bold))
        self.indent = int(self.align == "left" and self.words.dice.odds(0.7))

    def write(self) -> None:
        """A title that could as well be a label stays one."""
        draft, row = self.draft, self.draft.height
        is_set_off = self.align == "center" or self.is_shaded or (draft.is_tex and (self.is_parted or self.italic))
        spans = is_set_off or (draft.ruling is Ruling.GRID and self.bold)
        text = self.words.phrase(1, 7 if spans else 4) + ":" * (not spans and self.words.dice.odds(0.3))
        width = len(draft.columns) - self.first if spans else 1
        cell = DraftCell(row, self.first, text, 1, width, self.align, bold=self.bold, italic=self.italic)
        cell.indent = self.indent
        draft.cells.append(cell)
        draft.shaded |= {row} if self.is_shaded else set()
        draft.group_starts |= {row + 1} if self.is_parted and is_set_off and self.bold else set()


class GroupLabels:
    """They stand in the first `count` columns. Other columns may have one value for a whole group too."""

    def __init__(self, draft: Draft, plans: list[ColumnPlan], count: int, words: Wording) -> None:
        self.draft, self.plans, self.count, self.words = draft, plans, count, words
        dice, others = words.dice, range(count + 1, len(plans))
        self.is_centred = dice.odds(0.8 if draft.is_tex else 0.4)
        self.spans = dice.odds(0.9) if self.is_centred else draft.ruling in (Ruling.GRID, Ruling.ROWS)
        self.shared = dice.sample(others, dice.randint(1, len(others))) if others and dice.odds(0.2) else []
        self.measure = dice.choice([99, 99, 14, 9])
        self.is_turned = draft.is_tex and self.is_centred and self.spans and dice.odds(0.15)

    def write(self, rows: range) -> None:
        draft = self.draft
        halves = [rows[: len(rows) // 2], rows[len(rows) // 2 :]] if len(rows) > 3 else [rows]
        for col in [*range(self.count), *(self.shared if self.spans else ())]:
            draft.cells = [cell for cell in draft.cells if cell.row not in rows or col not in cell.cols]
            draft.cells += [self._label(part, col) for part in (halves if col == 1 < self.count else [rows])]

    def _label(self, rows: range, col: int) -> DraftCell:
        text = self.plans[col].make() if col or self.words.dice.odds(0.5) else self.words.phrase(1, 4)
        if self.is_turned and col == 0 and len(rows) > 2:
            return DraftCell(rows.start, 0, text[: 2 * len(rows)].split("^")[0], len(rows), level="middle", turned=True)
        text = fill(text, self.measure, break_long_words=False) if col < self.count else text
        if self.spans:
            return DraftCell(rows.start, col, text, len(rows), level="middle" if self.is_centred else "top")
        return DraftCell(rows[(len(rows) - 1) // 2 * self.is_centred], col, text)


def write_total(draft: Draft, plans: list[ColumnPlan], words: Wording, start: int, label: DraftCell) -> None:
    """It has values from the column `start` on. `label` says where its label stands."""
    dice, row = words.dice, draft.height
    text = dice.choice(["Total", "Average", f"Total {words.phrase(1, 4).lower()}", words.phrase(1, 3)])
    bold = dice.odds(0.5)
    if dice.odds(0.93):
        draft.cells.append(DraftCell(row, label.col, text, 1, label.colspan, label.align, bold=bold))
    if dice.odds(0.05):
        draft.cells.append(DraftCell(row, start, plans[-1].make(), 1, len(plans) - start, "center", bold=bold))
    else:
        draft.cells += [DraftCell(row, col, plans[col].make(), bold=bold) for col in range(start, len(plans))]
    draft.totals |= {row} if dice.odds(0.6) else set()
