"""From what the user names, a file or a pipe, a PDF or a picture, to a PDF that a worker can open."""

import os
from pathlib import Path
from typing import BinaryIO

from clearcopy.model.page import Ocr
from clearcopy.pdf.refusals import head_of, unopenable_refusal
from clearcopy.pipeline.jobs.pictures import pdf_of_picture
from clearcopy.runtime.limits import MAX_FILE_BYTES
from clearcopy.worker.supervisor import Pdf, Worker

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
PICTURE_STARTS = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
# Where macOS lists a process's own open files, under names that lead nowhere else.
OWN_FILES = Path("/dev/fd")


def source_at(path: Path) -> Path | bytes:
    """A pipe is read here: it can be read only once, and /dev/stdin is another pipe in the worker."""
    if not os.path.exists(path) or os.path.isdir(path):  # noqa: PTH110, PTH112 (these never raise)
        return path.absolute()
    real = Path(os.path.realpath(path))
    if real.is_file() and real.parent != OWN_FILES:
        return real
    try:
        with path.open("rb") as stream:
            return read_all(stream)
    except OSError as error:
        raise unopenable_refusal(path, error) from None


def read_all(stream: BinaryIO) -> bytes:
    """An endless stream is cut just past the limit, for which it is then refused."""
    content = bytearray()
    while len(content) <= MAX_FILE_BYTES and (more := stream.read(2**20)):
        content += more
    return bytes(content)


def as_pdf(worker: Worker, source: Path | bytes, password: str | None, ocr: Ocr = Ocr.AUTO) -> Pdf:
    return Pdf(worker.call(pdf_of_picture, source) if _is_picture(source) else source, password, ocr)


def _is_picture(source: Path | bytes) -> bool:
    head, suffix = head_of(source), source.suffix.lower() if isinstance(source, Path) else ""
    if head.startswith(PICTURE_STARTS):
        return suffix != ".pdf"
    return suffix in PICTURE_SUFFIXES and b"%PDF-" not in head
