"""What a correction is stored under must be the same wherever its glyph is drawn, and differ for any other."""

import io

import pymupdf
import pytest
from clearcopy.pdf import font_programs
from clearcopy.pdf.file import PdfFile
from clearcopy.recover.shapes.features import shape_of
from clearcopy.recover.shapes.heights import key_at_height
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.ttProgram import Program
from pymupdf import mupdf

from tests.factory import damage
from tests.factory.bitmaps import in_bitmaps
from tests.factory.documents import add_object, add_stream, broken, healthy
from tests.factory.font_programs import in_cff, in_cid_keyed_cff, in_opentype, in_type1, with_program_changed

LETTERS, OTHER_SUBSET = "bdpqlIOocC", "xCcoOIlqpdbz"
PROGRAMS = {
    "TrueType": lambda text: broken([text]),
    "CFF": in_cff,
    "OpenType": in_opentype,
    "CID-keyed CFF": in_cid_keyed_cff,
    "Type 1": in_type1,
}
FONTS = PROGRAMS | {
    "Type 3": lambda text: damage.type3([text]),
    "bitmaps": lambda text: in_bitmaps(healthy([text]), "shared"),
    "loose bitmaps": lambda text: in_bitmaps(healthy([text]), "loose"),
}


def keys_in(pdf):
    file = PdfFile(pdf)
    return [file.glyph_key(mark.font_glyph) for mark in file.drawing(1).marks]


def keys_of(make, text):
    return dict(zip(text, keys_in(make(text)), strict=True))


def edited(pdf, edit):
    def change(program):
        edit(font := TTFont(io.BytesIO(program)))
        font.save(saved := io.BytesIO())
        return saved.getvalue()

    return with_program_changed(pdf, change)


def enlarged(pdf):
    document = pymupdf.open(stream=pdf)
    (content,) = document[0].get_contents()
    document.update_stream(content, b"1.37 0 0 1.37 -20.3 -300.7 cm " + document.xref_stream(content))
    return document.tobytes()


def type3_of(*procedures, unit=0.001):
    names = [f"/g{code}" for code in range(len(procedures))]

    def resources(document):
        streams = (add_stream(document, procedure.encode()) for procedure in procedures)
        font = (
            f"<</Type/Font/Subtype/Type3/FontBBox[0 0 900 900]/FontMatrix[{unit:f} 0 0 {unit:f} 0 0]/FirstChar 0"
            f"/LastChar {len(names) - 1}/Widths[{'900 ' * len(names)}]/Encoding<</Differences[0{''.join(names)}]>>"
            "/Resources<</Font<</H<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
            f"/CharProcs<<{''.join(f'{name} {stream} 0 R' for name, stream in zip(names, streams, strict=True))}>>>>"
        )
        return f"<</Font<</F {add_object(document, font)} 0 R>>>>"

    return damage.one_page(f"BT /F {0.012 / unit} Tf 72 700 Td <{bytes(range(len(names))).hex()}> Tj ET", resources)


@pytest.mark.parametrize("kind", FONTS)
def test_two_subsets_agree_on_each_glyph_and_no_two_glyphs_share_a_key(kind):
    one, other = keys_of(FONTS[kind], LETTERS), keys_of(FONTS[kind], OTHER_SUBSET)
    assert one.items() <= other.items()
    assert len(set(other.values()) - {""}) == len(OTHER_SUBSET)


@pytest.mark.parametrize("kind", FONTS)
def test_the_size_that_a_glyph_is_drawn_at_changes_nothing(kind):
    assert keys_in(enlarged(FONTS[kind](LETTERS))) == keys_in(FONTS[kind](LETTERS))


@pytest.mark.parametrize("kind", PROGRAMS)
def test_a_font_program_is_read_without_the_renderer(kind, monkeypatch):
    keys = keys_in(PROGRAMS[kind](LETTERS))
    monkeypatch.delattr(mupdf, "fz_outline_glyph")
    assert keys_in(PROGRAMS[kind](LETTERS)) == keys


@pytest.mark.parametrize("make", [in_opentype, in_cid_keyed_cff, in_type1])
def test_a_producer_may_store_the_same_curves_in_another_kind_of_program(make):
    assert keys_in(make(LETTERS)) == keys_in(in_cff(LETTERS))


def test_a_program_that_only_the_renderer_can_read_still_has_keys(monkeypatch):
    keys = keys_in(in_cff(LETTERS))
    monkeypatch.delattr(font_programs, "CFFFontSet")
    assert keys_in(in_cff(LETTERS)) == keys


def test_hints_and_side_bearings_change_nothing():
    def hint(font):
        name = font.getGlyphOrder()[-1]
        font["glyf"][name].program = Program()
        font["glyf"][name].program.fromAssembly("SVTCA[0] PUSHW[] 0 6400 SHPIX[]")
        font["maxp"].maxStackElements = 8
        font["hmtx"][name] = 600, 200

    def raster(pdf):
        file = PdfFile(pdf)
        return shape_of(file.ink(file.drawing(1).marks[0].font_glyph))

    plain, hinted = broken(["b"]), edited(broken(["b"]), hint)
    assert raster(hinted) != raster(plain)
    assert keys_in(hinted) == keys_in(plain)


def test_a_composite_glyph_has_the_key_of_its_flattened_form():
    def keys_with_accented_letter(flatten):
        def compose(font):
            *_, whole, base, accent = font.getGlyphOrder()
            glyphs = font.getGlyphSet()
            pen, parts = TTGlyphPen(glyphs), [(accent, (1, 0, 0, 1, 40, 10)), (base, (1, 0, 0, 1, 0, 0))]
            for name, matrix in reversed(parts) if flatten else parts:
                if flatten:
                    glyphs[name].draw(TransformPen(pen, matrix))
                else:
                    pen.addComponent(name, matrix)
            font["glyf"][whole] = pen.glyph()

        return keys_in(edited(broken(["xe´"]), compose))

    composite = keys_with_accented_letter(flatten=False)
    assert composite == keys_with_accented_letter(flatten=True)
    assert len({*composite, *keys_in(broken(["x"]))}) == 4


def test_type_3_glyphs_that_differ_only_in_how_they_are_painted_differ():
    square, corner = "100 100 500 500 re", "100 100 m 600 100 l 600 600 l"
    paintings = [
        f"{square} f",
        "100 300 500 500 re f",
        f"20 w {square} S",
        f"90 w {square} S",
        f"20 w {corner} S",
        f"20 w {corner} s",
        f"{corner} W n {square} f",
    ]
    assert len(set(keys_in(type3_of(*(f"900 0 0 0 900 900 d1 {each}" for each in paintings)))) - {""}) == len(paintings)


def test_a_type_3_glyph_that_shows_another_font_s_text_has_no_key():
    assert keys_in(type3_of("900 0 0 0 900 900 d1 0 0 500 50 re f BT /H 900 Tf (a) Tj ET")) == [""]


def test_a_type_3_glyph_in_units_too_small_to_tell_shapes_apart_has_no_key():
    assert keys_in(type3_of("900 0 0 0 900 900 d1 100 100 500 500 re f", unit=0.000001)) == [""]


def test_letters_drawn_as_outlines_keep_their_keys_at_any_place_and_size():
    def keys(pdf):
        file = PdfFile(pdf)
        return [file.outline_key(outline.number) for outline in file.drawing(1).outlines]

    one, other = keys(damage.outlined([LETTERS])), keys(enlarged(damage.outlined([OTHER_SUBSET])))
    assert one == other[-2:0:-1]
    assert len(set(other)) == len(OTHER_SUBSET)


def test_coloured_type_3_glyphs_differ_by_their_colours():
    red, blue = keys_in(type3_of(*(f"900 0 d0 {colour} rg 100 100 500 500 re f" for colour in ("1 0 0", "0 0 1"))))
    assert red != blue


def test_glyphs_keep_the_keys_that_stored_corrections_know_them_by():
    bitmap = "900 0 0 0 900 900 d1 800 0 0 300 100 200 cm BI /IM true /W 8 /H 3 /BPC 1 /F /AHx ID 0f3c81> EI"
    drawn = PdfFile(damage.outlined(["a"]))
    assert keys_in(broken(["a"])) == ["a81b9f61447bea24"]
    assert keys_in(in_cff("a")) == ["b50093c441d3507a"]
    assert keys_in(damage.type3(["a"])) == ["76727c760a692f6d"]
    assert keys_in(type3_of(bitmap)) == ["837f92bae3237cd5"]
    assert key_at_height(drawn.outline_key(drawn.drawing(1).outlines[0].number), is_raised=False) == "2079f906fe90c9b8"
