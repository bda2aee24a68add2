"""Faults that are not in a font's text map: Type 3 glyphs, outlines, pictures of text and hidden text."""

import pymupdf
from fontTools.pens.basePen import BasePen

from tests.factory import fonts
from tests.factory.documents import HEIGHT, LEADING, MARGIN, SIZE, WIDTH, add_object, add_stream, healthy


class _PdfPen(BasePen):
    def __init__(self, glyphs):
        super().__init__(glyphs)
        self.steps = []

    def _moveTo(self, point):
        self._step("m", point)

    def _lineTo(self, point):
        self._step("l", point)

    def _curveToOne(self, *points):
        self._step("c", *points)

    def _step(self, operator, *points):
        self.steps.append(" ".join(f"{number:.1f}" for point in points for number in point) + f" {operator}")


def _outline(character):
    """Its path, in thousandths of an em, and its width."""
    glyphs, name, _ = fonts.outline_of(character)
    pen = _PdfPen(glyphs)
    glyphs[name].draw(pen)
    return " ".join([*pen.steps, "f"]) if pen.steps else "", glyphs[name].width


def one_page(content, resources=lambda document: "<<>>"):
    document = pymupdf.open()
    page = document.new_page(width=WIDTH, height=HEIGHT)
    document.xref_set_key(page.xref, "Resources", resources(document))
    page.set_contents(add_stream(document, content.encode()))
    return document.tobytes()


def type3(lines, *, units=1000, one_width=False):
    """Glyphs numbered as they come. `units` to the em; with `one_width` the font states the same width for all."""
    characters = list(dict.fromkeys("".join(lines)))
    stated = {character: 1000 if one_width else _outline(character)[1] for character in characters}

    def resources(document):
        procedures = "".join(
            f"/g{code} {add_stream(document, f'{stated[c]} 0 -200 -300 1200 1000 d1 {_outline(c)[0]}'.encode())} 0 R"
            for code, c in enumerate(characters, 1)
        )
        font = (
            f"<</Type/Font/Subtype/Type3/FontBBox[-200 -300 1200 1000]/FontMatrix[{1 / units} 0 0 {1 / units} 0 0]"
            f"/FirstChar 1/LastChar {len(characters)}/Widths[{' '.join(map(str, stated.values()))}]"
            f"/CharProcs<<{procedures}>>"
            f"/Encoding<</Differences[1{''.join(f'/g{code}' for code in range(1, len(characters) + 1))}]>>>>"
        )
        return f"<</Font<</F {add_object(document, font)} 0 R>>>>"

    shown = "".join(f"1 0 0 1 {x} {y} Tm <{characters.index(c) + 1:02x}> Tj\n" for c, x, y in _placed(lines))
    return one_page(f"BT /F {SIZE * units / 1000} Tf\n{shown}ET", resources)


def outlined(lines):
    scale = SIZE / 1000
    return one_page("\n".join(f"q {scale} 0 0 {scale} {x} {y} cm {_outline(c)[0]} Q" for c, x, y in _placed(lines)))


def _placed(lines):
    for row, line in enumerate(lines):
        x = MARGIN
        for character in line:
            yield character, round(x, 2), HEIGHT - MARGIN - row * LEADING
            x += _outline(character)[1] * SIZE / 1000


def with_picture_of(paragraph, between):
    """A sound page with a picture of one paragraph between two others."""
    document = pymupdf.open(stream=healthy([between[0], " ", " ", between[1]]))
    area = pymupdf.Rect(0, MARGIN - LEADING, WIDTH, MARGIN + 2 * LEADING)
    picture = pymupdf.open(stream=healthy([paragraph]))[0].get_pixmap(dpi=200, clip=area)
    document[0].insert_image(area + (0, 2.5 * LEADING, 0, 2.5 * LEADING), pixmap=picture)  # noqa: RUF005
    return document.tobytes()


def in_helvetica(content):
    """A page of this content stream, in which /F is Helvetica."""
    return one_page(content, lambda _: "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>")
