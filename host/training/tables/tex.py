"""Drafts as LaTeX."""

import re
from itertools import groupby

from training.tables.draft import Dice, Draft, DraftCell, Ruling

PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,amssymb,booktabs,multirow,makecell,array}\usepackage[table]{xcolor}\usepackage{graphicx}
\usepackage[paperwidth=1500pt,paperheight=1100pt,margin=20pt]{geometry}\pagestyle{empty}
\begin{document}
"""
FAMILIES = {"lmr": 4, "qtm": 5, "qpl": 1.5, "qhv": 0.7, "lmss": 0.5, "bch": 0.7, "lmtt": 0.15}
SIGNS = {
    "%": r"\%",
    "&": r"\&",
    "#": r"\#",
    "$": r"\$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "→": r"$\rightarrow$",
    "\t": "~",
    "✓": r"\checkmark ",
    "[": "{[}",
    "]": "{]}",
}
# The ways to put several lines into a cell.
STACKS = [
    r"\begin{{tabular}}[{level}]{{@{{}}{letter}@{{}}}}{lines}\end{{tabular}}",
    r"\makecell[{level}{letter}]{{{lines}}}",
    r"\shortstack[{letter}]{{{lines}}}",
]
PARAGRAPHS = {"left": r"\raggedright", "center": r"\centering", "right": r"\raggedleft", "justify": ""}


def document(drafts: list[Draft], dice: Dice) -> str:
    return PREAMBLE + "\\clearpage\n".join(_Tabular(draft, dice).source() for draft in drafts) + r"\end{document}"


class _Tabular:
    def __init__(self, draft: Draft, dice: Dice) -> None:
        self.draft, self.dice, self.places = draft, dice, draft.places()
        self.is_book = draft.ruling in (Ruling.BOOK, Ruling.GROUPS, Ruling.HEADER) and dice.odds(0.75)
        self.level = dice.pick({"t": 3, "c": 2})
        self.underlines = dice.pick({"trimmed": 5, "whole": 2, "none": 3})
        self.nudge = dice.choice([0, 0, 0, -2.5, -1, dice.uniform(-8, 5)])  # points, of a cell that spans rows
        self.stack = dice.choice(STACKS)
        self.is_painted_last = dice.odds(0.12)  # as a cell that spans shaded rows must be
        self.turns_headings = dice.odds(0.03)
        self.is_untidy = dice.odds(0.12)

    def source(self) -> str:
        draft, dice = self.draft, self.dice
        padding = dice.pick({6: 5, dice.uniform(0.7, 4): 4, dice.uniform(4, 14): 2})
        stretch = dice.pick({1: 5, dice.uniform(0.85, 1.3): 3, dice.uniform(1.3, 2): 1})
        columns = "".join(self._bar(col) + self._column(col) for col in range(len(draft.columns)))
        rows = "".join(self._rule(row) + self._row(row) for row in range(draft.height))
        size = dice.choice([r"\normalsize", r"\small", r"\footnotesize", r"\scriptsize"])
        return (
            rf"{{\fontfamily{{{dice.pick(FAMILIES)}}}{size}\tabcolsep={padding:.2f}pt\def\arraystretch{{{stretch:.2f}}}"
            rf"\begin{{tabular}}{{{columns}{self._bar(len(draft.columns))}}}"
            f"\n{rows}{self._rule(draft.height)}\\end{{tabular}}}}"
        )

    def _bar(self, col: int) -> str:
        return "|" * self.draft.is_ruled_before_col(col)

    def _column(self, col: int) -> str:
        column = self.draft.columns[col]
        if not column.width:
            return _letter(column.align)
        box = "p" if self.level == "t" else "m"
        return rf">{{{PARAGRAPHS[column.align]}\arraybackslash}}{box}{{{column.width:.1f}em}}"

    def _rule(self, row: int) -> str:
        draft = self.draft
        if row in (0, draft.height):
            outer = r"\hline" if not self.is_book else r"\bottomrule" if row else r"\toprule"
            return f"{outer}\n" * draft.is_ruled_before_row(row)
        if draft.is_ruled_before_row(row):
            free = [cell.row == row for cell in self.places[row]]
            stretches = [list(cols) for is_free, cols in groupby(range(len(free)), key=free.__getitem__) if is_free]
            whole = r"\midrule" if self.is_book else r"\hline"
            return (whole if all(free) else "".join(self._line(cols[0], cols[-1]) for cols in stretches)) + "\n"
        if row < draft.header_rows and self.underlines != "none":
            over = [cell for cell in draft.cells if cell.rows.stop == row and cell.colspan > 1]
            return "".join(self._line(cell.col, cell.cols[-1]) for cell in over)
        return "\\addlinespace\n" * (row in draft.group_starts)

    def _line(self, first: int, last: int) -> str:
        command = r"\cmidrule" + "(lr)" * (self.underlines == "trimmed") if self.is_book else r"\cline"
        return f"{command}{{{first + 1}-{last + 1}}}"

    def _row(self, row: int) -> str:
        cells = list(dict.fromkeys(self.places[row]))
        shade = r"\rowcolor{gray!15}" * (row in self.draft.shaded and all(cell.rowspan == 1 for cell in cells))
        lines = [cell.text.split("\n") if self._row_of(cell) == row else [""] for cell in cells]
        if not self.draft.typed_rows or any(cell.rowspan > 1 for cell in cells):
            return shade + " & ".join(map(self._cell, cells, lines)) + "\\\\\n"
        height, is_low = max(map(len, lines)), self.level == "c"
        padded = [[""] * (height - len(each)) * is_low + each + [""] * height for each in lines]
        typed = (
            " & ".join(self._cell(cell, [each[at]]) for cell, each in zip(cells, padded, strict=True))
            for at in range(height)
        )
        return "".join(f"{shade}{line}\\\\\n" for line in typed)

    def _row_of(self, cell: DraftCell) -> int:
        return cell.rows[-1] if self.is_painted_last and cell.level != "top" else cell.row

    def _cell(self, cell: DraftCell, lines: list[str]) -> str:
        column = self.draft.columns[cell.col]
        letter, own = _letter(cell.align or column.align), [_styled(cell, line) for line in lines if line]
        is_set_apart = cell.colspan > 1 or cell.align is not None
        if column.width and not is_set_apart:
            text = r"\newline ".join(own)
        else:
            level = {"top": "t", "bottom": "b", "middle": "c", None: self.level}[cell.level]
            text = (
                self.stack.format(level=level, letter=letter, lines=r"\\".join(own)) if len(own) > 1 else "".join(own)
            )
        if cell.turned or (
            self.turns_headings and cell.rows.stop == self.draft.header_rows and cell.col and len(own) == 1
        ):
            text = rf"\rotatebox{{90}}{{{text}}}" if text else ""
        if self.is_untidy and text and self.dice.odds(0.5 if cell.row < self.draft.header_rows else 0.05):
            text = self.dice.choice(["~{}", "{}~~", "~~~{}"]).format(text)
        if text and cell.rowspan > 1 and cell.level != "top":
            rows = -cell.rowspan if self._row_of(cell) > cell.row else cell.rowspan
            width = "=" if column.width and not is_set_apart else "*"
            text = rf"\multirow{{{rows}}}{{{width}}}[{self.nudge:.1f}pt]{{{text}}}"
        if is_set_apart:
            frame = self._bar(0) * (cell.col == 0) + letter + self._bar(cell.cols.stop)
            return rf"\multicolumn{{{cell.colspan}}}{{{frame}}}{{{text}}}"
        return text


def _letter(align: str) -> str:
    return {"center": "c", "right": "r"}.get(align, "l")


def _styled(cell: DraftCell, line: str) -> str:
    text = re.sub(r"\^\{", r"\\textsuperscript{", line.translate(str.maketrans(SIGNS))).replace(
        "_{", r"\textsubscript{"
    )
    face = r"\bfseries " * cell.bold + r"\itshape " * cell.italic
    return r"\quad" * cell.indent + rf"\textcolor[RGB]{{{','.join(map(str, cell.colour))}}}{{{face}{text}}}"
