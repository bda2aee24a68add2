"""Accounts whose grids need mending, or whose sums are known."""

import random

import pymupdf
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid, GridCell
from clearcopy.model.hints import Hints
from clearcopy.pipeline.tables.audit import TableAudit

from tests.factory import glyphs
from tests.factory.tables import LEFTS, ROW, TOP, full_grid, row_tops

# Its middle column has two whole amounts, which could be one code, and no straight line follows the space.
CROWDED = [
    ["Account", "Opening Movement", "Closing"],
    ["Harbour dues", "948050 120625", "1068675"],
    ["Ferry tickets", "4821500 934010", "5755510"],
    ["Berth rents", "760400 211800", "972200"],
    ["Fuel sales", "11503285 467130", "11970415"],
]
PARTED = [[label, *both.split(), last] for label, both, last in CROWDED]
CROWDED_LEFTS = (72, 200, 308, 380)
# Points from the page's left edge, between the two amounts.
MISSING_LINE = 241


def crowded_pdf():
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 170), "Income of the harbour", fontsize=14, fontname="hebo")
    for number, (row, top) in enumerate(zip(CROWDED, row_tops(CROWDED), strict=False)):
        for text, x in zip(row, CROWDED_LEFTS, strict=False):
            page.insert_text((x, top + 12), text, fontsize=10, fontname="helv" if number else "hebo")
    for rule in full_grid(CROWDED, CROWDED_LEFTS):
        page.draw_rect(rule, color=None, fill=0)
    return document.tobytes()


def invoice(seed, items=6):
    chance = random.Random(seed)
    amounts = [chance.randrange(500, 400_000) for _ in range(items)]
    net = sum(amounts)
    rows = [*((f"Item {chr(65 + at)}", cents) for at, cents in enumerate(amounts)), ("Subtotal", net)]
    rows += [("Tax", net // 5), ("Total", net + net // 5)]
    return [["Description", "Amount"], *([label, f"{cents / 100:,.2f}"] for label, cents in rows)]


def known_grid(rows, confidence=0.9, header_rows=1, lefts=LEFTS, number=1, others=()):
    """A page, and its grid as a finder would give it.

    In a cell, ? makes the next character doubtful, each space in front is half an em, and < spans from the left.
    """
    drawn, cells = list(others), []
    for row, texts in enumerate(rows):
        top = TOP + row * ROW
        for col, text in enumerate(texts):
            if text == "<":
                box = cells[-1].box._replace(x1=lefts[col + 1] - 4)
                cells[-1] = cells[-1]._replace(colspan=cells[-1].colspan + 1, box=box)
                continue
            signs = text.replace(" ", "")
            doubtful = {at - signs[:at].count("?") for at, sign in enumerate(signs) if sign == "?"}
            left = lefts[col] + 5 * (len(text) - len(text.lstrip()))
            line = glyphs.line(text.strip().replace("?", ""), left, top + 12)
            own = tuple(range(len(drawn), len(drawn) + len(line)))
            drawn += [glyph._replace(confidence=0.3) if at in doubtful else glyph for at, glyph in enumerate(line)]
            cells.append(GridCell(row, col, 1, 1, own, Box(lefts[col] - 4, top, lefts[col + 1] - 4, top + ROW)))
    headings = tuple(map("".join, rows[:header_rows]))
    box = Box.around(cell.box for cell in cells)
    return glyphs.page(drawn, number), Grid(box, tuple(cells), header_rows, confidence, headings=headings)


def audited(*pages, chosen=None, mends=()):
    """The blocks and the warnings of pages with their grids."""
    audit = TableAudit(mends)
    blocks = audit.checked(flow(audit.noting((lay_out(page, Hints((grid,))), chosen) for page, grid in pages)))
    return blocks, audit.warnings


def doubted(blocks):
    passage = to_passage(blocks)
    return [passage.text[doubt.start : doubt.end] for doubt in passage.doubts]
