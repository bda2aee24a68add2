"""Decides how a page of a PDF is made to copy what it shows.

Right ToUnicode maps are enough where every glyph has been deciphered. Text that the page doesn't have gets an invisible
layer. Where some of the page's own text has to go, all of it is silenced and laid again, so that its order holds.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from clearcopy.mending import Mending
from clearcopy.model import DOUBTFUL_BELOW, Glyph, Page, Source
from clearcopy.pdf.drawing import Sign
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.writing.fonts import FontObject, font_objects
from clearcopy.repair.examination import Examined
from clearcopy.repair.specimens import Specimens

# The share of a page's letters that PDFium may miss before its fonts are given maps although MuPDF reads them rightly.
MOST_MISSED = 0.03

Wanted = Callable[[Glyph], bool]


def mending_of(file: PdfFile, specimens: Specimens, examined: Examined, page: Page) -> tuple[Mending, Wanted | None]:
    """The changes to the page's fonts, and which glyphs its layer is to hold, if it needs one."""
    drawing = examined.drawing
    objects = font_objects(file.mupdf, page.number) if file.mupdf and drawing.has_ink else {}
    texts = _texts(specimens, examined, page)
    broken = _broken_fonts(file, examined, texts, objects)
    doubtful = sum(len(glyph.text) for glyph in page.glyphs if glyph.confidence < DOUBTFUL_BELOW)
    mending = Mending(page.number, doubtful_characters=doubtful, warnings=page.warnings)
    can_map = all(font in objects and objects[font].has_plain_codes and objects[font].is_embedded for font in broken)
    # A right map would let hidden text be searched.
    if _has_replaced_text(examined, page) or not can_map or broken & drawing.hidden_fonts:
        return _silencing(mending, examined, objects)
    maps: dict[int, dict[int, str]] = defaultdict(dict)
    for sign, text in texts.items():
        if sign.font in broken:
            maps[objects[sign.font].number][sign.code] = text or " "
    own = {glyph.origin for glyph in (*examined.settled, *examined.unproven, *examined.unreadable)}
    has_more = any(glyph.origin not in own for glyph in page.glyphs)
    return replace(mending, maps=dict(maps)), (lambda glyph: glyph.origin not in own) if has_more else None


def _texts(specimens: Specimens, examined: Examined, page: Page) -> dict[Sign, str]:
    """The text of each painted sign, the commonest last."""
    corrections = {glyph.shape: glyph.text for glyph in page.glyphs if glyph.source is Source.USER}
    counts = Counter(mark.sign for mark in examined.drawing.marks if mark.painted and mark.sign in specimens.by_sign)
    found = (specimens.by_sign[sign] for sign, _ in reversed(counts.most_common()))
    return {each.sign: corrections.get(each.shape, each.meaning.text) for each in found}


def _broken_fonts(
    file: PdfFile, examined: Examined, texts: Mapping[Sign, str], objects: Mapping[int, FontObject]
) -> set[int]:
    mended = {glyph.style.font for glyph in examined.settled if glyph.source is not Source.LAYER}
    broken = {sign.font for sign, text in texts.items() if text.strip() and text != sign.claim} & mended
    broken |= {font for font in mended if font in objects and objects[font].is_embedded}
    others = [glyph for glyph in examined.settled if glyph.style.font not in broken]
    wanted = _letters("".join(glyph.text for glyph in others))
    if wanted and (wanted - _letters(file.pdfium_text(examined.drawing.number))).total() > MOST_MISSED * wanted.total():
        fonts = {glyph.style.font for glyph in others}
        broken |= {font for font in fonts if font in objects and objects[font].is_embedded}
    return broken


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def _has_replaced_text(examined: Examined, page: Page) -> bool:
    unsettled: Sequence[Glyph] = [glyph for glyph in examined.unproven + examined.unreadable if glyph.text.strip()]
    kept = {(glyph.origin, glyph.text) for glyph in page.glyphs} if unsettled else set()
    return any((glyph.origin, glyph.text) not in kept for glyph in unsettled)


def _silencing(mending: Mending, examined: Examined, objects: Mapping[int, FontObject]) -> tuple[Mending, Wanted]:
    """A painted font that isn't embedded, or belongs to an annotation, has to go on copying by itself."""
    painted = {mark.sign.font for mark in examined.drawing.marks if mark.painted and examined.drawing.has_ink}
    spared = {font for font in painted if font not in objects or not objects[font].is_embedded}
    numbers = frozenset(objects[font].number for font in spared if font in objects)
    return (
        replace(mending, silences=True, spared=numbers),
        lambda glyph: glyph.style.font not in spared or glyph.source is not Source.LAYER,
    )
