"""An open PDF: MuPDF reads it, and PDFium stands in wherever MuPDF fails."""

from collections.abc import Callable, Set
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from clearcopy import progress
from clearcopy.errors import ClearcopyError, PasswordError, UnreadableFileError
from clearcopy.model import Box
from clearcopy.pdf.drawing import Drawing, FontFacts, Grey, Ink, Sign
from clearcopy.pdf.mupdf_file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.refusals import head_of, password_refusal, unreadable_refusal

if TYPE_CHECKING:
    from PIL.Image import Image

    from clearcopy.pdf.pdfium_file import PdfiumFile, PlacedCharacter

T = TypeVar("T")
WHOLE_FILE = 0


class PdfFile:
    def __init__(
        self, source: Path | bytes, password: str | None = None, mupdf_failures: Set[int] = frozenset()
    ) -> None:
        self.source, self.password = source, password
        self._mupdf_failures = set(mupdf_failures)
        self._head = head_of(source)
        self._mupdf: MupdfFile | None = None
        self.page_count = (0 if WHOLE_FILE in mupdf_failures else self._open_mupdf()) or self.pdfium.page_count
        if not self.page_count:
            raise unreadable_refusal(self._head)

    @cached_property
    def pdfium(self) -> "PdfiumFile":
        from clearcopy.pdf.pdfium_file import PdfiumError, PdfiumFile

        try:
            return PdfiumFile(self.source, self.password)
        except PdfiumError as error:
            wants_password = PdfiumFile.wants_password(error)
            raise (password_refusal(self.password) if wants_password else unreadable_refusal(self._head)) from None

    def size(self, number: int) -> tuple[float, float]:
        return self._read(number, lambda engine: engine.size(number))

    def drawing(self, number: int) -> Drawing:
        return self._read(number, lambda engine: engine.drawing(number))

    def picture(self, number: int, dpi: float, clip: Box | None = None) -> Grey:
        return self._read(number, lambda engine: engine.picture(number, dpi, clip))

    def colour_picture(self, number: int, dpi: float, clip: Box | None = None) -> "Image":
        return self._read(number, lambda engine: engine.colour_picture(number, dpi, clip))

    def font_objects(self, number: int) -> set[int]:
        """Tells cheaply, without reading a page, which fonts it shares with others."""
        return self._read(
            number, lambda engine: engine.font_objects(number) if isinstance(engine, MupdfFile) else {-number}
        )

    def second_opinion(self, number: int) -> list["PlacedCharacter"]:
        """PDFium's characters, or none if only MuPDF can read the page."""
        from clearcopy.pdf.pdfium_file import PdfiumError

        try:
            return self.pdfium.characters(number)
        except (PdfiumError, ClearcopyError):
            return []

    def font(self, font: int) -> FontFacts:
        return self._mupdf_file.shelf.fonts[font].facts

    def ink(self, sign: Sign) -> Ink | None:
        """None for a blank."""
        return self._mupdf_file.shelf.fonts[sign.font].ink(sign.glyph_id)

    def outline_ink(self, number: int, scale: float) -> Ink | None:
        return self._mupdf_file.outlines.ink(number, scale)

    def own_text(self, sign: Sign) -> str:
        return self._mupdf_file.shelf.fonts[sign.font].own_text(sign.glyph_id)

    @property
    def _mupdf_file(self) -> MupdfFile:
        assert self._mupdf, "only MuPDF's drawings have fonts"
        return self._mupdf

    def _open_mupdf(self) -> int:
        try:
            with progress.in_mupdf(WHOLE_FILE):
                file = MupdfFile(self.source, self.password)
                if file.locked:
                    raise password_refusal(self.password)
                count = file.page_count
        except MUPDF_ERRORS:
            return 0
        self._mupdf = file if count else None
        return count

    def _read(self, number: int, read: Callable[["MupdfFile | PdfiumFile"], T]) -> T:
        if self._mupdf and number not in self._mupdf_failures:
            try:
                with progress.in_mupdf(number):
                    return read(self._mupdf)
            except MUPDF_ERRORS:
                self._mupdf_failures.add(number)
        from clearcopy.pdf.pdfium_file import PdfiumError

        try:
            return read(self.pdfium)
        except (PdfiumError, PasswordError):
            raise UnreadableFileError(f"Page {number} is damaged. Download or export the file again.") from None
