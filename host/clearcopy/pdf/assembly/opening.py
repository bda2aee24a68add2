"""Opens with qpdf what the reader has opened with MuPDF."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from warnings import catch_warnings

import pikepdf
from pikepdf import Dictionary, Name, Pdf
from pymupdf import mupdf

from clearcopy.errors import UnreadableFileError
from clearcopy.pdf.file import PdfFile
from clearcopy.pdf.mupdf.file import MupdfFile
from clearcopy.pdf.refusals import TOO_DAMAGED


def opened(file: PdfFile) -> Pdf:
    """The two mend damage differently. The pages must be those that the reader counts, so its mending goes first."""
    if not (file.mupdf and file.mupdf.document.is_repaired):
        with suppress(pikepdf.PdfError):
            pdf = unlocked(file.source, file.password)
            if len(pdf.pages) == file.page_count:
                return pdf
            pdf.close()
    with MupdfFile(file.source, file.password).document as document:
        pdf = unlocked(document.tobytes(encryption=mupdf.PDF_ENCRYPT_KEEP), file.password)
    if len(pdf.pages) != file.page_count:
        raise UnreadableFileError(TOO_DAMAGED)
    return pdf


def unlocked(source: Path | bytes, password: str | None) -> Pdf:
    def attempt(encoding: str) -> Pdf:
        key = (password or "").encode(encoding, "replace")
        return pikepdf.open(BytesIO(source) if isinstance(source, bytes) else source, password=key)

    try:
        return attempt("utf-8")
    except pikepdf.PasswordError:
        return attempt("pdfdoc")  # as encryption before AES-256 spells it


def empty_but_encrypted(file: PdfFile) -> bytes:
    """qpdf keeps both passwords and the permissions only within one file. So each part starts as this one."""
    content = BytesIO()
    with opened(file) as pdf, catch_warnings(action="ignore", category=pikepdf.PageCopyWarning):
        for key in set(pdf.trailer.keys()) - {"/Encrypt", "/ID", "/Size", "/Root"}:
            del pdf.trailer[key]
        pages = pdf.make_indirect(Dictionary(Type=Name.Pages, Kids=[], Count=0))
        pdf.trailer.Root = pdf.make_indirect(Dictionary(Type=Name.Catalog, Pages=pages))
        pdf.save(content, encryption=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    return content.getvalue()
