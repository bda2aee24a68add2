"""Copies of a PDF with other pages, margins or protection. The source is only read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pymupdf
from pymupdf import mupdf

from clearcopy.errors import OutputError, UnreadableFileError
from clearcopy.model import Box
from clearcopy.pdf.mupdf_file import MUPDF_ERRORS, MupdfFile
from clearcopy.progress import checkpoint

METADATA = {
    "title": "title",
    "author": "author",
    "subject": "subject",
    "keywords": "keywords",
    "creator": "creator",
    "producer": "producer",
    "created": "creationDate",
    "modified": "modDate",
    "version": "format",
    "encryption": "encryption",
}
# The level at which MuPDF drops the objects that no page uses any more.
DROP_UNUSED = 2

# A PDF and its password.
Original = tuple[Path | bytes, str | None]


def facts(original: Original) -> dict[str, Any]:
    with _opened(original) as document:
        return {name: document.metadata.get(key) or None for name, key in METADATA.items()} | {
            "tagged": document.xref_get_key(document.pdf_catalog(), "StructTreeRoot")[0] != "null",
            "signed": document.get_sigflags() > 1,
            "form": bool(document.is_form_pdf),
            "bookmarks": len(document.get_toc()),
            "attachments": document.embfile_count(),
        }


def write_pages(original: Original, numbers: Sequence[int], output: Path) -> None:
    with _opened(original) as document:
        document.select([number - 1 for number in numbers])
        _save(document, output)


def write_merged(originals: Sequence[Original], password: str | None, output: Path) -> None:
    merged = pymupdf.open()
    bookmarks = []
    for original in originals:
        with _opened(original) as document:
            bookmarks += [(level, title, page + len(merged) * (page > 0)) for level, title, page in document.get_toc()]
            merged.insert_pdf(document)
    merged.set_toc(bookmarks)
    _save(merged, output, **_protection(password))


def write_cropped(original: Original, boxes: Mapping[int, Box], output: Path) -> None:
    with _opened(original) as document:
        for number, box in boxes.items():
            page = mupdf.pdf_page_from_fz_page(document[number - 1].this)
            mupdf.pdf_set_page_box(page, mupdf.FZ_CROP_BOX, mupdf.FzRect(*box))
        _save(document, output)


def write_protected(original: Original, password: str | None, output: Path) -> None:
    """With no password, the copy is not encrypted."""
    with _opened(original) as document:
        _save(document, output, **_protection(password))


@contextmanager
def _opened(original: Original) -> Iterator[Any]:
    checkpoint()
    try:
        with MupdfFile(*original).document as document:
            yield document
    except MUPDF_ERRORS:
        raise UnreadableFileError("The PDF is too damaged to be rewritten. Print it to a new PDF first.") from None


def _protection(password: str | None) -> dict[str, Any]:
    if not password:
        return {"encryption": mupdf.PDF_ENCRYPT_NONE}
    return {"encryption": mupdf.PDF_ENCRYPT_AES_256, "user_pw": password, "owner_pw": password}


def _save(document: Any, output: Path, **protection: Any) -> None:
    try:
        document.save(output, garbage=DROP_UNUSED, deflate=True, **protection or {"encryption": mupdf.PDF_ENCRYPT_KEEP})
    except mupdf.FzErrorSystem:
        raise OutputError(f"Can't write to {output.parent}. Check that the disk has room.") from None
