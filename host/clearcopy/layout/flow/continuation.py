"""Finds the paragraphs that go on in the next column or on the next page."""

from itertools import islice

from clearcopy.layout.flow.runs import Excerpt
from clearcopy.layout.order.regions import LINE_PITCH
from clearcopy.layout.paragraphs.cues import (
    FLUSH,
    INDENT,
    NARROWEST_FLOW,
    SPARE_ROOM,
    ends_sentence,
    runs_on,
    same_size,
    spare_room,
)
from clearcopy.layout.paragraphs.kinds import FOOTNOTE_SIZE
from clearcopy.layout.paragraphs.stanza import Place, Stanza
from clearcopy.model.blocks import Kind

# Captions, a chart's labels and the like that may stand between the two halves of a sentence.
MOST_INTERRUPTIONS = 40
# Columns of one text differ in width by less than this share.
SAME_MEASURE = 0.2


def add_paragraphs(paragraphs: list[list[Excerpt]], excerpts: list[Excerpt]) -> None:
    """Each excerpt goes on with a paragraph or starts one. What interrupts a paragraph thus comes after it."""
    for excerpt in excerpts:
        host = (_host(paragraphs, excerpt) or _open_note(paragraphs, excerpt)) if _may_continue(excerpt) else None
        if host:
            host.append(excerpt)
        else:
            paragraphs.append([excerpt])


def is_cut(before: Excerpt, after: Excerpt) -> bool:
    """Whether they are two halves of a paragraph, whatever stands between them."""
    return _may_continue(after) and _continues(before, after, is_adjacent=False)


def _may_continue(excerpt: Excerpt) -> bool:
    stanza = excerpt.stanza
    first = stanza.lines[0]
    is_plain = stanza.kind is Kind.PARAGRAPH and stanza.place is Place.BODY and not stanza.keeps_lines
    return is_plain and stanza.is_set_off and not first.is_tabbed and excerpt.lines[0][1][0] is first.chars[0]


def _host(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> list[Excerpt] | None:
    prose = (paragraph for paragraph in reversed(paragraphs) if not paragraph[0].stanza.cell)
    for paragraph in islice(prose, MOST_INTERRUPTIONS):
        last = paragraph[-1]
        if _continues(last, excerpt, is_adjacent=paragraph is paragraphs[-1]):
            return paragraph
        if not _interrupts(last, excerpt):
            break
    return None


def _open_note(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> list[Excerpt] | None:
    """A long footnote goes on, with no mark, under the text of the next column or page."""
    if not paragraphs or not _is_smaller(excerpt.stanza, paragraphs[-1][-1].stanza):
        return None
    notes = (each for each in islice(reversed(paragraphs), MOST_INTERRUPTIONS) if each[0].stanza.kind is Kind.FOOTNOTE)
    note = next(notes, None)
    if not note or excerpt.page.number - note[-1].page.number > 1:
        return None
    is_low = excerpt.stanza.lines[0].y > excerpt.page.height / 2 and runs_on(
        note[-1].stanza.lines[-1], excerpt.stanza.lines[0]
    )
    is_cut = _continues(note[-1], excerpt, is_adjacent=False) and not _is_smaller(excerpt.stanza, note[-1].stanza)
    return note if is_low and is_cut else None


def _interrupts(between: Excerpt, text: Excerpt) -> bool:
    """Slightly smaller type is a note if it ends its column, and else a display that belongs to its sentence."""
    stanza = between.stanza
    if stanza.kind in (Kind.CAPTION, Kind.FOOTNOTE) or stanza.place is not Place.BODY:
        return True
    is_note = _is_smaller(stanza, text.stanza) and has_moved(between, text)
    return stanza.kind is not Kind.HEADING and (
        is_note or stanza.keeps_lines or not same_size(stanza.size, text.stanza.size)
    )


def has_moved(before: Excerpt, after: Excerpt) -> bool:
    """To another column or page."""
    last = before.stanza.lines[-1]
    return before.page is not after.page or after.stanza.lines[0].y < last.y + last.size / 2


def _is_smaller(stanza: Stanza, text: Stanza) -> bool:
    return stanza.size < FOOTNOTE_SIZE * text.size


def _continues(before: Excerpt, after: Excerpt, is_adjacent: bool) -> bool:
    above, below = before.stanza, after.stanza
    last, first = above.lines[-1], below.lines[0]
    if above.kind in (Kind.HEADING, Kind.CODE) or above.place is not Place.BODY or above.keeps_lines or last.is_tabbed:
        return False
    if before.lines[-1][1][-1] is not last.chars[-1] or last.right_to_left != first.right_to_left:
        return False
    measure = above.end - above.start
    if not same_size(above.size, below.size) or measure < NARROWEST_FLOW * last.size:
        return False
    if above.kind in (Kind.CAPTION, Kind.FOOTNOTE) and (_is_smaller(above, below) or last.is_bold != first.is_bold):
        return False
    if above.kind is Kind.CAPTION and not is_adjacent:
        return False
    room = spare_room(last, first, above.end)
    has_turned = has_moved(before, after)
    if runs_on(last, first):
        return room < max(SPARE_ROOM, 0.2 * measure / last.size) and (
            has_turned or not is_adjacent or first.y - last.y < LINE_PITCH * last.size
        )
    if not has_turned or room > SPARE_ROOM or not above.is_in_prose:
        return False
    if first.start - below.start > INDENT * first.size or (
        first.is_bold and not last.is_bold and len(below.lines) == 1
    ):
        return False
    if not is_adjacent and (last.is_bold != first.is_bold or _is_smaller(above, below)):
        return False
    if above.tag and below.tag:
        return above.tag == below.tag
    if abs(below.end - below.start - measure) > SAME_MEASURE * measure and not (
        len(below.lines) == 1 and ends_sentence(first)
    ):
        return False
    return not ends_sentence(last) or last.text.endswith(":") or _is_justified_to_the_end(above)


def _is_justified_to_the_end(stanza: Stanza) -> bool:
    """A paragraph's last line hardly ever reaches the margin exactly."""
    return len(stanza.lines) > 1 and all(abs(stanza.end - line.end) < FLUSH * line.size for line in stanza.lines)
