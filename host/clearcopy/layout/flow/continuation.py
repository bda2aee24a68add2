"""Finds the paragraphs that go on in the next column or on the next page."""

from itertools import islice

from clearcopy.layout.flow.continued_listings import open_listing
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
from clearcopy.model.blocks import Kind, Picture
from clearcopy.model.reasons import Reason

# Captions, a chart's labels and the like that may stand between the two halves of a sentence.
MOST_INTERRUPTIONS = 40
# Columns of one text differ in width by less than this share.
SAME_MEASURE = 0.2
# The share of a column's width that its last line may leave, if its words run on.
RAGGED = 0.2


class Continuation(Reason):
    """Does this go on with an earlier paragraph?"""

    SENTENCE_GOES_ON = True, "An earlier paragraph's last line is full, and its sentence goes on here."
    SAME_TAG = True, "The PDF's tags put it in the paragraph that ends the last column."
    UNFINISHED = True, "The last column ends in a full line, and not at the end of a sentence."
    JUSTIFIED_TO_THE_END = True, "The last column's justified paragraph reaches the margin in its last line too."
    LONG_FOOTNOTE = True, "It is small print with no mark, and the last footnote was cut off."
    LISTING_GOES_ON = True, "A listing in the same type ends the last column."
    NOT_PLAIN_TEXT = False, "It is no plain paragraph of the page's body, or only its end is selected."
    STARTED_HERE = False, "Its first line's own reason starts it."
    NOTHING_BEFORE = False, "No paragraph comes before it."
    AFTER_OTHER_KIND = False, "What comes before is a heading, code, a caption, a margin's text or separate lines."
    OTHER_DIRECTION = False, "The paragraph before is written in the other direction."
    OTHER_TYPE = False, "The paragraph before has another size or weight."
    NARROW = False, "What comes before is too narrow to be running text."
    ROOM_LEFT = False, "Its first word would have fitted on the last line before it."
    SAME_COLUMN = False, "White space parts it from the paragraph above."
    NO_MARGIN = False, "The region before has no wrapped lines that would show its margin."
    INDENTED = False, "Its first line is indented."
    BOLD_TITLE = False, "It is one bold line."
    OTHER_TAG = False, "The PDF's tags put it in another paragraph."
    OTHER_WIDTH = False, "Its column has another width than the last."
    SENTENCE_ENDED = False, "The paragraph before ends its sentence."


def add_excerpt(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> Continuation:
    """It goes on with one of the paragraphs or starts another. What interrupts a paragraph thus comes after it."""
    host, reason = _place_for(paragraphs, excerpt)
    if host:
        host.append(excerpt)
    else:
        paragraphs.append([excerpt])
    return reason


def is_cut(before: Excerpt, after: Excerpt) -> bool:
    """Whether they are two halves of a paragraph, whatever stands between them."""
    return (_starts_anyway(after) or _continuation(before, after, is_adjacent=False)).holds


def has_moved(before: Excerpt, after: Excerpt) -> bool:
    """To another column or page."""
    last = before.stanza.lines[-1]
    return before.page is not after.page or after.stanza.lines[0].y < last.y + last.size / 2


def _place_for(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> tuple[list[Excerpt] | None, Continuation]:
    if excerpt.stanza.indenting and (listing := open_listing(paragraphs, excerpt)):
        return listing, Continuation.LISTING_GOES_ON
    if reason := _starts_anyway(excerpt):
        return None, reason
    host, reason = _host(paragraphs, excerpt)
    note = None if host else _open_note(paragraphs, excerpt)
    return (note, Continuation.LONG_FOOTNOTE) if note else (host, reason)


def _starts_anyway(excerpt: Excerpt) -> Continuation | None:
    stanza, first = excerpt.stanza, excerpt.stanza.lines[0]
    is_plain = stanza.kind is Kind.PARAGRAPH and stanza.place is Place.BODY and not stanza.keeps_lines
    if not is_plain or first.is_tabbed or excerpt.lines[0][1][0] is not first.chars[0]:
        return Continuation.NOT_PLAIN_TEXT
    return None if stanza.is_set_off else Continuation.STARTED_HERE


def _host(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> tuple[list[Excerpt] | None, Continuation]:
    """Without a host, the reason is that against the last paragraph that was tried."""
    reason = Continuation.NOTHING_BEFORE
    prose = (paragraph for paragraph in reversed(paragraphs) if not paragraph[0].stanza.cell)
    for paragraph in islice(prose, MOST_INTERRUPTIONS):
        reason = _continuation(paragraph[-1], excerpt, is_adjacent=paragraph is paragraphs[-1])
        if reason.holds:
            return paragraph, reason
        is_captioned = paragraph[0].stanza.kind is Kind.CODE and any(
            each[0].stanza.kind is Kind.CAPTION for each in paragraphs[-3:]
        )
        if not _interrupts(paragraph[-1], excerpt, is_captioned):
            break
    return None, reason


def _open_note(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> list[Excerpt] | None:
    """A long footnote goes on, with no mark, under the text of the next column or page."""
    if not paragraphs or not _is_smaller(excerpt.stanza, paragraphs[-1][-1].stanza):
        return None
    notes = (each for each in islice(reversed(paragraphs), MOST_INTERRUPTIONS) if each[0].stanza.kind is Kind.FOOTNOTE)
    note = next(notes, None)
    if not note or excerpt.page.number - note[-1].page.number > 1:
        return None
    end, first = note[-1], excerpt.stanza.lines[0]
    is_low = first.y > excerpt.page.height / 2
    is_alike = not _is_smaller(excerpt.stanza, end.stanza)
    goes_on = runs_on(end.stanza.lines[-1], first) and _continuation(end, excerpt, is_adjacent=False).holds
    return note if is_low and is_alike and goes_on else None


def _interrupts(between: Excerpt, text: Excerpt, is_captioned: bool) -> bool:
    """Slightly smaller type is a note if it ends its column, and else a display that belongs to its sentence."""
    stanza = between.stanza
    if stanza.block:  # a figure floats, but a formula or a field keeps its place in the text
        return isinstance(stanza.block, Picture)
    if stanza.indenting and not has_moved(between, text):  # a listing floats only with a caption
        return is_captioned
    if stanza.kind in (Kind.CAPTION, Kind.FOOTNOTE) or stanza.place is not Place.BODY:
        return True
    is_note = _is_smaller(stanza, text.stanza) and has_moved(between, text)
    is_other_type = not same_size(stanza.size, text.stanza.size)
    return stanza.kind is not Kind.HEADING and (is_note or stanza.keeps_lines or is_other_type)


def _continuation(before: Excerpt, after: Excerpt, is_adjacent: bool) -> Continuation:
    above, below = before.stanza, after.stanza
    if mismatch := _cannot_go_on(before, is_adjacent) or _mismatch(above, below):
        return mismatch
    has_turned = has_moved(before, after)
    if runs_on(above.lines[-1], below.lines[0]):
        return _by_words(above, below, is_straight_below=is_adjacent and not has_turned)
    if not has_turned:
        return Continuation.SAME_COLUMN
    return _fresh_start(above, below, is_adjacent) or _by_column_end(above, below)


def _cannot_go_on(before: Excerpt, is_adjacent: bool) -> Continuation | None:
    stanza, last = before.stanza, before.stanza.lines[-1]
    is_closed = stanza.kind in (Kind.HEADING, Kind.CODE) or (stanza.kind is Kind.CAPTION and not is_adjacent)
    if is_closed or stanza.place is not Place.BODY or stanza.keeps_lines or last.is_tabbed:
        return Continuation.AFTER_OTHER_KIND
    if before.lines[-1][1][-1] is not last.chars[-1]:  # its end is not selected
        return Continuation.NOTHING_BEFORE
    return Continuation.NARROW if stanza.end - stanza.start < NARROWEST_FLOW * last.size else None


def _mismatch(above: Stanza, below: Stanza) -> Continuation | None:
    if above.lines[-1].right_to_left != below.lines[0].right_to_left:
        return Continuation.OTHER_DIRECTION
    is_small_print = above.kind in (Kind.CAPTION, Kind.FOOTNOTE)
    if not same_size(above.size, below.size) or (is_small_print and _differs_slightly(above, below)):
        return Continuation.OTHER_TYPE
    return None


def _by_words(above: Stanza, below: Stanza, is_straight_below: bool) -> Continuation:
    last, first = above.lines[-1], below.lines[0]
    if spare_room(last, first, above.end) >= max(SPARE_ROOM, RAGGED * (above.end - above.start) / last.size):
        return Continuation.ROOM_LEFT
    if is_straight_below and first.y - last.y >= LINE_PITCH * last.size:
        return Continuation.SAME_COLUMN
    return Continuation.SENTENCE_GOES_ON


def _fresh_start(above: Stanza, below: Stanza, is_adjacent: bool) -> Continuation | None:
    last, first = above.lines[-1], below.lines[0]
    if spare_room(last, first, above.end) > SPARE_ROOM:
        return Continuation.ROOM_LEFT
    if not above.is_in_prose:
        return Continuation.NO_MARGIN
    if first.start - below.start > INDENT * first.size:
        return Continuation.INDENTED
    if first.is_bold and not last.is_bold and len(below.lines) == 1:
        return Continuation.BOLD_TITLE
    return Continuation.OTHER_TYPE if not is_adjacent and _differs_slightly(above, below) else None


def _by_column_end(above: Stanza, below: Stanza) -> Continuation:
    last, measure = above.lines[-1], above.end - above.start
    if above.tag and below.tag:
        return Continuation.SAME_TAG if above.tag == below.tag else Continuation.OTHER_TAG
    if abs(below.end - below.start - measure) > SAME_MEASURE * measure:
        return Continuation.OTHER_WIDTH
    if not ends_sentence(last):
        return Continuation.UNFINISHED
    # A paragraph's last line hardly ever reaches the margin exactly.
    is_flush = len(above.lines) > 1 and all(abs(above.end - line.end) < FLUSH * line.size for line in above.lines)
    return Continuation.JUSTIFIED_TO_THE_END if is_flush else Continuation.SENTENCE_ENDED


def _differs_slightly(above: Stanza, below: Stanza) -> bool:
    return _is_smaller(above, below) or above.lines[-1].is_bold != below.lines[0].is_bold


def _is_smaller(stanza: Stanza, text: Stanza) -> bool:
    return stanza.size < FOOTNOTE_SIZE * text.size
