"""Counts how often a page would draw forms, without drawing them. Nested ones multiply."""

import re
from collections import Counter
from typing import Any

from pymupdf import mupdf

DRAWS = re.compile(rb"/([\w.+-]+)\s+Do\b")
# Ten draws on each of this many levels are far past any limit.
DEEPEST = 32


def forms_drawn(page: Any) -> int:
    """0 if the page is too damaged to tell."""
    known: dict[int, int] = {}

    def draws_in(content: bytes, resources: Any, depth: int) -> int:
        total = 0
        for name, times in Counter(DRAWS.findall(content)).items():
            form = mupdf.pdf_dict_getp(resources, f"XObject/{name.decode()}")
            if depth == DEEPEST or mupdf.pdf_to_name(mupdf.pdf_dict_gets(form, "Subtype")) != "Form":
                continue
            number = mupdf.pdf_to_num(form)
            if number not in known:
                known[number] = 0  # a form that draws itself is not drawn again
                own = mupdf.pdf_dict_gets(form, "Resources")
                known[number] = 1 + draws_in(page.parent.xref_stream(number) or b"", own, depth + 1)
            total += times * known[number]
        return total

    try:
        return draws_in(page.read_contents(), mupdf.pdf_page_resources(mupdf.pdf_page_from_fz_page(page.this)), 0)
    except (RuntimeError, ValueError, mupdf.FzErrorBase):
        return 0
