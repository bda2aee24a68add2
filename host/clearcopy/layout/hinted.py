"""Stand-ins for what the hints name, so that it takes its place among the text."""

from collections.abc import Sequence

from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.directions import Direction
from clearcopy.layout.lines.line import Line
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.blocks import Picture
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Style
from clearcopy.model.hints import BlockHint, InlineHint
from clearcopy.model.page import Page

OBJECT_REPLACEMENT = "\ufffc"


def with_formulas_folded(chars: list[Char], hints: Sequence[InlineHint]) -> list[Char]:
    """Each formula becomes one char as wide as all of its own, so that no rule for words can tear it."""
    if not hints:
        return chars
    by_index = {char.index: char for char in chars}
    folded: set[Char] = set()
    for formula, indices, room in hints:
        if own := [by_index[index] for index in indices if index in by_index]:
            head, left, right = own[0], min(own, key=lambda char: char.x0), max(own, key=lambda char: char.x1)
            head.x0, head.x1, head.y, head.size = room.x0, room.x1, room.y1, round(room.height, 2)
            head.blank_left, head.blank_right = left.blank_left, right.blank_right
            head.text, head.formula, head.absorbed = formula.text, formula, tuple(char.index for char in own[1:])
            folded.update(own[1:])
    return [char for char in chars if char not in folded]


def stanza_for(hint: BlockHint, page: Page, direction: Direction, size: float) -> Stanza:
    """One line of one char, in the page's main direction and text size."""
    block, box = hint.block, direction.turned(hint.block.start.box)
    text = "" if isinstance(block, Picture) else "".join(run.text for run in block.as_paragraph.runs)
    text = text or OBJECT_REPLACEMENT
    first, *others = hint.glyphs or (-1,)
    foot = Point(block.start.box.x0, block.start.box.y1)
    glyph = page.glyphs[first] if hint.glyphs else Glyph(text, foot, block.start.box.width, Style(size))
    char = Char(text, box.x0, box.x1, box.y1, size, first, glyph, tuple(others))
    line = Line([char], text, box.x0, box.x1, box.y1, size, right_to_left=False, is_tabbed=False, has_shifts=False)
    return Stanza([line], box.x0, box.x1, keeps_lines=True, block=block)
