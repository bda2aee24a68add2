"""An open PDF: MuPDF reads it, and PDFium stands in wherever MuPDF fails."""

import re
from collections.abc import Callable, Set
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from clearcopy.errors import ClearcopyError, LimitError, PasswordError, UnreadableFileError
from clearcopy.messages.translation import say
from clearcopy.model.geometry import Box
from clearcopy.model.pixels import Grey
from clearcopy.pdf.drawing import Drawing, FontFacts, FontGlyph, Ink
from clearcopy.pdf.mupdf.file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.refusals import encryption_refusal, head_of, password_refusal, too_heavy_refusal, unreadable_refusal
from clearcopy.runtime import progress
from clearcopy.runtime.limits import MAX_PAGES
from clearcopy.runtime.progress import WHOLE_FILE, Step

if TYPE_CHECKING:
    from PIL.Image import Image

    from clearcopy.pdf.pdfium_file import PdfiumFile, PlacedCharacter

T = TypeVar("T")


def _for_mupdf(source: Path | bytes) -> Path | bytes:
    """It opens only files whose names are UTF-8."""
    if isinstance(source, Path) and str(source).encode(errors="ignore").decode() != str(source):
        return source.read_bytes()
    return source


def _is_about_encryption(error: BaseException) -> bool:
    """MuPDF's error for a handler, version or key length that it doesn't know has no code of its own."""
    return bool(re.match(r"code=\d+: [\w ]*crypt", str(error)))


class PdfFile:
    def __init__(self, source: Path | bytes, password: str | None = None, failures: Set[Step] = frozenset()) -> None:
        """`failures` are the steps on which an earlier worker hung or crashed."""
        self._head = head_of(source)
        self.source, self.password = _for_mupdf(source), password
        self._failures = set(failures)
        self._has_foreign_encryption = False
        self._mupdf: MupdfFile | None = None
        self.page_count = self._open_mupdf() or self.pdfium.page_count
        if not self.page_count:
            raise unreadable_refusal(self._head)
        if self.page_count > MAX_PAGES:
            raise LimitError(
                say(
                    "The PDF has {count:,} pages, and Clearcopy reads at most {most:,}. Split it first.",
                    count=self.page_count,
                    most=MAX_PAGES,
                )
            )

    @cached_property
    def pdfium(self) -> "PdfiumFile":
        from clearcopy.pdf.pdfium_file import PdfiumError, PdfiumFile

        if Step("pdfium", WHOLE_FILE) in self._failures:
            raise unreadable_refusal(self._head)
        try:
            with progress.parsing("pdfium", WHOLE_FILE):
                return PdfiumFile(self.source, self.password)
        except PdfiumError as error:
            if self._has_foreign_encryption:
                raise encryption_refusal() from None
            wants_password = PdfiumFile.wants_password(error)
            raise (password_refusal(self.password) if wants_password else unreadable_refusal(self._head)) from None

    @property
    def mupdf(self) -> MupdfFile | None:
        """None if only PDFium can open the file."""
        return self._mupdf

    @cached_property
    def incomplete_pages(self) -> list[int] | None:
        """None unless the file is cut off."""
        from clearcopy.pdf.mupdf.damage import incomplete_pages

        with progress.parsing("mupdf", WHOLE_FILE):
            return incomplete_pages(self._mupdf, self.source) if self._mupdf else None

    @property
    def language(self) -> str:
        """As the file declares it, if it does."""
        with suppress(*MUPDF_ERRORS):
            if self._mupdf:
                document = self._mupdf.document
                return str(document.xref_get_key(document.pdf_catalog(), "Lang")[1])
        return ""

    def size(self, number: int) -> tuple[float, float]:
        return self._read(number, lambda engine: engine.size(number))

    def drawing(self, number: int) -> Drawing:
        return self._read(number, lambda engine: engine.drawing(number))

    def picture(self, number: int, dpi: float, clip: Box | None = None) -> Grey:
        return self._read(number, lambda engine: engine.picture(number, dpi, clip))

    def bare_picture(self, number: int, dpi: float, clip: Box | None = None) -> Grey:
        """Without the comments that lie on the page, where the engine can tell them from redactions."""
        return self._read(
            number, lambda e: (e.bare_picture if isinstance(e, MupdfFile) else e.picture)(number, dpi, clip)
        )

    def colour_picture(self, number: int, dpi: float, clip: Box | None = None) -> "Image":
        return self._read(number, lambda engine: engine.colour_picture(number, dpi, clip))

    def font_objects(self, number: int) -> set[int]:
        """Tells cheaply, without reading a page, which fonts it shares with others."""
        return self._read(
            number, lambda engine: engine.font_objects(number) if isinstance(engine, MupdfFile) else {-number}
        )

    def pdfium_text(self, number: int) -> str:
        """Empty if PDFium can't read the page."""
        with suppress(ClearcopyError):
            return self._read_with_pdfium(number, lambda engine: engine.text(number))
        return ""

    def pdfium_copied_text(self, number: int) -> tuple[str, bool]:
        with suppress(ClearcopyError):
            return self._read_with_pdfium(number, lambda engine: engine.copied_text(number))
        return "", True

    def pdfium_characters(self, number: int) -> list["PlacedCharacter"]:
        with suppress(ClearcopyError):
            return self._read_with_pdfium(number, lambda engine: engine.characters(number))
        return []

    def font(self, font: int) -> FontFacts:
        return self._mupdf_file.shelf.fonts[font].facts

    def ink(self, font_glyph: FontGlyph) -> Ink | None:
        """None for a blank."""
        return self._mupdf_file.shelf.fonts[font_glyph.font].ink(font_glyph.glyph_id)

    def zoomed_ink(self, font_glyph: FontGlyph, zoom: float) -> Ink | None:
        return self._mupdf_file.shelf.fonts[font_glyph.font].zoomed_ink(font_glyph.glyph_id, zoom)

    def outline_ink(self, number: int, scale: float) -> Ink | None:
        return self._mupdf_file.outlines.ink(number, scale)

    def glyph_key(self, font_glyph: FontGlyph) -> str:
        """Names its outline or bitmap, alike in every subset and under any renderer. Empty if nothing does."""
        progress.alive()
        with suppress(*MUPDF_ERRORS):
            return self._mupdf_file.shelf.fonts[font_glyph.font].glyph_key(font_glyph.glyph_id)
        return ""

    def outline_key(self, number: int) -> str:
        return self._mupdf_file.outlines.key(number)

    def own_text(self, font_glyph: FontGlyph) -> str:
        return self._mupdf_file.shelf.fonts[font_glyph.font].own_text(font_glyph.glyph_id)

    def glyph_name(self, font_glyph: FontGlyph) -> str:
        return self._mupdf_file.shelf.fonts[font_glyph.font].glyph_name(font_glyph.glyph_id)

    @property
    def _mupdf_file(self) -> MupdfFile:
        assert self._mupdf, "only MuPDF's drawings have fonts"
        return self._mupdf

    def _open_mupdf(self) -> int:
        if Step("mupdf", WHOLE_FILE) in self._failures:
            return 0
        try:
            with progress.parsing("mupdf", WHOLE_FILE):
                file = MupdfFile(self.source, None)
                if not file.locked:
                    self.password = None  # it was meant for another file
                elif (file := MupdfFile(self.source, self.password)).locked:
                    raise password_refusal(self.password)
                count = file.page_count
        except MUPDF_ERRORS as error:
            self._has_foreign_encryption = _is_about_encryption(error.__cause__ or error)
            return 0
        self._mupdf = file if count else None
        return count

    def _read(self, number: int, read: Callable[["MupdfFile | PdfiumFile"], T]) -> T:
        if self._mupdf and Step("mupdf", number) not in self._failures:
            try:
                with progress.parsing("mupdf", number):
                    return read(self._mupdf)
            except MUPDF_ERRORS:
                self._failures.add(Step("mupdf", number))
        return self._read_with_pdfium(number, read)

    def _read_with_pdfium(self, number: int, read: Callable[["PdfiumFile"], T]) -> T:
        from clearcopy.pdf.pdfium_file import PdfiumError

        if Step("pdfium", number) in self._failures:
            raise too_heavy_refusal(number, say("takes more time or memory than the limits allow"))
        try:
            engine = self.pdfium
            with progress.parsing("pdfium", number):
                return read(engine)
        except (PdfiumError, PasswordError):
            raise UnreadableFileError(
                say("Page {page} is damaged. Download or export the file again.", page=number)
            ) from None
