"""Plain text whose formulas are LaTeX, to paste into a LaTeX file or anything else that reads it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clearcopy.export.maths.commands import COMMANDS
from clearcopy.export.maths.latex import delimited, to_latex
from clearcopy.export.spans import is_mostly_maths
from clearcopy.export.text import to_text
from clearcopy.model.blocks import Block, FormulaBlock, Kind, Paragraph, Run, TableBlock

# These would start a formula, a comment or a group. Markdown takes the same escapes.
SPECIAL = re.compile(r"[$%&#_{}]")
# LaTeX has no short escapes for these.
SPELLED = str.maketrans({"\\": "\\textbackslash ", "^": "\\textasciicircum ", "~": "\\textasciitilde "})
# pdfTeX refuses these in text: arrows, mathematical signs, and a Greek letter that is no part of a Greek word.
LONE_SIGN = re.compile(r"[′\u2190-\u22ff]|(?<![Α-ώ] )(?<![Α-ώ])[Α-ω](?! ?[Α-ώ])")


def to_latex_text(blocks: Sequence[Block], line_breaks: bool = False) -> str:
    """An empty line parts two paragraphs, but a display stays in its own."""
    parts: list[str] = []
    was_display = False
    for block in blocks:
        is_display = isinstance(block, FormulaBlock)
        if text := to_text([_spelled(block)], line_breaks)[0]:
            text = f"\\begin{{verbatim}}\n{text}\n\\end{{verbatim}}" if _is_verbatim(block) else text
            parts += ["\n" if is_display or (was_display and text[0].islower()) else "\n\n", text]
            was_display = is_display
    return "".join(parts[1:])


def _is_verbatim(block: Block) -> bool:
    return isinstance(block, Paragraph) and block.kind is Kind.CODE and not is_mostly_maths(block)


def _spelled(block: Block) -> Block:
    if isinstance(block, FormulaBlock):
        if block.picture:
            return _spelled(block.as_paragraph)
        # Unlike $$, these brackets take a \tag in LaTeX.
        return Paragraph((Run(f"\\[ {to_latex(block.formula)} \\]"),))
    if isinstance(block, TableBlock):
        return replace(block, cells=tuple(cell._replace(runs=_runs(cell.runs)) for cell in block.cells))
    if isinstance(block, Paragraph) and not _is_verbatim(block):
        return replace(block, runs=_runs(block.runs), marker=_runs(block.marker))
    return block


def _runs(runs: Sequence[Run]) -> tuple[Run, ...]:
    return tuple(run._replace(text=delimited(run.formula) if run.formula else _escaped(run.text)) for run in runs)


def _escaped(text: str) -> str:
    return LONE_SIGN.sub(_as_formula, SPECIAL.sub(r"\\\g<0>", text.translate(SPELLED)))


def _as_formula(sign: re.Match[str]) -> str:
    return f"${COMMANDS[sign[0]]}$" if sign[0] in COMMANDS else sign[0]
