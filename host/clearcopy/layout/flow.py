"""Selected glyphs, as blocks in reading order."""

from collections.abc import Sequence, Set

from clearcopy.layout.blocks import Block, Paragraph, Run
from clearcopy.layout.page import Layout
from clearcopy.model import DOUBTFUL_BELOW
from clearcopy.passage import Doubt


def reading_order(layout: Layout) -> list[list[int]]:
    return [[index for line in layout.lines for index in line]]


def flow(parts: Sequence[tuple[Layout, Set[int] | None]]) -> list[Block]:
    blocks = []
    for layout, selected in parts:
        for line in layout.lines:
            runs: list[Run] = []
            end = 0.0
            for g in (layout.page.glyphs[i] for i in line if selected is None or i in selected):
                if runs and " " not in (g.text, runs[-1].text) and g.origin.x - end > 0.15 * g.style.size:
                    runs.append(Run(" "))
                doubt = Doubt(0, 0, layout.page.number, g.box, g.source, g.confidence, g.shape)
                runs.append(Run(g.text, doubt=doubt if g.confidence < DOUBTFUL_BELOW else None))
                end = g.origin.x + g.advance
            if runs:
                blocks.append(Paragraph(tuple(runs)))
    return blocks
