"""A PDF made of a picture file."""

from pathlib import Path

import pymupdf

from clearcopy.errors import UnreadableFileError
from clearcopy.pdf.mupdf.file import MUPDF_ERRORS


def pdf_of_picture(source: Path | bytes) -> bytes:
    """One page for each frame, at the size that the file's resolution gives. A JPEG is not compressed again."""
    content, name = (source, "The file") if isinstance(source, bytes) else (source.read_bytes(), source.name)
    kind = "tiff" if content.startswith((b"II", b"MM")) else "png"  # MuPDF tells the other kinds apart itself
    try:
        with pymupdf.open(kind, content) as picture, pymupdf.open("pdf", picture.convert_to_pdf()) as document:
            return bytes(document.tobytes(deflate=True))
    except MUPDF_ERRORS:
        raise UnreadableFileError(f"{name} is a damaged picture. Scan or export it again.") from None
