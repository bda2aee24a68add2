"""The repaired file."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

from pymupdf import mupdf

from clearcopy.errors import OutputError, UnreadableFileError
from clearcopy.messages.translation import say
from clearcopy.model.repair import PageRepair
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf.file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.mupdf.objects import data_of, get
from clearcopy.pdf.writing import signatures, xmp
from clearcopy.pdf.writing.content import content_of
from clearcopy.pdf.writing.font_copies import Rebinder
from clearcopy.pdf.writing.layer import LayerFont
from clearcopy.runtime.progress import checkpoint

# Enough to show one changed glyph. A poster is drawn coarser, to about this many pixels.
COMPARING_DPI, MOST_PIXELS = 72, 4e6


def is_signed(file: PdfFile) -> bool:
    return signatures.is_signed(mupdf.pdf_specifics(_opened(file).document.this))


def repaired_copy(file: PdfFile, page_repairs: Sequence[PageRepair]) -> tuple[bytes, list[str]]:
    """With warnings of what it no longer is."""
    if not page_repairs:
        return file.source if isinstance(file.source, bytes) else file.source.read_bytes(), []
    document = _opened(file).document
    pdf = mupdf.pdf_specifics(document.this)
    maps: dict[int, dict[int, str]] = defaultdict(dict)
    for page_repair in page_repairs:  # a later page was read with more evidence
        for font, texts in page_repair.maps.items():
            maps[font] |= texts
    rebinder, layer = Rebinder(pdf, maps), LayerFont(pdf)
    try:
        for page_repair, page in [
            (page_repair, mupdf.pdf_lookup_page_obj(pdf, page_repair.page - 1)) for page_repair in page_repairs
        ]:
            checkpoint()
            rebinder.rebind(page, page_repair)
            if page_repair.layer:
                layer.lay(page, page_repair.layer)
        layer.finish()
        signatures.remove_signatures(pdf)
        metadata = _metadata(pdf)
        losses = _drop_claims_to_tags(pdf, metadata) if any(page_repair.layer for page_repair in page_repairs) else []
        packed = xmp.allows_object_streams(metadata)
        return content_of(document, use_objstms=packed, encryption=mupdf.PDF_ENCRYPT_KEEP), losses
    except MUPDF_ERRORS as error:
        raise OutputError(
            say(
                "The repaired PDF could not be written: {cause}. "
                "If the disk isn't full, the file is too damaged to rewrite; `clearcopy text` still gives its text.",
                cause=error,
            )
        ) from None


def changed_looks(file: PdfFile, written: bytes, pages: Sequence[int]) -> set[int]:
    """The pages that PDFium, Chromium's engine, draws differently in the written file."""
    from clearcopy.pdf.pdfium_file import PdfiumFile

    if not pages:
        return set()
    copy = PdfiumFile(written, file.password)

    def differs(page: int) -> bool:
        width, height = file.size(page)
        dpi = min(COMPARING_DPI, 72 * (MOST_PIXELS / (width * height)) ** 0.5)
        before, after = (each.picture(page, dpi, None) for each in (file.pdfium, copy))
        checkpoint()
        return before.shape != after.shape or bool((before != after).any())

    with closing(copy):
        return set(filter(differs, pages))


def _metadata(pdf: Any) -> bytes:
    with suppress(*MUPDF_ERRORS):
        return data_of(get(mupdf.pdf_trailer(pdf), "Root", "Metadata"))
    return b""


def _drop_claims_to_tags(pdf: Any, metadata: bytes) -> list[str]:
    if (lesser := xmp.without_tags(metadata)) == metadata:
        return []
    stream = get(mupdf.pdf_trailer(pdf), "Root", "Metadata")
    mupdf.pdf_update_stream(pdf, stream, mupdf.fz_new_buffer_from_copied_data(lesser), 0)
    return [say("The new text layer has no tags, so the copy claims neither PDF/UA nor level A of PDF/A.")]


def _opened(file: PdfFile) -> MupdfFile:
    """Afresh, since the reader's own document must stay as it is."""
    if not file.mupdf:
        raise UnreadableFileError(say("The PDF is too damaged to be rewritten. `clearcopy text` still gives its text."))
    return MupdfFile(file.source, file.password)
