"""Reading and making PDF objects through MuPDF."""

import zlib
from collections.abc import Iterator
from typing import Any

from pymupdf import mupdf

from clearcopy.runtime.limits import MAX_NESTING


def get(dictionary: Any, *path: str) -> Any:
    for key in path:
        dictionary = mupdf.pdf_dict_gets(dictionary, key)
    return dictionary


def entries(dictionary: Any) -> list[tuple[Any, Any]]:
    places = range(mupdf.pdf_dict_len(dictionary))
    return [(mupdf.pdf_dict_get_key(dictionary, at), mupdf.pdf_dict_get_val(dictionary, at)) for at in places]


def items(array: Any) -> list[Any]:
    """One object that stands in place of an array counts as its only item."""
    if not mupdf.pdf_is_array(array):
        return [array] if array.m_internal else []
    return [mupdf.pdf_array_get(array, at) for at in range(mupdf.pdf_array_len(array))]


def name_at(dictionary: Any, key: str) -> str:
    return str(mupdf.pdf_to_name(get(dictionary, key)))


def number_of(reference: Any) -> int:
    """0 for an object that is written in place."""
    return int(mupdf.pdf_to_num(reference))


def copy_of(pdf: Any, dictionary: Any) -> Any:
    """A shallow copy, or an empty dictionary in place of a missing one."""
    return mupdf.pdf_copy_dict(dictionary) if mupdf.pdf_is_dict(dictionary) else mupdf.pdf_new_dict(pdf, 4)


def data_of(stream: Any) -> bytes:
    return bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream))) if mupdf.pdf_is_stream(stream) else b""


def new_stream(pdf: Any, data: bytes, dictionary: Any = None) -> Any:
    buffer = mupdf.fz_new_buffer_from_copied_data(data)
    return mupdf.pdf_add_stream(pdf, buffer, mupdf.PdfObj() if dictionary is None else dictionary, 0)


def new_repetitive_stream(pdf: Any, data: bytes) -> Any:
    """Deflated twice, since one pass can't go past a thousandth and leaves a pattern of its own."""
    buffer = mupdf.fz_new_buffer_from_copied_data(zlib.compress(zlib.compress(data)))
    return mupdf.pdf_add_stream(pdf, buffer, parsed(pdf, "<</Filter[/FlateDecode/FlateDecode]>>"), 1)


def parsed(pdf: Any, source: str) -> Any:
    stream = mupdf.fz_open_buffer(mupdf.fz_new_buffer_from_copied_data(source.encode()))
    return mupdf.pdf_parse_stm_obj(pdf, stream, mupdf.PdfLexbuf(mupdf.PDF_LEXBUF_SMALL))


def resources_of(page: Any) -> Any:
    return mupdf.pdf_dict_gets_inheritable(page, "Resources")


def forms_in(resources: Any) -> list[tuple[Any, Any]]:
    return [(name, form) for name, form in entries(get(resources, "XObject")) if name_at(form, "Subtype") == "Form"]


def fonts_in(resources: Any, seen: set[int], depth: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each font with the resources that list it, those of forms included."""
    yield from ((resources, font) for _, font in entries(get(resources, "Font")) if mupdf.pdf_is_dict(font))
    for _, form in forms_in(resources) if depth < MAX_NESTING else ():
        if number_of(form) not in seen:
            seen.add(number_of(form))
            yield from fonts_in(get(form, "Resources"), seen, depth + 1)
