"""Draws a sound PDF's text again in Type 3 bitmap fonts, in the ways of old dvips, Ghostscript and Distiller."""

import numpy as np
import pymupdf
from clearcopy.pdf.file import PdfFile

from tests.factory.documents import add_object, add_stream

# "loose" is Ghostscript up to version 7: bitmaps of all faces share a font, and have neither width nor baseline.
# "shared" keeps widths and baselines, and "apart" has a font for each face too.
WAYS = ("loose", "shared", "apart")


def in_bitmaps(pdf, way="loose", dpi=600):
    """Each page numbers its glyphs afresh, so that one code means several things in the file."""
    file, document = PdfFile(pdf), pymupdf.open()
    drops = {}
    for number in range(1, file.page_count + 1):
        drawing, dot = file.drawing(number), 72 / dpi
        fonts, places, content = {}, {}, []
        for sign, glyph, *_ in drawing.marks:
            key = sign, glyph.style.size
            if key not in places:
                if not (ink := file.zoomed_ink(sign, glyph.style.size / dot / 64)):
                    continue
                # Ghostscript measures from the top of the line on which it first met the glyph.
                drop = drops.setdefault(key, 70 + 7 * (len(drops) // 25)) if way == "loose" else 0
                name = f"F{sign.font}x{round(glyph.style.size)}" if way == "apart" else f"F{len(places) // 200}"
                fonts.setdefault(name, []).append(_procedure(ink, drop, way != "loose" and round(glyph.advance / dot)))
                places[key] = name, len(fonts[name]), ink.left * (way == "loose"), drop
            name, code, left, drop = places[key]
            x, y = (
                (round(glyph.origin.x / dot) + left) * dot,
                drawing.height - (round(glyph.origin.y / dot) - drop) * dot,
            )
            content.append(f"/{name} 1 Tf {dot} 0 0 {-dot} {x:.2f} {y:.2f} Tm <{code:02x}> Tj")
        rules = [f"{r.x0} {drawing.height - r.y1} {r.width} {r.height} re f" for r in drawing.rules]
        page = document.new_page(width=drawing.width, height=drawing.height)
        listed = "".join(f"/{name} {_font(document, glyphs)} 0 R" for name, glyphs in fonts.items())
        document.xref_set_key(page.xref, "Resources", f"<</Font<<{listed}>>>>")
        page.set_contents(add_stream(document, "\n".join(["BT", *content, "ET", *rules]).encode()))
    return document.tobytes(deflate=True)


def _procedure(ink, drop, advance):
    """Its width, and its program. The font's y axis points down."""
    height, width = ink.pixels.shape
    left, top = ink.left if advance else 0, drop - ink.top
    bits = np.packbits(ink.pixels < 90, axis=1).tobytes().hex()
    return int(advance), (
        f"{int(advance)} 0 {left} {top} {left + width} {top + height} d1 "
        f"{width} 0 0 {-height} {left} {top + height} cm\n"
        f"BI /IM true /W {width} /H {height} /BPC 1 /F /AHx ID {bits}> EI"
    )


def _font(document, glyphs):
    names = [f"/c{code}" for code in range(1, len(glyphs) + 1)]
    streams = [add_stream(document, program.encode()) for _, program in glyphs]
    return add_object(
        document,
        f"<</Type/Font/Subtype/Type3/FontBBox[-50 -250 250 350]/FontMatrix[1 0 0 1 0 0]"
        f"/FirstChar 1/LastChar {len(glyphs)}"
        f"/Widths[{' '.join(str(width) for width, _ in glyphs)}]/Encoding<</Differences[1{''.join(names)}]>>"
        f"/CharProcs<<{''.join(f'{name} {stream} 0 R' for name, stream in zip(names, streams, strict=True))}>>>>",
    )
