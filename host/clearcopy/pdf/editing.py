"""Copies of a PDF with other margins or protection. The source is only read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pymupdf import mupdf

from clearcopy.errors import UnreadableFileError
from clearcopy.model.geometry import Box
from clearcopy.pdf.mupdf.file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.refusals import TOO_DAMAGED
from clearcopy.pdf.writing.content import content_of
from clearcopy.runtime.progress import checkpoint
from clearcopy.storage.saving import filling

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
        raise UnreadableFileError(TOO_DAMAGED) from None


def _protection(password: str | None) -> dict[str, Any]:
    if not password:
        return {"encryption": mupdf.PDF_ENCRYPT_NONE}
    return {"encryption": mupdf.PDF_ENCRYPT_AES_256, "user_pw": password, "owner_pw": password}


def _save(document: Any, output: Path, **protection: Any) -> None:
    content = content_of(document, **protection or {"encryption": mupdf.PDF_ENCRYPT_KEEP})
    with filling(output) as file:
        file.write(content)
