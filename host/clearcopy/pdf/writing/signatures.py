"""Digital signatures, which no change to a file survives."""

from collections.abc import Iterator
from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.mupdf.objects import get, items, number_of


def is_signed(pdf: Any) -> bool:
    return any(True for _ in _signed_fields(pdf)) or bool(get(_catalogue(pdf), "Perms", "DocMDP").m_internal)


def remove_signatures(pdf: Any) -> None:
    """A broken signature would make viewers warn of tampering. Its picture on the page stays."""
    for field in list(_signed_fields(pdf)):
        mupdf.pdf_dict_dels(field, "V")
    catalogue = _catalogue(pdf)
    mupdf.pdf_dict_dels(catalogue, "Perms")
    if mupdf.pdf_is_dict(form := get(catalogue, "AcroForm")):
        mupdf.pdf_dict_dels(form, "SigFlags")


def _catalogue(pdf: Any) -> Any:
    return get(mupdf.pdf_trailer(pdf), "Root")


def _signed_fields(pdf: Any) -> Iterator[Any]:
    waiting, seen = items(get(_catalogue(pdf), "AcroForm", "Fields")), set()
    while waiting:
        field = waiting.pop()
        if not number_of(field) or number_of(field) not in seen:
            seen.add(number_of(field))
            waiting += items(get(field, "Kids"))
            if get(field, "V", "ByteRange").m_internal:
                yield field
