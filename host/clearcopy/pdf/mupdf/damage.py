"""Finds what a file has lost by being cut off, as in a download that stopped."""

import mmap
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.mupdf.file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.mupdf.objects import entries, get, items, number_of, resources_of
from clearcopy.runtime.progress import alive

OBJECT_START = re.compile(rb"\s*(\d+)\s+\d+\s+obj")
# These lead away from what a page draws, to the rest of the document.
OTHER_WAYS = ("Parent", "P", "Metadata", "PieceInfo", "OC", "Properties")


def incomplete_pages(file: MupdfFile, source: Path | bytes) -> list[int] | None:
    """None if the file has its end. A page counts if anything that it draws with is missing or half there."""
    if not file.document.is_repaired:
        return None
    if isinstance(source, bytes):
        halved = _object_at_the_cut(source)
    else:
        with source.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as content:
            halved = _object_at_the_cut(content)
    if halved is None:
        return None
    pdf, whole = mupdf.pdf_specifics(file.document.this), set[int]()
    return [number for number in range(1, file.page_count + 1) if not _is_whole(pdf, number, halved, whole)]


def _object_at_the_cut(content: bytes | mmap.mmap) -> int | None:
    """0 if the cut lies between objects."""
    end = content.rfind(b"endobj") + len(b"endobj")
    if content.find(b"%%EOF", end) >= 0 and content.rfind(b" obj") < content.rfind(b"%%EOF"):
        return None
    begun = OBJECT_START.search(content[end : end + 4096])
    return int(begun[1]) if begun else 0


def _is_whole(pdf: Any, number: int, halved: int, whole: set[int]) -> bool:
    """`whole` gathers the objects that need no second look."""
    alive()
    seen: set[int] = set()
    try:
        page = mupdf.pdf_lookup_page_obj(pdf, number - 1)
        if not mupdf.pdf_is_dict(page) or number_of(page) == halved:
            return False
        waiting = [get(page, "Contents"), resources_of(page)]
        while waiting:
            part = waiting.pop()
            if (own := number_of(part)) and (own == halved or not mupdf.pdf_resolve_indirect(part).m_internal):
                return False
            if not own or not (own in seen or own in whole):
                seen.add(own)
                waiting += _parts(part)
    except MUPDF_ERRORS:
        return False
    whole |= seen
    return True


def _parts(container: Any) -> Iterator[Any]:
    if mupdf.pdf_is_array(container):
        yield from items(container)
    yield from (value for key, value in entries(container) if mupdf.pdf_to_name(key) not in OTHER_WAYS)
