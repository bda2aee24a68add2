"""Formulas among the runs of a copy: cut down to what is selected, and joined across the ends of lines."""

from collections.abc import Set
from dataclasses import replace

from clearcopy.layout.maths.parts import rejoined, selected_part
from clearcopy.layout.page import Layout
from clearcopy.model.blocks import Block, Formula, FormulaBlock, Run


def with_formulas_passed_over(layout: Layout, selected: Set[int]) -> Set[int]:
    """A browser paints KaTeX's formulas after all the prose, so a viewer's selection of that prose leaves them out."""
    if not layout.hints.inline and not layout.hints.blocks:
        return selected
    passed: set[int] = set()
    waiting: list[int] = []
    last = None  # the glyph of prose before them, if it is selected
    for stanza in layout.stanzas:
        for char in (char for line in stanza.lines for char in line.chars if char.text != " "):
            if char.formula or isinstance(stanza.block, FormulaBlock):
                waiting += char.indices
                continue
            if waiting and last is not None and char.index in selected:
                passed.update(index for index in waiting if not last < index < char.index)
            waiting, last = [], char.index if char.index in selected else None
    return passed.union(selected) if passed else selected


def with_formulas_cut(runs: list[Run], selected: Set[int] | None) -> list[Run]:
    if selected is None:
        return runs
    return [_with(run, selected_part(run.formula, selected)) if run.formula else run for run in runs]


def selected_of_block(block: Block, selected: Set[int] | None) -> Block:
    if selected is None or not isinstance(block, FormulaBlock) or block.picture:
        return block
    return replace(block, formula=selected_part(block.formula, selected))


def with_formulas_rejoined(runs: list[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in runs:
        first = joined[-2].formula if run.formula and len(joined) > 1 and joined[-1].printed == "\n" else None
        if first and run.formula and (whole := rejoined(first, run.formula)):
            joined[-2:] = [_with(run, whole)]
        else:
            joined.append(run)
    return joined


def _with(run: Run, formula: Formula) -> Run:
    return run._replace(text=formula.text, doubt=formula.doubt, formula=formula)
