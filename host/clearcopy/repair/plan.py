"""Decides how a page of a PDF is made to copy what it shows.

Right ToUnicode maps are enough where every glyph has been deciphered. Text that the page doesn't have gets an invisible
layer. Where some of the page's own text has to go, all of it is silenced and laid again, so that its order holds.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from clearcopy.messages import cautions
from clearcopy.messages.translation import say
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.model.page import Page
from clearcopy.model.repair import PageRepair
from clearcopy.pdf.drawing import FontGlyph
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.writing.fonts import FontObject, font_objects
from clearcopy.recover.examination import Examined
from clearcopy.recover.overlap import lie_within
from clearcopy.recover.specimens import UNKNOWN, Specimens

# The share of a page's letters that PDFium may miss before its fonts are given maps although MuPDF reads them rightly.
MOST_MISSED = 0.03

Wanted = Callable[[Glyph], bool]


def repair_of(file: PdfFile, specimens: Specimens, examined: Examined, page: Page) -> tuple[PageRepair, Wanted | None]:
    """The changes to the page's fonts, and which glyphs its layer is to hold, if it needs one."""
    drawing = examined.drawing
    objects = font_objects(file.mupdf, page.number) if file.mupdf and drawing.has_ink else {}
    texts = _texts(specimens, examined, page)
    broken = _broken_fonts(file, examined, texts, objects)
    doubtful = sum(len(glyph.text) for glyph in page.glyphs if glyph.confidence < DOUBTFUL_BELOW)
    unread = [glyph for glyph in page.glyphs if glyph.source is Source.UNREAD]
    warnings = page.warnings + page.cautions or (cautions.left_unrepaired(page.number),) * bool(unread)
    page_repair = PageRepair(page.number, doubtful_characters=doubtful, warnings=warnings)
    if unread and all(glyph.source in (Source.UNREAD, Source.LAYER) or glyph.text == " " for glyph in page.glyphs):
        return page_repair, None
    can_map = all(font in objects and objects[font].has_plain_codes and objects[font].is_embedded for font in broken)
    if any(cover.lines for cover in drawing.covers):
        page_repair = replace(page_repair, warnings=(*warnings, _text_under_redaction(page.number)))
        return _silencing(page_repair, examined, page, objects)
    # A right map would let hidden text be searched.
    if _has_replaced_text(examined, page) or not can_map or broken & drawing.hidden_fonts:
        return _silencing(page_repair, examined, page, objects)
    maps: dict[int, dict[int, str]] = defaultdict(dict)
    for font_glyph, text in texts.items():
        if font_glyph.font in broken:
            maps[objects[font_glyph.font].number][font_glyph.code] = (
                font_glyph.claim or text if text == UNKNOWN else text or " "
            )
    own = {glyph.origin for glyph in examined.settled + examined.unsettled}

    def is_new(glyph: Glyph) -> bool:
        return (glyph.moved_from or glyph.origin) not in own and glyph.source not in (Source.UNREAD, Source.DRAWN)

    return replace(page_repair, maps=dict(maps)), is_new if any(map(is_new, page.glyphs)) else None


def _text_under_redaction(number: int) -> str:
    return say(
        "Page {page} has text under a black box, and the copy still holds it. Redact it properly before you share it.",
        page=number,
    )


def _texts(specimens: Specimens, examined: Examined, page: Page) -> dict[FontGlyph, str]:
    """The text of each painted glyph, the commonest last."""
    corrections = {glyph.specimen: glyph.text for glyph in page.glyphs if glyph.source is Source.USER}
    counts = Counter(
        mark.font_glyph
        for mark in examined.drawing.marks
        if mark.painted and mark.font_glyph in specimens.by_font_glyph
    )
    found = (specimens.by_font_glyph[font_glyph] for font_glyph, _ in reversed(counts.most_common()))
    return {each.font_glyph: corrections.get(each.number, each.meaning.text) for each in found}


def _broken_fonts(
    file: PdfFile, examined: Examined, texts: Mapping[FontGlyph, str], objects: Mapping[int, FontObject]
) -> set[int]:
    embedded = {font for font, found in objects.items() if found.is_embedded}
    # A symbol font that is not embedded must keep its codes, and a layer would only double them.
    mendable = (g for g in examined.settled if g.source is not Source.FONT or g.style.font in embedded)
    mended = {glyph.style.font for glyph in mendable if glyph.source not in (Source.LAYER, Source.DRAWN)}
    broken = {
        font_glyph.font for font_glyph, text in texts.items() if text.strip() and text != font_glyph.claim
    } & mended
    broken |= mended & embedded
    others = [glyph for glyph in examined.settled if glyph.style.font not in broken]
    wanted = _letters("".join(glyph.text for glyph in others))
    if wanted and (wanted - _letters(file.pdfium_text(examined.drawing.number))).total() > MOST_MISSED * wanted.total():
        broken |= {glyph.style.font for glyph in others} & embedded
    return broken


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text)))


def _has_replaced_text(examined: Examined, page: Page) -> bool:
    """Bitmaps that were set again count too: no map can give them their widths and spaces."""
    if examined.ignores_layer:
        return bool(examined.drawing.marks)
    if any(glyph.source is not Source.LAYER and glyph.origin in examined.viewer_origins for glyph in examined.settled):
        return True
    unsettled: Sequence[Glyph] = [glyph for glyph in examined.unsettled if glyph.text.strip()]
    kept = {(glyph.moved_from or glyph.origin, glyph.text) for glyph in page.glyphs} if unsettled else set()
    return any((glyph.origin, glyph.text) not in kept for glyph in unsettled)


def _silencing(
    page_repair: PageRepair, examined: Examined, page: Page, objects: Mapping[int, FontObject]
) -> tuple[PageRepair, Wanted | None]:
    """A font goes on copying by itself if it isn't embedded, belongs to an annotation, or could not be read."""
    marks = [mark for mark in examined.drawing.marks if mark.painted and examined.drawing.has_ink]
    painted, unread = {mark.font_glyph.font for mark in marks}, _unread_fonts(examined, page)
    spared = {font for font in painted if font not in objects or not objects[font].is_embedded} | unread
    if painted and painted <= unread:
        return page_repair, None
    numbers = frozenset(objects[font].number for font in spared if font in objects)
    staying = [mark.glyph for mark in marks if mark.font_glyph.font in spared]
    read = [glyph for glyph in page.glyphs if glyph.source is Source.OCR] if examined.ignores_layer else []
    doubles = {glyph for glyph, is_over in zip(read, lie_within(read, staying, 0.1), strict=True) if is_over}

    def is_wanted(glyph: Glyph) -> bool:
        is_spared = glyph.style.font in spared and glyph.source in (Source.LAYER, Source.FONT)
        return not is_spared and glyph.source is not Source.UNREAD and glyph not in doubles

    return replace(page_repair, silences=True, spared=numbers), is_wanted


def _unread_fonts(examined: Examined, page: Page) -> set[int]:
    """Those of the file whose glyphs mostly failed every rung."""

    def origins(glyphs: Iterable[Glyph]) -> set[Point]:
        return {examined.viewer_origins.get(glyph.origin, glyph.origin) for glyph in glyphs if glyph.text != " "}

    unread = origins(glyph for glyph in page.glyphs if glyph.source is Source.UNREAD)
    read = origins(examined.settled + examined.unreadable) - unread
    lead: Counter[int] = Counter()
    for mark in examined.drawing.marks if unread else ():
        lead[mark.font_glyph.font] += (mark.glyph.origin in unread) - (mark.glyph.origin in read)
    return set(+lead)
