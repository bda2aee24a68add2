"""Which font object draws each of a page's fonts."""

from contextlib import suppress
from typing import Any, NamedTuple

from pymupdf import mupdf

from clearcopy.pdf.mupdf.file import MUPDF_ERRORS, MupdfFile
from clearcopy.pdf.mupdf.objects import fonts_in, get, items, name_at, number_of, resources_of


class FontObject(NamedTuple):
    number: int
    is_embedded: bool  # or else viewers may choose its glyphs by their text, which must then stay as it is
    has_plain_codes: bool  # a sign's code is the one in the page's content


def font_objects(file: MupdfFile, page: int) -> dict[int, FontObject]:
    """By the numbers that the page's signs have for their fonts. Fonts of annotations are not among them."""
    pdf = mupdf.pdf_specifics(file.document.this)
    loaded = {}
    for resources, font in fonts_in(resources_of(mupdf.pdf_lookup_page_obj(pdf, page - 1)), set()):
        with suppress(*MUPDF_ERRORS):
            loaded[_address(pdf, resources, font)] = FontObject(number_of(font), is_embedded(font), _is_plain(font))
    addresses = enumerate(int(font.handle.m_internal.this) for font in file.shelf.fonts)
    return {number: loaded[address] for number, address in addresses if address in loaded}


def is_composite(font: Any) -> bool:
    return name_at(font, "Subtype") == "Type0"


def is_embedded(font: Any) -> bool:
    descriptors = [get(each, "FontDescriptor") for each in (font, *items(get(font, "DescendantFonts")))]
    programs = (get(each, key) for each in descriptors for key in ("FontFile", "FontFile2", "FontFile3"))
    return name_at(font, "Subtype") == "Type3" or any(map(mupdf.pdf_is_stream, programs))


def _is_plain(font: Any) -> bool:
    return bool(number_of(font)) and (not is_composite(font) or name_at(font, "Encoding").startswith("Identity-"))


def _address(pdf: Any, resources: Any, font: Any) -> int:
    """MuPDF keeps the fonts that it loaded, so this is the one that drew the page."""
    stack = mupdf.pdf_resource_stack()
    stack.resources = resources.m_internal
    description = mupdf.ll_pdf_load_font(pdf.m_internal, stack, font.m_internal)
    address = int(description.font.this)
    mupdf.ll_pdf_drop_font(description)
    return address
