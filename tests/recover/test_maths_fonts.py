import numpy as np
import pytest
from clearcopy.model.maths import Variant
from clearcopy.pdf.tex_fonts import tex_font
from clearcopy.pdf.typeface import draw_in_any_font
from clearcopy.recover.fonts.maths.families import is_maths_font, variant_of
from clearcopy.recover.fonts.maths.glyph_names import named_sign
from clearcopy.recover.shapes.stretched import stretched_sign


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("summationdisplay", "∑"),
        ("bracketleftBigg", "["),
        ("parenrightbig2", ")"),
        ("latticetop", "⊤"),
        ("prime", "′"),
        ("Rbbb", "ℝ"),
        ("u1D463.alt", "𝑣"),
        ("g17", ""),
    ],
)
def test_a_maths_glyph_is_known_by_its_name(name, sign):
    assert named_sign(name) == sign


def test_a_font_s_name_tells_whether_it_is_for_maths_and_what_its_letters_are():
    variants = {
        "CMSY10": Variant.SCRIPT,
        "MSBM7": Variant.BLACKBOARD,
        "EUFM10": Variant.FRAKTUR,
        "rtxmi": Variant.ITALIC,
    }
    assert {name: variant_of(name) for name in variants if is_maths_font(name)} == variants
    assert not any(map(is_maths_font, ("CMR10", "Times-Italic", "SymbolMT")))


@pytest.mark.parametrize("sign", "()[]{}⌊⌉⟨⟩|‖")
def test_a_nameless_bracket_is_known_by_its_shape_at_any_height(sign):
    pixels = draw_in_any_font(sign).pixels
    assert [stretched_sign(np.repeat(pixels, times, axis=0)) for times in (2, 4)] == [sign, sign]


@pytest.mark.parametrize("sign", "∑∏∫√")
def test_a_nameless_operator_is_known_by_its_shape(sign):
    assert stretched_sign(draw_in_any_font(sign).pixels.repeat(2, axis=0).repeat(2, axis=1)) == sign


def test_tex_s_symbols_in_bitmaps_are_known_by_their_measures():
    # The minus, the element sign and the infinity of cmsy10, in dots at 600 dpi.
    glyphs = {0: (65, 7, 19, 58, 23), 49: (83, 5, -1, 79, 37), 50: (55, 7, -3, 48, 45)}
    font = tex_font(glyphs, unit=72 / 600)
    assert (font.name[:4], font.glyph_names[50], round(font.em * 72 / 600)) == ("CMSY", "element", 10)
    assert tex_font({code + 60: measures for code, measures in glyphs.items()}, unit=72 / 600) is None


def test_a_euro_sign_that_was_numbered_anew_is_not_taken_for_one_of_tex_s_symbols():
    assert tex_font({1: (70.29, 4, 0, 65, 62)}, unit=72 / 600) is None
