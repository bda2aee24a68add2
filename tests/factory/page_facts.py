"""What PDFium and MuPDF find on a PDF's pages, to compare a split or merged file with its sources."""

import ctypes
import io
from typing import NamedTuple

import pikepdf
import pymupdf
import pypdfium2
from pypdfium2 import raw

LONGEST_SIDE = 500  # pixels
WITHOUT_VALUES = ("Signature", "Button")


class Jump(NamedTuple):
    page: int | None  # its index; None for the web
    view: object


class PageFacts(NamedTuple):
    pixels: tuple[int, int]  # hashed
    text: str
    label: str
    values: list[str]
    links: list[Jump]


def facts_of(pdf, indices=None, password=None):
    mupdf = pymupdf.open(stream=pdf)
    if password:
        mupdf.authenticate(password)
    with pypdfium2.PdfDocument(pdf, password) as pdfium:
        pdfium.init_forms()
        return [_page(pdfium, mupdf[index], index) for index in (range(len(pdfium)) if indices is None else indices)]


def bookmarks_of(pdf, password=None):
    """Those that lead somewhere, with their titles."""
    with pypdfium2.PdfDocument(pdf, password) as document:
        found = [
            (each.get_title(), _jump(document, raw.FPDFBookmark_GetDest, raw.FPDFBookmark_GetAction, each.raw))
            for each in document.get_toc(max_depth=64)
        ]
    return [(title, jump) for title, jump in found if jump]


def moved(jump, places):
    """`places` gives the new index of each page that is kept."""
    return jump if jump.page is None else jump._replace(page=places[jump.page]) if jump.page in places else None


def everything_in(pdf, password=""):
    """All objects and streams, whether anything refers to them or not."""
    with pikepdf.open(io.BytesIO(pdf), password=password) as document:
        objects = [each for each in document.objects if isinstance(each, pikepdf.Object)]
        streams = [each for each in objects if isinstance(each, pikepdf.Stream)]
        parts = [each.stream_dict if isinstance(each, pikepdf.Stream) else each for each in objects]
        return b"\n".join([*(each.unparse(resolved=True) for each in parts), *(each.read_bytes() for each in streams)])


def _page(pdfium, by_mupdf, index):
    page = pdfium[index]
    scale = min(1, LONGEST_SIDE / max(page.get_size()))
    pixels = bytes(page.render(scale).buffer), by_mupdf.get_pixmap(matrix=pymupdf.Matrix(scale, scale)).samples
    values = [str(each.field_value) for each in by_mupdf.widgets() if each.field_type_string not in WITHOUT_VALUES]
    text = page.get_textpage().get_text_range()
    return PageFacts(tuple(map(hash, pixels)), text, pdfium.get_page_label(index), values, list(_links(pdfium, page)))


def _links(document, page):
    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        if jump := _jump(document, raw.FPDFLink_GetDest, raw.FPDFLink_GetAction, link):
            yield jump


def _jump(document, destination_of, action_of, item):
    action = action_of(item)
    if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
        address = ctypes.create_string_buffer(4096)
        raw.FPDFAction_GetURIPath(document, action, address, len(address))
        return Jump(None, address.value)
    if action and raw.FPDFAction_GetType(action) != raw.PDFACTION_GOTO:
        return None
    if not (found := destination_of(document, item)):
        return None
    destination = pypdfium2.PdfDest(found, document)
    index = destination.get_index()
    return None if index is None else Jump(index, destination.get_view())
