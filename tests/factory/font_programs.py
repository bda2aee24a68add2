"""The same letters in each kind of font program that a PDF can embed."""

import io

import pymupdf
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.eexec import encrypt
from fontTools.misc.psCharStrings import T1CharString
from fontTools.pens.basePen import BasePen
from fontTools.pens.t2CharStringPen import T2CharStringPen

from tests.factory import fonts
from tests.factory.damage import one_page
from tests.factory.documents import add_object, add_stream

WIDTH = 700
FIRST_CID = 500


def in_cff(characters):
    return _simple_font(characters, "FontFile3", "/Type1C", _cff(characters)["CFF "].compile(_Options))


def in_opentype(characters):
    _cff(characters).save(program := io.BytesIO())
    return _simple_font(characters, "FontFile3", "/OpenType", program.getvalue())


def in_type1(characters):
    """Its PostScript breaks off after the last glyph, and each glyph's path is in a subroutine."""
    subroutines = [_entry(f"dup {n}", [*_type1_path(c), "return"], "NP") for n, c in enumerate(characters)]
    glyphs = [_entry(f"/{c}", [0, WIDTH, "hsbw", n, "callsubr", "endchar"], "ND") for n, c in enumerate(characters)]
    private = b"".join(
        [
            b"seed dup /Private 8 dict dup begin /lenIV 4 def /Subrs %d array\n" % len(characters),
            *subroutines,
            b"ND 2 index /CharStrings %d dict dup begin\n" % (len(characters) + 1),
            _entry("/.notdef", [0, WIDTH, "hsbw", "endchar"], "ND"),
            *glyphs,
            b"end\n",
        ]
    )
    public = (
        b"%!PS-AdobeFont-1.0: Sample\n/FontName /Sample def /FontType 1 def /FontMatrix [0.001 0 0 0.001 0 0] def\n"
        b"/FontBBox {0 -300 1000 1000} def /Encoding StandardEncoding def currentfile eexec\n"
    )
    return _simple_font(characters, "FontFile", None, public + encrypt(private, 55665)[0])


def in_cid_keyed_cff(characters):
    """Its CIDs are not its glyphs' places in the program."""
    cids = range(FIRST_CID, FIRST_CID + len(characters))
    table = _cff(characters, [f"cid{cid:05d}" for cid in cids])["CFF "]
    top, part = table.cff.topDictIndex[0], FontDict()
    part.Private = top.Private
    del top.Private
    top.ROS, top.FDArray, top.FDSelect = ("Adobe", "Identity", 0), FDArrayIndex(), FDSelect(format=3)
    top.FDArray.append(part)
    top.FDSelect.gidArray = [0] * (len(characters) + 1)

    def resources(document):
        descriptor = _descriptor(document, "FontFile3", "/CIDFontType0C", table.compile(_Options))
        return (
            "<</Font<</F<</Type/Font/Subtype/Type0/BaseFont/Sample/Encoding/Identity-H/DescendantFonts[<</Type/Font"
            "/Subtype/CIDFontType0/BaseFont/Sample/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"
            f"/FontDescriptor {descriptor} 0 R>>]>>>>>>"
        )

    return one_page(f"BT /F 12 Tf 72 700 Td <{''.join(f'{cid:04x}' for cid in cids)}> Tj ET", resources)


def with_program_changed(pdf, change):
    """`change` takes the bytes of the PDF's one TrueType program, and returns others."""
    document = pymupdf.open(stream=pdf)
    references = (document.xref_get_key(xref, "FontFile2") for xref in range(1, document.xref_length()))
    (xref,) = (int(value.split()[0]) for kind, value in references if kind == "xref")
    document.update_stream(xref, change(document.xref_stream(xref)))
    return document.tobytes()


class _Options:
    recalcBBoxes = False


def _draw(character, pen):
    glyphs, name, _ = fonts.outline_of(character)
    fonts.draw(glyphs, name, pen)


def _cff(characters, names=None):
    names = [".notdef", *(names or characters)]
    pens = [T2CharStringPen(WIDTH, None) for _ in names]
    for character, pen in zip(characters, pens[1:], strict=True):
        _draw(character, pen)
    builder = FontBuilder(fonts.EM, isTTF=False)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    builder.setupCFF("Sample", {}, {name: pen.getCharString() for name, pen in zip(names, pens, strict=True)}, {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (WIDTH, 0)))
    builder.setupHorizontalHeader(ascent=900, descent=-250)
    return builder.font


class _Type1Pen(BasePen):
    def __init__(self):
        super().__init__()
        self.program, self._at = [], (0, 0)

    def _moveTo(self, point):
        self._step("rmoveto", point)

    def _lineTo(self, point):
        self._step("rlineto", point)

    def _curveToOne(self, *points):
        self._step("rrcurveto", *points)

    def _closePath(self):
        self.program.append("closepath")

    def _step(self, operator, *points):
        for x, y in points:
            self.program += [round(x) - self._at[0], round(y) - self._at[1]]
            self._at = round(x), round(y)
        self.program.append(operator)


def _type1_path(character):
    _draw(character, pen := _Type1Pen())
    return pen.program


def _entry(head, program, end):
    charstring = T1CharString(program=program)
    charstring.compile()
    code = encrypt(b"seed" + charstring.bytecode, 4330)[0]
    return f"{head} {len(code)} RD ".encode() + code + f" {end}\n".encode()


def _descriptor(document, key, subtype, program):
    stream = add_stream(document, program)
    if subtype:
        document.xref_set_key(stream, "Subtype", subtype)
    return add_object(document, f"<</Type/FontDescriptor/FontName/Sample/Flags 32/{key} {stream} 0 R>>")


def _simple_font(characters, key, subtype, program):
    def resources(document):
        descriptor = _descriptor(document, key, subtype, program)
        return (
            "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Sample/Encoding/WinAnsiEncoding"
            f"/FontDescriptor {descriptor} 0 R>>>>>>"
        )

    return one_page(f"BT /F 12 Tf 72 700 Td ({characters}) Tj ET", resources)
