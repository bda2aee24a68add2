"""How the rest of a document spells its words, by a viewer's text, which costs far less than reading the pages."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from clearcopy.model.glyphs import Source
from clearcopy.model.page import Page

if TYPE_CHECKING:
    from clearcopy.selection.viewers import Viewer

# Pages to either side whose text is fetched for this alone. For a copy, all of it is at hand already.
REACH = 50

# Where each of a page's glyphs stands in the viewer's text, or None if only a part of the page was read.
PositionsOf = Callable[[Page], Sequence[tuple[int, ...]] | None]


def text_elsewhere(viewer: "Viewer", positions_of: PositionsOf, pages: Sequence[Page]) -> str:
    """Of all other pages than these, in small letters."""
    own = {page.number for page in pages}
    reach = viewer.page_count if viewer.is_indexed else REACH
    near = range(max(min(own) - reach, 1), min(max(own) + reach, viewer.page_count) + 1)
    others = [number for number in near if number not in own]
    text = "\n".join(map(viewer.quick_text, others))
    if others and (key := _key(viewer, positions_of, pages[0])):
        text = text.translate(key)
    return unicodedata.normalize("NFKC", text).lower().replace("‐", "-")


def _key(viewer: "Viewer", positions_of: PositionsOf, page: Page) -> dict[int, str]:
    """What the viewer's gibberish stands for, if most of this page is in a broken font."""
    mended = sum(glyph.source in (Source.FONT, Source.DECIPHERED) for glyph in page.glyphs)
    if 2 * mended <= len(page.glyphs) or (positions := positions_of(page)) is None:
        return {}
    text = viewer.text(page.number)
    pairs = Counter((text[at[0]], glyph.text) for glyph, at in zip(page.glyphs, positions, strict=True) if len(at) == 1)
    return {ord(theirs): ours for (theirs, ours), _ in reversed(pairs.most_common())}
