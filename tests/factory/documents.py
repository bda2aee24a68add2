"""Small PDFs with known text, sound or damaged in one way. A paragraph is a string; PAGE_BREAK starts a new page."""

import random
import string

import pymupdf

from tests.factory import fonts

PAGE_BREAK = "\f"
PARAGRAPHS = (
    "The harbour office opens at 07:45 on weekdays, and closes when the last ferry has left. Invoice 2031-486 comes "
    "to 1,295.60 and must be paid within 30 days of the day on which the goods were weighed.",
    "Quite a few boxes of glazed jam jars were packed before the storm. Nobody expects the repairs to the northern "
    "quay to be finished before June, but the fishing fleet will keep its usual berths until then.",
)
WIDTH, HEIGHT, MARGIN, SIZE, LEADING = 595, 842, 72, 12, 17
FAULTS = ("no-tounicode", "stripped", "wrong-tounicode", "digits-swapped")


def healthy(paragraphs=PARAGRAPHS):
    return typeset(paragraphs, {})


def broken(paragraphs=PARAGRAPHS, fault="stripped"):
    """no-tounicode leaves the font its own cmap; stripped leaves nothing; wrong-tounicode shuffles the letters."""
    if fault in ("no-tounicode", "stripped"):
        return typeset(paragraphs, None, own_cmap=fault == "no-tounicode")
    if fault == "digits-swapped":
        return typeset(paragraphs, {"3": "8", "8": "3"})
    assert fault == "wrong-tounicode", fault
    letters = sorted({character for character in "".join(paragraphs) if character.isalnum()})
    pool = letters if len(letters) > 1 else list(string.ascii_letters)
    return typeset(paragraphs, dict(zip(letters, random.Random(1).sample(pool, len(letters)), strict=True)))


def scanned(paragraphs=PARAGRAPHS, dpi=200, layer=None):
    """`layer` is the paragraphs of an invisible OCR layer, if there is to be one."""
    scan = pymupdf.open(stream=typeset(layer, {}, render_mode=3)) if layer else pymupdf.open()
    for page in pymupdf.open(stream=healthy(paragraphs)):
        sheet = scan[page.number] if layer else scan.new_page(width=WIDTH, height=HEIGHT)
        sheet.insert_image(sheet.rect, pixmap=page.get_pixmap(dpi=dpi, colorspace="gray"), overlay=False)
    return scan.tobytes(deflate=True)


def locked(paragraphs=PARAGRAPHS, password="secret"):
    document = pymupdf.open(stream=healthy(paragraphs))
    return document.tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw=password, owner_pw=f"{password}-owner")


def typeset(paragraphs, lies, *, own_cmap=False, render_mode=0):
    """`lies` maps characters to what the ToUnicode map claims for them instead. None leaves that map out."""
    characters = list(dict.fromkeys(" " + "".join(paragraphs).replace(PAGE_BREAK, "")))
    font = fonts.subset(characters, own_cmap=own_cmap, first_glyph_id=3)
    document = pymupdf.open()
    font_xref = _embed(document, font, lies)
    for lines in _pages(paragraphs, font):
        content = [f"BT /F {SIZE} Tf {render_mode} Tr"]
        for y, line in lines:
            codes = "".join(f"{font.glyph_ids[character]:04x}" for character in line)
            content.append(f"1 0 0 1 {MARGIN} {HEIGHT - y} Tm <{codes}> Tj")
        page = document.new_page(width=WIDTH, height=HEIGHT)
        document.xref_set_key(page.xref, "Resources", f"<</Font<</F {font_xref} 0 R>>>>")
        page.set_contents(add_stream(document, "\n".join([*content, "ET"]).encode()))
    return document.tobytes(deflate=True)


def add_object(document, source):
    xref = document.get_new_xref()
    document.update_object(xref, source)
    return xref


def add_stream(document, data):
    xref = add_object(document, "<<>>")
    document.update_stream(xref, data)
    return xref


def _pages(paragraphs, font):
    pages, y = [[]], MARGIN
    for paragraph in paragraphs:
        for line in _wrapped(paragraph, font) if paragraph != PAGE_BREAK else [None]:
            if line is None or y > HEIGHT - MARGIN:
                pages.append([])
                y = MARGIN
            if line is not None:
                pages[-1].append((y, line))
                y += LEADING
        y += LEADING * (paragraph != PAGE_BREAK)
    return pages


def _wrapped(paragraph, font):
    lines = [""]
    for word in paragraph.split(" "):
        longer = f"{lines[-1]} {word}".lstrip()
        if sum(font.widths[character] for character in longer) * SIZE / fonts.EM > WIDTH - 2 * MARGIN and lines[-1]:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def _embed(document, font, lies):
    widths = " ".join(f"{number}[{font.widths[character]}]" for character, number in font.glyph_ids.items())
    descriptor = (
        "<</Type/FontDescriptor/FontName/Sample/Flags 4/FontBBox[-200 -250 1200 900]/ItalicAngle 0/Ascent 900"
        f"/Descent -250/CapHeight 700/StemV 80/FontFile2 {add_stream(document, font.program)} 0 R>>"
    )
    descendant = (
        "<</Type/Font/Subtype/CIDFontType2/BaseFont/Sample/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)"
        f"/Supplement 0>>/CIDToGIDMap/Identity/W[{widths}]/FontDescriptor {add_object(document, descriptor)} 0 R>>"
    )
    to_unicode = "" if lies is None else f"/ToUnicode {add_stream(document, _to_unicode(font, lies))} 0 R"
    return add_object(
        document,
        "<</Type/Font/Subtype/Type0/BaseFont/Sample/Encoding/Identity-H"
        f"/DescendantFonts[{add_object(document, descendant)} 0 R]{to_unicode}>>",
    )


def _to_unicode(font, lies):
    entries = "".join(
        f"1 beginbfchar <{number:04x}> <{lies.get(character, character).encode('utf-16-be').hex()}> endbfchar\n"
        for character, number in font.glyph_ids.items()
        if lies.get(character, character)
    )
    return (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Sample def /CMapType 2 def\n"
        f"1 begincodespacerange <0000> <ffff> endcodespacerange\n{entries}"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    ).encode()
