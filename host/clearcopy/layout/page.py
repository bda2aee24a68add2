"""Lays out one page."""

from dataclasses import dataclass

from clearcopy.model import Page


@dataclass(frozen=True, slots=True)
class Layout:
    page: Page
    lines: tuple[tuple[int, ...], ...]


def lay_out(page: Page) -> Layout:
    rows: list[list[int]] = []
    for index, glyph in sorted(enumerate(page.glyphs), key=lambda item: item[1].origin.y):
        if not rows or glyph.origin.y - page.glyphs[rows[-1][0]].origin.y > glyph.style.size / 2:
            rows.append([])
        rows[-1].append(index)
    return Layout(page, tuple(tuple(sorted(row, key=lambda i: page.glyphs[i].origin.x)) for row in rows))
