"""Tables with known cells: as glyphs with no PDF behind them, and as PDFs."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pymupdf
from clearcopy.export.passage import to_passage
from clearcopy.export.table_record import to_record
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.layout.tables.finder import find_tables
from clearcopy.model.blocks import TableBlock
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Style

from tests.factory import glyphs
from tests.factory.documents import PARAGRAPHS

FARES = [
    ["Route", "Adult", "Child", "Bicycle"],
    ["North quay", "12.50", "6.25", "3.00"],
    ["Lighthouse", "18.00", "9.00", "4.50"],
    ["Seal island", "24.75", "12.40", "5.00"],
    ["Outer sound", "31.20", "15.60", "7.25"],
    ["Round trip", "48.00", "24.00", "9.90"],
]
LEFTS = (72, 220, 300, 380, 460)
TOP, ROW, LINE = 200, 18, 11.5
BOLD = Style(10, bold=True)


def set_rows(rows, lefts=LEFTS, top=TOP, bold_rows=0):
    """A cell's lines are parted by "\\n"."""
    drawn = []
    for number, (row, y) in enumerate(zip(rows, row_tops(rows, top), strict=False)):
        for text, x in zip(row, lefts, strict=False):
            for at, line in enumerate(text.split("\n")):
                drawn += glyphs.line(line, x, y + 12 + at * LINE, BOLD if number < bold_rows else glyphs.PLAIN)
    return drawn


def row_tops(rows, top=TOP):
    """With the last row's bottom."""
    tops = [top]
    for row in rows:
        tops.append(tops[-1] + ROW + LINE * max(text.count("\n") for text in row))
    return tops


def across(y, x0=LEFTS[0] - 4, x1=LEFTS[-1] - 4):
    return Box(x0, y - 0.25, x1, y + 0.25)


def down(x, y0, y1):
    return Box(x - 0.25, y0, x + 0.25, y1)


def full_grid(rows, lefts=LEFTS):
    ys, xs = row_tops(rows), [left - 4 for left in lefts[: len(rows[0]) + 1]]
    return [across(y, xs[0], xs[-1]) for y in ys] + [down(x, ys[0], ys[-1]) for x in xs]


def laid_out(drawn, rules=(), number=1, likelihood=0.9):
    """The detector's stand-in sees a table everywhere, so that the geometry alone decides."""
    page = replace(glyphs.page(drawn, number), rules=tuple(rules))
    return lay_out(page, find_tables(page, lambda _: np.full((30, 30), likelihood, np.float32)))


def tables_in(*layouts):
    return [to_record(block) for block in flow([(each, None) for each in layouts]) if isinstance(block, TableBlock)]


def rows_in(drawn, rules=()):
    (table,) = tables_in(laid_out(drawn, rules))
    return table.rows


def copied(*parts):
    return to_passage(flow(parts))


def as_tsv(rows):
    return "\n".join("\t".join(row) for row in rows)


def pdf(*tables, ruled=True, prose=True, rotation=0):
    """A page for each table, between two paragraphs."""
    document = pymupdf.open()
    for rows in tables:
        page = document.new_page()
        ys = row_tops(rows)
        if prose:
            page.insert_textbox((72, 100, 520, 190), PARAGRAPHS[0], fontsize=11)
            page.insert_textbox((72, ys[-1] + 30, 520, ys[-1] + 130), PARAGRAPHS[1], fontsize=11)
        for number, (row, (top, _)) in enumerate(zip(rows, pairwise(ys), strict=True)):
            for text, x in zip(row, LEFTS, strict=False):
                page.insert_text((x, top + 12), text, fontsize=10, fontname="helv" if number else "hebo")
        for rule in full_grid(rows) if ruled else ():
            page.draw_rect(rule, color=None, fill=0)
        page.set_rotation(rotation)
    return document.tobytes()


def scanned(source):
    scan = pymupdf.open()
    for page in pymupdf.open(stream=source):
        sheet = scan.new_page(width=page.rect.width, height=page.rect.height)
        sheet.insert_image(sheet.rect, pixmap=page.get_pixmap(dpi=200, colorspace="gray"))
    return scan.tobytes(deflate=True)


def with_digits_swapped(source):
    """The text layer claims an 8 for each 3, and a 3 for each 8."""
    document = pymupdf.open(stream=source)
    for xref in {font[0] for page in document for font in page.get_fonts()}:
        cmap = document.get_new_xref()
        document.update_object(cmap, "<<>>")
        document.update_stream(
            cmap,
            b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <ff> "
            b"endcodespacerange 1 beginbfrange <20> <7e> <0020> endbfrange 2 beginbfchar <33> <0038> <38> <0033> "
            b"endbfchar endcmap CMapName currentdict /CMap defineresource pop end end",
        )
        document.xref_set_key(xref, "ToUnicode", f"{cmap} 0 R")
    return document.tobytes()
