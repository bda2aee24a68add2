"""The repaired file."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pymupdf import mupdf

from clearcopy.errors import OutputError, UnreadableFileError
from clearcopy.mending import Mending
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf_file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.writing import signatures
from clearcopy.pdf.writing.layer import LayerFont
from clearcopy.pdf.writing.rebinding import Rebinder
from clearcopy.progress import checkpoint
from clearcopy.translation import say

# Enough to show one changed glyph. A poster is drawn coarser, to about this many pixels.
COMPARING_DPI, MOST_PIXELS = 72, 4e6


def is_signed(file: PdfFile) -> bool:
    return signatures.is_signed(mupdf.pdf_specifics(_opened(file).document.this))


def write_copy(file: PdfFile, mendings: Sequence[Mending], target: Path) -> None:
    if not mendings:
        target.write_bytes(file.source if isinstance(file.source, bytes) else file.source.read_bytes())
        return
    document = _opened(file).document
    pdf = mupdf.pdf_specifics(document.this)
    maps: dict[int, dict[int, str]] = defaultdict(dict)
    for mending in mendings:  # a later page was read with more evidence
        for font, texts in mending.maps.items():
            maps[font] |= texts
    rebinder, layer = Rebinder(pdf, maps), LayerFont(pdf)
    try:
        for mending, page in [(mending, mupdf.pdf_lookup_page_obj(pdf, mending.page - 1)) for mending in mendings]:
            checkpoint()
            rebinder.rebind(page, mending)
            if mending.layer:
                layer.lay(page, mending.layer)
        layer.finish()
        signatures.remove_signatures(pdf)
        document.save(target, garbage=2, deflate=True, use_objstms=True, encryption=mupdf.PDF_ENCRYPT_KEEP)
    except MUPDF_ERRORS as error:
        raise OutputError(
            say(
                "The repaired PDF could not be written: {cause}. "
                "If the disk isn't full, the file is too damaged to rewrite; `clearcopy text` still gives its text.",
                cause=error,
            )
        ) from None


def changed_looks(file: PdfFile, written: Path, pages: Sequence[int]) -> set[int]:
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

    with closing(copy):  # Windows renames no open file
        return set(filter(differs, pages))


def _opened(file: PdfFile) -> MupdfFile:
    """Afresh, since the reader's own document must stay as it is."""
    if not file.mupdf:
        raise UnreadableFileError(say("The PDF is too damaged to be rewritten. `clearcopy text` still gives its text."))
    return MupdfFile(file.source, file.password)
