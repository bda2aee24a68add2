"""A PDF to try Clearcopy on: a page whose fonts lie about their letters, and a scan."""

import re
import sys

import pymupdf

BROKEN_PAGE = """
<h1>This PDF is broken on purpose</h1>
<p>It looks fine, but its fonts tell the viewer the wrong letter for every shape. Without Clearcopy, whatever you copy
from this page pastes as gibberish.</p>
<p>Select this paragraph, press Ctrl+C, and paste it anywhere. Invoice 2031-486 comes to 1,295.60 and must be paid
within 30 days of the day on which the goods were weighed.</p>
<p>Then open Clearcopy from the toolbar to see the copy before and after. The next page is a scan.</p>
"""
SCANNED_PAGE = """
<h1>This page is a picture</h1>
<p>Nothing here can be selected. Right-click, choose Clearcopy and then Fix this copy, and drag a rectangle around the
text that you want.</p>
<p>The harbour office opens at 07:45 on weekdays, and closes when the last ferry has left.</p>
"""
STYLE = "* {font-family: serif; font-size: 13px; line-height: 1.45} h1 {font-size: 22px}"
WIDTH, HEIGHT, MARGIN = 595, 420, 64
SCAN_DPI = 200
# Added to a glyph's number to make the character that it is claimed to be: accented letters, as in many real files.
FIRST_WRONG_CHARACTER = 0xC0


def sample_pdf() -> bytes:
    document = _typeset(BROKEN_PAGE.replace("Ctrl+C", "Command-C") if sys.platform == "darwin" else BROKEN_PAGE)
    document.subset_fonts()
    for font in document[0].get_fonts():
        _spoil_mapping(document, font[0])
    scan = document.new_page(width=WIDTH, height=HEIGHT)
    scan.insert_image(scan.rect, pixmap=_typeset(SCANNED_PAGE)[0].get_pixmap(dpi=SCAN_DPI, colorspace=pymupdf.csGRAY))
    return bytes(document.tobytes(garbage=3, deflate=True))


def _typeset(html: str) -> pymupdf.Document:
    document = pymupdf.open()
    page = document.new_page(width=WIDTH, height=HEIGHT)
    page.insert_htmlbox(pymupdf.Rect(MARGIN, MARGIN, WIDTH - MARGIN, HEIGHT - MARGIN), html, css=STYLE)
    return document


def _spoil_mapping(document: pymupdf.Document, font: int) -> None:
    mapping = int(document.xref_get_key(font, "ToUnicode")[1].split()[0])
    wrong = "".join(f"<{glyph:04x}> <{FIRST_WRONG_CHARACTER + glyph:04x}>\n" for glyph in range(2, 100))
    entries = f"endcodespacerange\n99 beginbfchar\n<0001> <0020>\n{wrong}endbfchar\nendcmap"
    spoilt = re.sub(rb"(?s)endcodespacerange.*endcmap", entries.encode(), document.xref_stream(mapping))
    document.update_stream(mapping, spoilt)
