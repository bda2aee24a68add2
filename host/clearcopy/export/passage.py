"""Blocks in all the clipboard's formats at once."""

from collections.abc import Sequence

from clearcopy.export.html import to_html
from clearcopy.export.latex_text import to_latex_text
from clearcopy.export.markdown import to_markdown
from clearcopy.export.text import to_text
from clearcopy.model.blocks import Block, TableBlock
from clearcopy.model.passage import Passage


def to_passage(blocks: Sequence[Block], line_breaks: bool = False) -> Passage:
    text, doubts = to_text(blocks, line_breaks)
    grids = tuple(part for block in blocks if isinstance(block, TableBlock) for part in block.parts)
    html, markdown = to_html(blocks, line_breaks), to_markdown(blocks, line_breaks)
    return Passage(text, doubts, html, markdown, grids=grids, latex=to_latex_text(blocks, line_breaks))
