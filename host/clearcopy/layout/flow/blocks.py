"""Selected glyphs, as blocks in reading order."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from clearcopy.layout.flow.continuation import Continuation, add_excerpt
from clearcopy.layout.flow.continued_tables import with_tables_joined
from clearcopy.layout.flow.formulas import selected_of_block, with_formulas_passed_over
from clearcopy.layout.flow.hyphens import Spellings, Vocabulary
from clearcopy.layout.flow.listings import code_runs
from clearcopy.layout.flow.running_heads import Selected, without_furniture
from clearcopy.layout.flow.runs import Excerpt, excerpt_of, marker_and_runs
from clearcopy.layout.flow.table_blocks import table_of
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.messages.cautions import unread
from clearcopy.model.blocks import Block, Kind, PageBox, Paragraph
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source
from clearcopy.model.grids import Grid
from clearcopy.model.page import Page

DEEPEST_HEADING = 6
# A heading that is smaller than another by less than this ratio has the same level.
SAME_LEVEL = 1.06
# Pages whose layouts are held at once: enough words to settle hyphens by, and a long document's memory stays flat.
BATCH = 24

# A page and the indices of its selected glyphs, or None for all of them.
PageSelection = tuple[Layout, Set[int] | None]


class _Written(NamedTuple):
    block: Block
    place: Place
    size: float

    def has_kind(self, kind: Kind) -> bool:
        return isinstance(self.block, Paragraph) and self.block.kind is kind


def reading_order(layout: Layout) -> list[list[int]]:
    """The glyphs' indices, in one list for each column or other region. Blanks that part no words are missing."""
    return [
        [index for stanza in region for line in stanza.lines for char in line.chars for index in char.indices]
        for region in layout.regions
    ]


def noting_warnings(
    parts: Iterable[PageSelection], warnings: list[str], cautions: list[str]
) -> Iterator[PageSelection]:
    """Passes the pages on one by one, so that none has to be kept for its warnings."""
    for layout, chosen in parts:
        page = layout.page
        warnings += page.warnings
        cautions += page.cautions
        glyphs = page.glyphs if chosen is None else (page.glyphs[index] for index in chosen)
        if not (page.warnings or page.cautions) and any(glyph.source is Source.UNREAD for glyph in glyphs):
            cautions.append(unread(page.number))
        yield layout, chosen


def flow(
    parts: Iterable[PageSelection], spellings: Spellings | None = None, *, keeps_furniture: bool = False
) -> list[Block]:
    pages = (Selected(layout, excerpts_of(layout, chosen)) for layout, chosen in parts)
    written: list[_Written] = []
    paragraphs: list[list[Excerpt]] = []
    layouts: list[Layout] = []
    for layout, excerpts in pages if keeps_furniture else without_furniture(pages):
        if len(layouts) == BATCH:
            done = _first_reaching(paragraphs, layouts[-1].page)
            written += _write(paragraphs[:done], layouts, spellings)
            del paragraphs[:done], layouts[:-1]
        layouts.append(layout)
        for excerpt in excerpts:
            add_excerpt(paragraphs, excerpt)
    written += _write(paragraphs, layouts, spellings)
    written = _with_notes_last(written)
    in_margin = [each.place not in (Place.BODY, Place.TABLE) for each in written]
    return with_tables_joined(_with_heading_levels(written), in_margin)


def continuations(layouts: Iterable[Layout]) -> dict[Stanza, Continuation]:
    """Why `flow` joins each stanza of these whole pages to an earlier one, or doesn't. Running heads are missing."""
    paragraphs: list[list[Excerpt]] = []
    pages = without_furniture(Selected(layout, excerpts_of(layout, None)) for layout in layouts)
    return {excerpt.stanza: add_excerpt(paragraphs, excerpt) for _, excerpts in pages for excerpt in excerpts}


def _first_reaching(paragraphs: list[list[Excerpt]], page: Page) -> int:
    return next((at for at, paragraph in enumerate(paragraphs) if paragraph[-1].page is page), len(paragraphs))


def _write(paragraphs: list[list[Excerpt]], layouts: list[Layout], spellings: Spellings | None) -> Iterator[_Written]:
    vocabulary = Vocabulary(
        [layout.page for layout in layouts], (s for layout in layouts for s in layout.stanzas), spellings
    )
    for grid, group in groupby(paragraphs, key=_grid):
        members = list(group)
        if grid and len({paragraph[0].stanza.cell for paragraph in members}) > 1:
            yield _Written(table_of(grid, [paragraph[0] for paragraph in members], vocabulary), Place.TABLE, 0)
        else:
            for each in members:
                _, stanza, _, selected = each[0]
                block = selected_of_block(stanza.block, selected) if stanza.block else _paragraph(each, vocabulary)
                yield _Written(block, stanza.place, stanza.size)


def _grid(paragraph: list[Excerpt]) -> Grid | None:
    cell = paragraph[0].stanza.cell
    return cell[0] if cell else None


def excerpts_of(layout: Layout, selected: Set[int] | None) -> list[Excerpt]:
    """Line numbers are text of their own only if nothing else on their page is selected."""
    selected = selected and with_formulas_passed_over(layout, selected)
    excerpts = [each for stanza in layout.stanzas if (each := excerpt_of(layout.page, stanza, selected)).lines]
    return [excerpt for excerpt in excerpts if excerpt.stanza.place is not Place.LINE_NUMBERS] or excerpts


def _paragraph(excerpts: list[Excerpt], vocabulary: Vocabulary) -> Paragraph:
    page, stanza, lines, _ = excerpts[0]
    is_code = stanza.kind is Kind.CODE
    marker, runs = ([], code_runs(excerpts, vocabulary)) if is_code else marker_and_runs(excerpts, vocabulary)
    if stanza.kind is Kind.HEADING and all(run.look.bold or run.formula for run in runs if run.text.strip()):
        runs = [run._replace(look=run.look._replace(bold=False)) for run in runs]  # a heading's style sees to that
    kind = Kind.PARAGRAPH if stanza.kind is Kind.LIST_ITEM and not marker else stanza.kind
    first_line = lines[0][1]
    start = PageBox(page.number, Box.around((first_line[0].glyph.box, first_line[-1].glyph.box)))
    return Paragraph(tuple(runs), kind, stanza.level, tuple(marker), stanza.lines[0].right_to_left, start)


def _with_notes_last(written: list[_Written]) -> list[_Written]:
    """Only the last page's footer follows them."""
    end = len(written)
    while end and written[end - 1].place is Place.FOOTER and not written[end - 1].has_kind(Kind.FOOTNOTE):
        end -= 1
    return sorted(written[:end], key=lambda each: each.has_kind(Kind.FOOTNOTE)) + written[end:]


def _with_heading_levels(written: list[_Written]) -> list[Block]:
    """A heading with no level from the structure tree gets one by the rank of its size."""
    tops: list[float] = []  # the largest size of each level
    for size in sorted({each.size for each in written if each.has_kind(Kind.HEADING)}, reverse=True):
        if not tops or tops[-1] > SAME_LEVEL * size:
            tops.append(size)
    return [
        replace(block, level=min(sum(top >= size for top in tops), DEEPEST_HEADING))
        if isinstance(block, Paragraph) and block.kind is Kind.HEADING and not block.level
        else block
        for block, _, size in written
    ]
