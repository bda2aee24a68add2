"""Takes out of a selection what it only passes over, and says what that was."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from clearcopy.export.text import to_text
from clearcopy.layout.flow.blocks import excerpts_of, flow
from clearcopy.layout.flow.interruptions import Interruption, Piece, interruptions, running_text
from clearcopy.layout.page import Layout
from clearcopy.model.passage import AsideKind, LeftOut
from clearcopy.pipeline.copying.running_heads import running_heads
from clearcopy.selection.choice import Selection

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader
    from clearcopy.selection.viewers import Viewer


def passed_over(
    reader: "Reader", viewer: "Viewer | None", selection: Selection
) -> tuple[dict[int, set[int]], tuple[LeftOut, ...]]:
    """Each page's glyphs that are to be left out, and what they are."""
    if selection.is_whole_pages:
        return {}, ()

    def pieces(number: int) -> Iterator[Piece]:
        layout = reader.layout(number, selection.glyphs[number])
        excerpts = excerpts_of(layout, selection.glyphs[number])
        ends = {index for page, index in selection.ends if page == number}
        inner = [each.stanza for each in excerpts if ends.isdisjoint(each.indices)]
        is_alone = len(selection.glyphs) == 1 and not inner
        wanted = [] if is_alone else [each.stanza for each in excerpts]
        heads = running_heads(reader, viewer, layout, wanted, selection.glyphs.keys())
        return (Piece(each, layout, each.stanza not in inner, each.stanza in heads) for each in excerpts)

    outer = {number: list(pieces(number)) for number in sorted(dict(selection.ends))}
    text = running_text([piece for page in outer.values() for piece in page if piece.is_end])
    if not text and len(selection.glyphs) == 1:
        return {}, ()
    found = interruptions((piece for n in selection.glyphs for piece in outer.get(n) or pieces(n)), text)
    glyphs: dict[int, set[int]] = {}
    left_out = []
    for layout, kind, indices in _items(found):
        glyphs.setdefault(layout.page.number, set()).update(indices)
        left_out.append(LeftOut(kind, to_text(flow([(layout, indices)]))[0]))
    return glyphs, tuple(left_out)


def _items(found: Iterable[Interruption]) -> Iterator[tuple[Layout, AsideKind, set[int]]]:
    """A figure's labels or a table's cells are one item, and each footnote is one."""
    for (_, kind), group in groupby(
        found, key=lambda interruption: (interruption[0].layout.page.number, interruption[1])
    ):
        indices: set[int] = set()
        for piece, _ in group:
            if indices and kind == "footnote" and piece.stanza.label_length:
                yield piece.layout, kind, indices
                indices = set()
            indices.update(piece.excerpt.indices)
        yield piece.layout, kind, indices
