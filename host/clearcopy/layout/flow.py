"""Selected glyphs, as blocks in reading order."""

from collections.abc import Sequence, Set
from itertools import groupby

from clearcopy.layout.blocks import Block, Kind, Paragraph
from clearcopy.layout.cells import table_of
from clearcopy.layout.continuation import joined_paragraphs
from clearcopy.layout.furniture import without_furniture
from clearcopy.layout.grids import Grid
from clearcopy.layout.hyphens import Vocabulary
from clearcopy.layout.page import Layout
from clearcopy.layout.runs import Excerpt, excerpt_of, marker_and_runs
from clearcopy.layout.stanza import Place, Stanza

DEEPEST_HEADING = 6
# A heading that is smaller than another by less than this ratio has the same level.
SAME_LEVEL = 1.06


def reading_order(layout: Layout) -> list[list[int]]:
    """The glyphs' indices, in one list for each column or other region. Blanks that part no words are missing."""
    return [
        [index for stanza in region for line in stanza.lines for sign in line.signs for index in sign.indices]
        for region in layout.regions
    ]


def flow(parts: Sequence[tuple[Layout, Set[int] | None]]) -> list[Block]:
    """Each part is a page and the indices of its selected glyphs, or None for all of them."""
    layouts = [layout for layout, _ in parts]
    pages = without_furniture(layouts, [_excerpts(layout, selected) for layout, selected in parts])
    excerpts = [excerpt for page in pages for excerpt in page]
    excerpts = [excerpt for excerpt in excerpts if excerpt.stanza.place is not Place.LINE_NUMBERS] or excerpts
    stanzas = [stanza for layout in layouts for stanza in layout.stanzas]
    vocabulary, heading_sizes = Vocabulary(stanzas), _heading_sizes(stanzas)
    blocks: list[Block] = []
    for grid, group in groupby(_with_notes_last(joined_paragraphs(excerpts)), key=_grid):
        paragraphs = list(group)
        if grid and len({paragraph[0].stanza.cell for paragraph in paragraphs}) > 1:
            blocks.append(table_of(grid, [paragraph[0] for paragraph in paragraphs], vocabulary))
        else:
            blocks += [_paragraph(paragraph, vocabulary, heading_sizes) for paragraph in paragraphs]
    return blocks


def _grid(paragraph: list[Excerpt]) -> Grid | None:
    cell = paragraph[0].stanza.cell
    return cell[0] if cell else None


def _excerpts(layout: Layout, selected: Set[int] | None) -> list[Excerpt]:
    excerpts = (excerpt_of(layout.page, stanza, selected) for stanza in layout.stanzas)
    return [excerpt for excerpt in excerpts if excerpt.lines]


def _with_notes_last(paragraphs: list[list[Excerpt]]) -> list[list[Excerpt]]:
    """Only the last page's footer follows them."""
    end = len(paragraphs)
    while end and paragraphs[end - 1][0].stanza.place is Place.FOOTER and not _is_note(paragraphs[end - 1]):
        end -= 1
    return sorted(paragraphs[:end], key=_is_note) + paragraphs[end:]


def _is_note(paragraph: list[Excerpt]) -> bool:
    return paragraph[0].stanza.kind is Kind.FOOTNOTE


def _heading_sizes(stanzas: list[Stanza]) -> list[float]:
    """The largest size of each level, from the top."""
    levels: list[float] = []
    for size in sorted({stanza.size for stanza in stanzas if stanza.kind is Kind.HEADING}, reverse=True):
        if not levels or levels[-1] > SAME_LEVEL * size:
            levels.append(size)
    return levels


def _paragraph(excerpts: list[Excerpt], vocabulary: Vocabulary, heading_sizes: list[float]) -> Paragraph:
    stanza = excerpts[0].stanza
    marker, runs = marker_and_runs(excerpts, vocabulary)
    kind, level = stanza.kind, stanza.level
    if kind is Kind.HEADING:
        if all(run.look.bold for run in runs if run.text.strip()):  # the heading's own style sees to that
            runs = [run._replace(look=run.look._replace(bold=False)) for run in runs]
        level = level or min(sum(size >= stanza.size for size in heading_sizes), DEEPEST_HEADING)
    elif kind is Kind.LIST_ITEM and not marker:
        kind = Kind.PARAGRAPH
    return Paragraph(tuple(runs), kind, max(level, 1), tuple(marker), stanza.lines[0].right_to_left)
