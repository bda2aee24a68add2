"""Sets formulas by TeX's main rules in the fonts that come with MuPDF, and puts them among prose in a PDF.

A formula is a function from a size to a `Set`. A string is a row of symbols, whose letters are italic variables.
"""

from dataclasses import dataclass
from functools import cache

import pymupdf
from clearcopy.language.maths_signs import OPERATORS, RELATIONS, styled
from clearcopy.model.maths import Variant
from clearcopy.pdf.drawing import EM_PIXELS
from clearcopy.pdf.typeface import Typeface

SIZE, LEADING, LEFT, RIGHT, SCRIPT, AXIS = 11, 15, 72, 500, 0.7, 0.27
BEFORE = "The keeper of the northern light found, after watching the sound for thirty years, that the tide obeys"
AFTER = "where the letters are those which he used in the green book that is still kept in the harbour office."


@cache
def font(name):
    if name != "maths":
        return pymupdf.Font(name)
    _, found = pymupdf.mupdf.fz_encode_character_with_fallback(pymupdf.Font("tiro").this, ord("𝑥"), 0, 0)
    return pymupdf.Font(fontbuffer=pymupdf.mupdf.ll_fz_buffer_extract_copy(found.m_internal.buffer))


@dataclass(frozen=True)
class Set:
    """Glyphs are (x, rise, text, font, size, stretch), and rules (x, rise, length)."""

    width: float = 0
    height: float = 0
    depth: float = 0
    glyphs: tuple = ()
    rules: tuple = ()

    def with_(self, other, x, rise=0):
        return Set(
            max(self.width, x + other.width),
            max(self.height, other.height + rise),
            max(self.depth, other.depth - rise),
            self.glyphs + tuple((x + g[0], rise + g[1], *g[2:]) for g in other.glyphs),
            self.rules + tuple((x + r[0], rise + r[1], r[2]) for r in other.rules),
        )


def sign(text, size, name="maths", stretch=1):
    return Set(font(name).text_length(text, size), 0.72 * size, 0.2 * size, ((0, 0, text, name, size, stretch),))


def at_size(part, size):
    if not isinstance(part, str):
        return part(size)
    line = Set()
    for character in part:
        room = (0.28 * (character in RELATIONS) + 0.22 * (character in OPERATORS)) * size * (size == SIZE)
        shown = "ℎ" if character == "h" else styled(character, Variant.ITALIC) if character.isascii() else character
        line = line.with_(Set(0.25 * size) if character == " " else sign(shown, size), line.width + room)
        line = line.with_(Set(room), line.width)
    return line


def row(*parts):
    def set_(size):
        line = Set()
        for part in parts:
            line = line.with_(at_size(part, size), line.width)
        return line

    return set_


def words(text, name="tiro"):
    return lambda size: sign(text, size, name)


def space(ems):
    return lambda size: Set(ems * size)


def scripts(base, below="", above=""):
    def set_(size):
        whole = at_size(base, size)
        x, rise = whole.width, max(0.42 * size, whole.height - 0.35 * size)
        whole = whole.with_(at_size(below, SCRIPT * size), x, -(0.28 if above else 0.17) * size) if below else whole
        return whole.with_(at_size(above, SCRIPT * size), x, rise) if above else whole

    return set_


def stacked(parts, width=0):
    """Each part with its rise, centred."""
    width = max(width, *(part.width for part, _ in parts))
    whole = Set(width)
    for part, rise in parts:
        whole = whole.with_(part, (width - part.width) / 2, rise)
    return whole


def fraction(above, below, scale=1):
    def set_(size):
        upper, lower = at_size(above, scale * size), at_size(below, scale * size)
        gap = 0.15 * scale * size
        body = stacked([(upper, AXIS * size + gap + upper.depth), (lower, AXIS * size - gap - lower.height)])
        body = body.with_(Set(rules=((0, 0, body.width),)), 0, AXIS * size)
        return Set(body.width + 0.24 * size).with_(body, 0.12 * size)

    return set_


def limits(base, below, above=""):
    def set_(size):
        main, lower, upper = at_size(base, size), at_size(below, SCRIPT * size), at_size(above, SCRIPT * size)
        body = stacked([(main, 0), (lower, -0.35 * size - lower.height), (upper, 1.05 * size)])
        return Set(body.width + 0.2 * size).with_(body, 0)

    return set_


def tall(text, height, depth, size):
    """A sign that is stretched to reach so far, as LibreOffice does."""
    box = ink_of(text)
    stretch = (height + depth) / (box.height * size)
    return Set(
        sign(text, size).width, height, depth, ((0, height + box.y0 * size * stretch, text, "maths", size, stretch),)
    )


@cache
def ink_of(text):
    ink = Typeface(font("maths").buffer).draw(font("maths").has_glyph(ord(text)))
    return pymupdf.Rect(0, -ink.top, 1, len(ink.pixels) - ink.top) / EM_PIXELS


def root(body, index=""):
    def set_(size):
        inner = at_size(body, size)
        top = inner.height + 0.15 * size
        whole = tall("√", top, inner.depth, size)
        x = whole.width
        whole = whole.with_(inner, x).with_(Set(rules=((0, 0, inner.width),)), x, top)
        return whole.with_(at_size(index, size / 2), 0, 0.5 * size) if index else whole

    return set_


def accent(letter, mark):
    return lambda size: stacked([(at_size(letter, size), 0), (sign(mark, size, "tiro"), 0.05 * size)])


def overline(body):
    return lambda size: (inner := at_size(body, size)).with_(Set(rules=((0, 0, inner.width),)), 0, 0.85 * size)


def fenced(left, body, right):
    def set_(size):
        inner = at_size(body, size)
        reach = max(inner.height - AXIS * size, inner.depth + AXIS * size)
        sides = [
            tall(each, reach + AXIS * size, reach - AXIS * size, size) if each else Set() for each in (left, right)
        ]
        return row(*(lambda _, part=part: part for part in (sides[0], inner, sides[1])))(size)

    return set_


def array(*rows):
    def set_(size):
        cells = [[at_size(cell, size) for cell in each] for each in rows]
        whole, x = Set(), 0
        for column in zip(*cells, strict=True):
            for number, cell in enumerate(column):
                whole = whole.with_(cell, x, ((len(rows) - 1) / 2 - number) * 1.2 * size)
            x = whole.width + size
        return whole

    return set_


class Sheet:
    def __init__(self):
        self._document = pymupdf.open()
        self.page = self._document.new_page()
        self._writer = pymupdf.TextWriter(self.page.rect)
        self.y = 100

    def put(self, part, x, y):
        part = at_size(part, SIZE)
        for dx, rise, text, name, size, stretch in part.glyphs:
            place = pymupdf.Point(x + dx, y - rise)
            writer = self._writer if stretch == 1 else pymupdf.TextWriter(self.page.rect)
            writer.append(place, text, font(name), size)
            if stretch != 1:
                writer.write_text(self.page, morph=(place, pymupdf.Matrix(1, stretch)))
        for dx, rise, length in part.rules:
            self.page.draw_rect((x + dx, y - rise - 0.2, x + dx + length, y - rise + 0.2), color=None, fill=0)
        return self

    def line(self, *parts, x=LEFT):
        """Strings are prose here."""
        self.put(row(*(words(part) if isinstance(part, str) else part for part in parts)), x, self.y)
        self.y += LEADING
        return self

    def display(self, formula, number="", x=None, white=8):
        box = at_size(formula, SIZE)
        self.y += white + box.height - SIZE
        self.put(formula, (LEFT + RIGHT - box.width) / 2 if x is None else x, self.y)
        if number:
            self.put(words(number), RIGHT - 15, self.y)
        self.y += box.depth + white + SIZE
        return self

    @property
    def pdf(self):
        self._writer.write_text(self.page)
        return self._document.tobytes()


def displayed(formula, number=""):
    return Sheet().line(BEFORE).display(formula, number).line(AFTER).pdf


def in_prose(*parts):
    return Sheet().line(BEFORE).line(*parts).line(AFTER).pdf
