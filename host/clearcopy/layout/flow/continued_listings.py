"""Finds the listing that goes on in the next column or on the next page."""

from clearcopy.layout.flow.runs import Excerpt
from clearcopy.layout.paragraphs.kinds import FOOTNOTE_SIZE
from clearcopy.layout.paragraphs.stanza import Place
from clearcopy.model.blocks import Kind

# The share of the page's height above which a listing ends if it has not filled its column.
LOWEST_PAIR = 0.75


def open_listing(paragraphs: list[list[Excerpt]], excerpt: Excerpt) -> list[Excerpt] | None:
    """The one that `excerpt` goes on with, if any."""
    text = (p for p in reversed(paragraphs) if p[0].stanza.place in (Place.BODY, Place.TABLE))
    listing = next((paragraph for paragraph in text if paragraph[0].stanza.kind is not Kind.FOOTNOTE), None)
    if not listing or not listing[-1].stanza.indenting:
        return None
    page, above, below = listing[-1].page, listing[-1].stanza, excerpt.stanza
    is_next = excerpt.page.number - page.number in (0, 1) and below.lines[0].y < above.lines[-1].y
    are_level = page is excerpt.page and abs(above.lines[0].y - below.lines[0].y) < below.size
    are_a_pair = are_level and above.lines[-1].y < LOWEST_PAIR * page.height  # two listings to compare
    is_alike = min(above.size, below.size) > FOOTNOTE_SIZE * max(above.size, below.size)
    return listing if is_next and is_alike and not are_a_pair else None
