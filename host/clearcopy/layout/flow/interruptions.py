"""Finds what a selection of running text passes over on its way to the next column or page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from clearcopy.language.labels import TABLE_WORD
from clearcopy.layout.directed_text import Region
from clearcopy.layout.flow.continuation import has_moved, is_cut
from clearcopy.layout.flow.runs import Excerpt
from clearcopy.layout.order.margins import HEADER_ZONE
from clearcopy.layout.page import Layout
from clearcopy.layout.paragraphs.cues import NARROWEST_FLOW, ends_sentence, runs_on
from clearcopy.layout.paragraphs.kinds import FOOTNOTE_SIZE
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind
from clearcopy.model.geometry import Box
from clearcopy.model.passage import AsideKind

# Pages. A table that goes on for longer is what the selection is about.
LONGEST_INTERRUPTION = 3
# Ems of white beside a caption that show a figure with no text in it.
FIGURE_ROOM = 4.5
# Characters. Fewer in a line of its own are a label, unless they end a sentence.
SHORTEST_PROSE = 30
RELATION = re.compile("[=<>≤≥≈≠≡∈→⇒]")


class Piece(NamedTuple):
    """What is selected of a stanza."""

    excerpt: Excerpt
    layout: Layout
    is_end: bool  # the selection starts or ends in it
    is_running_head: bool

    @property
    def stanza(self) -> Stanza:
        return self.excerpt.stanza


Interruption = tuple[Piece, AsideKind]


class RunningText(NamedTuple):
    size: float
    turns: bool  # the selection goes over a page's or a column's end


def running_text(ends: Sequence[Piece]) -> RunningText | None:
    """None if one of the selection's ends lies in anything else."""
    if not ends or any(_is_set_apart(end) or _is_note(end) for end in ends):
        return None
    texts = [end.stanza for end in ends if end.stanza.kind is not Kind.HEADING]
    if not texts:
        texts = [max(ends[0].layout.stanzas, key=lambda stanza: len(stanza.text))]
    size = min((stanza.size for stanza in texts if _is_prose(stanza) or ends_sentence(stanza.lines[-1])), default=None)
    if not size or any(stanza.size < FOOTNOTE_SIZE * size for stanza in texts):
        return None
    first, last = ends[0], ends[-1]
    is_beside = first.stanza.end <= last.stanza.start or last.stanza.end <= first.stanza.start
    return RunningText(size, first is not last and (is_beside or has_moved(first.excerpt, last.excerpt)))


def interruptions(pieces: Iterable[Piece], text: RunningText | None) -> Iterator[Interruption]:
    """`pieces` are in reading order. A selection that is not of running text passes only over running heads."""
    if not text:
        yield from _furniture(pieces, with_notes=False)
        return
    before: Piece | None = None
    gap: list[Piece] = []
    is_too_long = False
    for piece in pieces:
        if piece.is_end or (_is_text(piece, text.size) and _is_prose(piece.stanza)):
            yield from _furniture(gap) if is_too_long else _between(before, gap, piece, text)
            before, gap, is_too_long = piece, [], False
            continue
        if gap and piece.layout.page.number - gap[0].layout.page.number >= LONGEST_INTERRUPTION:
            yield from _furniture(gap)
            gap, is_too_long = [], True
        gap.append(piece)
    yield from _between(before, gap, None, text)


def _furniture(gap: Iterable[Piece], with_notes: bool = True) -> Iterator[Interruption]:
    for piece in gap:
        if piece.is_running_head and not piece.is_end:
            yield piece, "running-head"
        elif with_notes and _is_note(piece):
            yield piece, "footnote"


def _between(before: Piece | None, gap: list[Piece], after: Piece | None, text: RunningText) -> Iterator[Interruption]:
    """A gap with nothing before or after it lies beyond the selection's ends: only the viewer's order led there."""
    found = {piece.stanza: kind for piece, kind in _furniture(gap)}
    rest = [piece for piece in gap if piece.stanza not in found]
    if before and after and rest and _interrupts_a_sentence(before, rest, after):
        found |= _within_a_sentence(before, rest, after)
    elif text.turns or not before or not after:
        for is_text, group in groupby(rest, lambda piece: _is_short_text(piece, text.size)):
            stretch = list(group)
            if is_text:
                before = stretch[-1]
            else:
                found |= _floats(stretch, is_introduced=bool(before and before.stanza.text.endswith(":")))
    return ((piece, found[piece.stanza]) for piece in gap if piece.stanza in found)


def _interrupts_a_sentence(before: Piece, gap: list[Piece], after: Piece) -> bool:
    last = before.stanza.lines[-1]
    if not is_cut(before.excerpt, after.excerpt) or ends_sentence(last) or last.text.endswith(":"):
        return False
    is_sure = runs_on(last, after.stanza.lines[0])
    return is_sure or not any(_is_short_text(piece, before.stanza.size) and not _is_terse(piece) for piece in gap)


def _within_a_sentence(before: Piece, gap: list[Piece], after: Piece) -> dict[Stanza, AsideKind]:
    """Formulas, code and words that we misplaced belong to the sentence, so each kind needs a sign of its own."""
    found: dict[Stanza, AsideKind] = {}
    has_turned = has_moved(before.excerpt, after.excerpt)
    captions = _captions(gap)
    has_formula = any(RELATION.search(piece.stanza.text) for piece in gap)
    labels = [piece for piece in gap if piece.stanza.place is Place.BODY and piece.stanza.kind is not Kind.CODE]
    is_drawing = has_turned and not has_formula and _are_drawn_on(labels)
    for piece in gap:
        stanza = piece.stanza
        is_small = stanza.size < FOOTNOTE_SIZE * before.stanza.size
        if stanza.place in (Place.HEADER, Place.FOOTER) and not _has_figure_on_page(piece, captions):
            found[stanza] = "running-head"
        elif stanza.cell and (captions or has_turned):
            found[stanza] = _kind_by(captions, piece, "table")
        elif has_turned and is_small and _is_at_the_foot(piece, before) and not _has_figure_on_page(piece, captions):
            found[stanza] = "footnote"
        elif _has_figure_on_page(piece, captions) or (is_drawing and piece in labels):
            found[stanza] = _kind_by(captions, piece, "figure")
    return found


def _floats(gap: list[Piece], is_introduced: bool) -> dict[Stanza, AsideKind]:
    """Between two paragraphs, only tables and what has a caption."""
    if captions := _captions(gap):
        own = (piece for piece in gap if piece.stanza.cell or _has_figure_on_page(piece, captions))
        return {piece.stanza: _kind_by(captions, piece, "table") for piece in own}
    if is_introduced or not any(piece.stanza.cell for piece in gap):
        return {}
    # A last row that stands alone on its page is not recognised as cells.
    return {p.stanza: "table" for p in gap if p.stanza.cell or all(line.is_tabbed for line in p.stanza.lines)}


def _captions(gap: list[Piece]) -> list[Piece]:
    """A page may also begin with the words "Table 2.", or with a heading "Exhibit 4"."""
    captions = [piece for piece in gap if piece.stanza.kind is Kind.CAPTION]
    pages = {p.layout.page.number for p in gap if p not in captions and p.stanza.place in (Place.BODY, Place.TABLE)}
    return [piece for piece in captions if piece.layout.page.number in pages or _has_room_for_a_figure(piece)]


def _has_figure_on_page(piece: Piece, captions: list[Piece]) -> bool:
    is_comment = bool(piece.stanza.lines[0].chars[0].glyph.comment)
    is_marginal = piece.stanza.place is Place.FOOTER and piece not in captions
    return not is_comment and not is_marginal and any(caption.layout is piece.layout for caption in captions)


def _kind_by(captions: list[Piece], piece: Piece, otherwise: AsideKind) -> AsideKind:
    own = [caption.stanza for caption in captions if caption.layout is piece.layout]
    nearest = min(own, key=lambda caption: abs(caption.lines[0].y - piece.stanza.lines[0].y), default=None)
    return otherwise if not nearest else "table" if TABLE_WORD.match(nearest.text) else "figure"


def _has_room_for_a_figure(caption: Piece) -> bool:
    own, page = caption.stanza.box, caption.layout.page
    others = [s.box for s in caption.layout.stanzas if s is not caption.stanza and s.place in (Place.BODY, Place.TABLE)]
    column = [box for box in others if box.x0 < own.x1 and own.x0 < box.x1]
    above = max((box.y1 for box in column if box.y0 < own.y0), default=HEADER_ZONE * page.height)
    below = min((box.y0 for box in column if box.y0 > own.y0), default=own.y1)
    return max(own.y0 - above, below - own.y1) > FIGURE_ROOM * caption.stanza.size


def _are_drawn_on(labels: list[Piece]) -> bool:
    """Whether pictures, shapes or lines lie among them. A fraction's bar is too short to count."""
    for piece in labels:
        page, size = piece.layout.page, piece.stanza.size
        reach = piece.stanza.box.grown(2 * size)
        drawn = (*page.pictures, *page.fills, *(rule for rule in page.rules if rule.height > size))
        if any(2 * box.area < page.width * page.height and box.grown(1).overlap(reach).area for box in drawn):
            return True
    return False


def _is_at_the_foot(piece: Piece, text: Piece) -> bool:
    stanza = piece.stanza
    is_below = piece.layout is text.layout and stanza.lines[0].y > text.stanza.lines[-1].y
    return is_below and stanza.place is Place.BODY and (_is_prose(stanza) or ends_sentence(stanza.lines[-1]))


def _is_note(piece: Piece) -> bool:
    """The rest of an earlier footnote has no mark. It stands above the column's own notes, or under their rule."""
    stanza = piece.stanza
    if stanza.kind is not Kind.PARAGRAPH or stanza.place is not Place.BODY:
        return stanza.kind is Kind.FOOTNOTE
    region = next(region for region in piece.layout.regions if stanza in region)
    run = next(run for run in _runs_of_one_size(region) if stanza in run)
    above, below = region[: region.index(run[0])], region[region.index(run[-1]) + 1 :]
    is_ruled_off = _is_under_a_short_rule(run[0], region, piece.layout)
    if any(other.kind is Kind.FOOTNOTE for other in run):
        return is_ruled_off or run[0].text[0].islower()
    is_smaller = bool(above) and above[-1].kind is not Kind.HEADING and stanza.size < FOOTNOTE_SIZE * above[-1].size
    return is_smaller and is_ruled_off and all(len(other.lines) == 1 or other.kind is Kind.CAPTION for other in below)


def _runs_of_one_size(region: Region) -> Iterator[Region]:
    return (list(run) for _, run in groupby(region, key=lambda stanza: round(stanza.size)))


def _is_under_a_short_rule(stanza: Stanza, region: Region, layout: Layout) -> bool:
    size, line = stanza.size, stanza.lines[0]
    near = [rule for rule in layout.page.rules if size / 2 < line.y - rule.y0 < 2.5 * size and rule.width > 3 * size]
    if not near:
        return False
    column = Box.around(each.box for each in region)
    return any(abs(rule.x0 - column.x0) < size and rule.width < 0.7 * column.width for rule in near)


def _is_set_apart(piece: Piece) -> bool:
    stanza = piece.stanza
    return piece.is_running_head or stanza.place is not Place.BODY or stanza.kind in (Kind.CAPTION, Kind.FOOTNOTE)


def _is_text(piece: Piece, size: float) -> bool:
    return not _is_set_apart(piece) and piece.stanza.size > FOOTNOTE_SIZE * size


def _is_short_text(piece: Piece, size: float) -> bool:
    """A heading, an item, a formula or a sentence, as opposed to a label."""
    stanza = piece.stanza
    if _is_set_apart(piece):
        return False
    if _is_prose(stanza):
        return True
    is_content = stanza.kind is not Kind.PARAGRAPH or ends_sentence(stanza.lines[-1]) or stanza.text.endswith(":")
    return _is_text(piece, size) and (is_content or bool(RELATION.search(stanza.text)))


def _is_terse(piece: Piece) -> bool:
    return piece.stanza.kind is Kind.PARAGRAPH and not _is_prose(piece.stanza)


def _is_prose(stanza: Stanza) -> bool:
    first = stanza.lines[0]
    if stanza.keeps_lines or stanza.kind is Kind.HEADING or first.width < NARROWEST_FLOW * first.size:
        return False
    is_tabbed = any(line.is_tabbed for line in stanza.lines[bool(stanza.label_length) :])
    letters = sum(map(str.isalpha, stanza.text))
    if len(stanza.lines) > 2:
        return 2 * letters > len(stanza.text)
    return (
        not is_tabbed
        and letters >= SHORTEST_PROSE
        and (stanza.is_in_prose or ends_sentence(stanza.lines[-1]) or len(stanza.lines) > 1)
    )
