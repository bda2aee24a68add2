"""Drafts as HTML that both Chromium and LibreOffice Writer understand."""

import re
from html import escape

from training.tables.draft import Dice, Draft, DraftCell, Ruling

FAMILIES = {
    "Liberation Sans": 6,
    "Liberation Serif": 4,
    "DejaVu Sans": 1,
    "Noto Sans": 1.5,
    "Nimbus Sans Narrow": 1,
    "P052": 0.7,
    "Liberation Mono": 1,
}
PAGE = "<meta charset=utf-8><style>@page{size:1500pt 1100pt;margin:20pt}*{print-color-adjust:exact}</style>"
NEW_PAGE = '<p style="page-break-before:always;font-size:2pt;margin:0">&nbsp;</p>'
SHADES = "#e4e4e4", "#d0dcea"
RULE = "0.5pt solid #000"
# Ems, about, of a letter's or a digit's width.
LETTER = 0.56


def document(drafts: list[Draft], dice: Dice) -> str:
    return PAGE + NEW_PAGE.join(_HtmlTable(draft, dice).source() for draft in drafts)


class _HtmlTable:
    def __init__(self, draft: Draft, dice: Dice) -> None:
        self.draft, self.dice, self.places = draft, dice, draft.places()
        self.size = dice.choice([7, 8, 9, 9, 10, 10, 11, 12])
        self.font = f"font-family:'{dice.pick(FAMILIES)}';font-size:{self.size}pt"
        self.is_fitted, self.is_untidy = dice.odds(0.25), dice.odds(0.25)
        self.justifies = dice.odds(0.2) and draft.ruling is Ruling.GRID
        self.between_paragraphs = dice.pick({0: 3, dice.uniform(0.2, 1.2): draft.ruling in (Ruling.GRID, Ruling.ROWS)})
        self.between_headings = dice.pick({self.between_paragraphs: 6, dice.uniform(0.2, 1.2): 1})
        self.leading = dice.pick({1.15: 5, dice.uniform(1.0, 1.6): 2})
        self.across = dice.pick({dice.uniform(0.08, 0.25): 1.5, dice.uniform(0.25, 0.7): 4})
        self.down = dice.pick({0: 4, dice.uniform(0.03, 0.25): 4, dice.uniform(0.25, 0.8): 2})
        self.label_level, self.value_level = dice.pick(
            {
                ("top", "top"): 4,
                ("middle", "middle"): 3,
                ("bottom", "bottom"): 3,
                ("top", "bottom"): 0.7,
                ("top", "middle"): 0.7,
            }
        )
        self.hangs, self.underlines, self.has_leaders = dice.odds(0.25), dice.odds(0.7), dice.odds(0.3)
        self.inset = dice.pick({0: 4, dice.uniform(0.3, 2): 1})  # of numbers, so that they seem centred

    def source(self) -> str:
        draft, dice = self.draft, self.dice
        room = dice.pick({0: 2, dice.uniform(0, 2): 4, dice.uniform(2, 7): 2})
        widths = [self._width(col) + room * dice.uniform(0.7, 1) for col in range(len(draft.columns))]
        if dice.odds(0.4):
            widths[1:] = [max(width, min(max(widths[1:]), 10)) for width in widths[1:]]
        pixels = [round((width + 2 * self.across) * self.size * 4 / 3) for width in widths]
        cols = "" if self.is_fitted else "".join(f'<col width="{width}">' for width in pixels)
        rows = "".join(
            f"<tr>{''.join(self._cell(cell) for cell in dict.fromkeys(cells) if cell.row == row)}</tr>"
            for row, cells in enumerate(self.places)
        )
        direction = "rtl" if dice.odds(0.02) else "ltr"
        width = "" if self.is_fitted else f"width={sum(pixels)}"
        return f'<table dir={direction} {width} cellspacing=0 style="border-collapse:collapse">{cols}{rows}</table>\n'

    def _width(self, col: int) -> float:
        """Ems. A heading may wrap where the body doesn't."""
        cells = [cell for cell in self.draft.cells if cell.col == col and cell.colspan == 1]
        parts = [
            part for cell in cells for part in re.split("\\s" if cell.row < self.draft.header_rows else "\n", cell.text)
        ]
        is_right = self.draft.columns[col].align == "right"
        return self.draft.columns[col].width or LETTER * max(map(len, parts), default=2) + 0.4 + self.inset * is_right

    def _cell(self, cell: DraftCell) -> str:
        draft = self.draft
        align, in_header = cell.align or draft.columns[cell.col].align, cell.row < draft.header_rows
        align = "justify" if self.justifies and align != "right" else align
        is_underlined = self.underlines and cell.colspan > 1 and cell.rows.stop < draft.header_rows
        is_summed = cell.row in draft.totals and draft.ruling is Ruling.HEADER
        rules = {
            "top": draft.is_ruled_before_row(cell.row) and not (is_summed and align != "right"),
            "bottom": is_underlined or (cell.rows.stop == draft.height and draft.is_ruled_before_row(draft.height)),
            "left": draft.is_ruled_before_col(cell.col),
            "right": draft.is_ruled_before_col(cell.cols.stop),
        }
        is_spaced = cell.row in draft.group_starts and cell.row > draft.header_rows and not rules["top"]
        padding = {
            "top": self.down + 0.9 * is_spaced,
            "bottom": self.down,
            "left": self.across,
            "right": self.across + self.inset * (align == "right" and not in_header),
        }
        if self.is_untidy and self.dice.odds(0.5 if in_header or cell.rowspan > 1 else 0.04):
            padding[self.dice.choice(["left", "right", "top", "bottom"])] += self.dice.uniform(0, 0.9)
        style = "".join(
            f"border-{side}:{RULE if rules[side] else 'none'};padding-{side}:{ems * self.size:.1f}pt;"
            for side, ems in padding.items()
        )
        level = cell.level or (self.value_level if cell.col else self.label_level)
        extras = f" bgcolor={SHADES[cell.row % 2]}" * (cell.row in draft.shaded)
        if self.is_fitted and cell.colspan == 1:
            width = draft.columns[cell.col].width
            extras += f" width={width * self.size * 4 / 3:.0f}" if width else " nowrap"
        between = self.between_headings if in_header else self.between_paragraphs
        lines = enumerate(cell.text.split("\n"))
        text = "".join(self._paragraph(cell, line, align, between * bool(at)) for at, line in lines)
        return f'<td rowspan={cell.rowspan} colspan={cell.colspan} valign={level}{extras} style="{style}">{text}</td>'

    def _paragraph(self, cell: DraftCell, line: str, align: str, above: float) -> str:
        text = re.sub(r"\^\{(.*?)\}", r"<sup>\1</sup>", re.sub(r"_\{(.*?)\}", r"<sub>\1</sub>", escape(line)))
        if self.is_untidy and self.dice.odds(0.1):
            text = text.replace(" ", "&nbsp; ", 1)
        is_label = cell.col == 0 and cell.row >= self.draft.header_rows and align == "left"
        hang = self.size * (1.5 if text.startswith("•\t") else 0.8 if self.hangs and is_label else 0)
        text = text.replace("$\t", '<span style="float:left">$</span>').replace("\t", "&nbsp;" * 4)
        if self.has_leaders and is_label and not self.draft.columns[0].width and cell.colspan == 1:
            text += "&nbsp;" + "." * int(1.5 * (self._width(0) / LETTER - len(line) - 4))
        face = "font-weight:bold;" * cell.bold + "font-style:italic;" * cell.italic
        face += f"font-size:{cell.scale * self.size:.1f}pt;"
        margins = {"top": above * self.size, "bottom": 0, "left": hang + cell.indent * self.size}
        style = "".join(f"margin-{side}:{points:.1f}pt;" for side, points in margins.items())
        style += f"text-indent:{-hang:.1f}pt;line-height:{self.leading:.0%};{self.font}"
        span = f'<span style="{self.font};{face}color:#{bytes(cell.colour).hex()}">{text or "&nbsp;"}</span>'
        return f'<p align={align} style="{style}">{span}</p>'
