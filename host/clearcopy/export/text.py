"""Plain text, and where its doubts are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from clearcopy.export.maths.latex import to_latex
from clearcopy.export.maths.mathml import to_mathml
from clearcopy.export.rows import rows_of_runs
from clearcopy.export.shifted import without_shifts
from clearcopy.export.spans import shown
from clearcopy.export.struck import with_struck_marked
from clearcopy.export.tables.safety import defused_runs
from clearcopy.model.blocks import FORMULA_SOURCE, Block, Paragraph, Picture, Run, TableBlock
from clearcopy.model.geometry import Box
from clearcopy.model.passage import Doubt


def to_text(blocks: Sequence[Block], line_breaks: bool = False) -> tuple[str, tuple[Doubt, ...]]:
    """One block a line."""
    pieces: list[str] = []
    doubts: list[Doubt] = []
    length = 0
    for run in _runs(blocks):
        text = shown(run, line_breaks)
        if run.doubt and text:
            doubt = replace(run.doubt, start=length, end=length + len(text))
            if run.formula:
                doubt = replace(doubt, latex=to_latex(run.formula), mathml=to_mathml(run.formula, is_displayed=True))
            _add(doubts, doubt)
        pieces.append(text)
        length += len(text)
    return "".join(pieces), tuple(doubts)


def _runs(blocks: Sequence[Block]) -> Iterator[Run]:
    for position, block in enumerate(block for block in blocks if not isinstance(block, Picture)):
        if position:
            yield Run("\n")
        if isinstance(block, TableBlock):
            yield from _table(block)
        elif isinstance(block, Paragraph):
            yield from _plain(block.marked_runs)
        else:
            yield from block.as_paragraph.runs


def _table(table: TableBlock) -> Iterator[Run]:
    for number, row in enumerate(rows_of_runs(table)):
        for col, runs in enumerate(row):
            yield Run("\t" if col else "\n" if number else "")
            yield from defused_runs(_plain(runs))


def _plain(runs: Sequence[Run]) -> list[Run]:
    return with_struck_marked(without_shifts(runs))


def _add(doubts: list[Doubt], doubt: Doubt) -> None:
    """A doubt with a shape stays apart, because the user corrects it by that shape. So does a formula's."""
    last = doubts[-1] if doubts and FORMULA_SOURCE not in (doubts[-1].source, doubt.source) else None
    if last and last.end == doubt.start and last.page == doubt.page and not last.shape and not doubt.shape:
        box = Box.around((last.box, doubt.box))
        doubts[-1] = replace(last, end=doubt.end, box=box, confidence=min(last.confidence, doubt.confidence))
    else:
        doubts.append(doubt)
