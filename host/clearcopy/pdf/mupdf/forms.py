"""Counts how often a page would draw forms, without drawing them. Nested ones multiply."""

import re
from collections import Counter
from typing import Any

from pymupdf import mupdf

from clearcopy.pdf.mupdf.objects import data_of, get, name_at, number_of, resources_of

DRAWS = re.compile(rb"/([\w.+-]+)\s+Do\b")
# Ten draws on each of this many levels are far past any limit.
DEEPEST = 32


def forms_drawn(page: Any) -> int:
    known: dict[int, int] = {}

    def draws_in(content: bytes, resources: Any, depth: int) -> int:
        total = 0
        for name, times in Counter(DRAWS.findall(content)).items():
            form = get(resources, "XObject", name.decode())
            if depth == DEEPEST or name_at(form, "Subtype") != "Form":
                continue
            number = number_of(form)
            if number not in known:
                known[number] = 0  # a form that draws itself is not drawn again
                known[number] = 1 + draws_in(data_of(form), get(form, "Resources"), depth + 1)
            total += times * known[number]
        return total

    return draws_in(page.read_contents(), resources_of(mupdf.pdf_page_from_fz_page(page.this).obj()), 0)
