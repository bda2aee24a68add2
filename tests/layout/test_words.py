import pytest
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Style

from tests.factory.glyphs import PLAIN, end_of, line, lines, pasted

SMALL = Style(7)


@pytest.mark.parametrize("space", [0.08, 0.13, 0.22, 0.33, 0.9])
def test_words_stay_apart_in_tight_and_loose_lines(space):
    assert pasted(line("a tight line of words", space=space)).text == "a tight line of words"


@pytest.mark.parametrize("tracking", [0.1, 0.3, 0.8])
def test_a_letter_spaced_heading_gains_no_spaces(tracking):
    assert pasted(line("ANNUAL REPORT 2031", tracking=tracking)).text == "ANNUAL REPORT 2031"


def test_one_spaced_out_word_in_a_plain_line_stays_whole():
    before = line("das ist nun einmal ")
    stressed = line("wichtig", end_of(before) + 5, tracking=0.2)
    assert pasted(before + stressed + line("hier", end_of(stressed) + 5)).text == "das ist nun einmal wichtig hier"


def test_a_short_last_line_keeps_its_paragraphs_letter_spacing():
    glyphs = line("Auskunft gibt es im Zimmer", tracking=0.2) + line("206.", y=212, tracking=0.2)
    assert pasted(glyphs).text == "Auskunft gibt es im Zimmer 206."


def test_evenly_spaced_digits_stay_apart():
    assert pasted(line("1 2 3 4 5 6")).text == "1 2 3 4 5 6"


@pytest.mark.parametrize("blank", [" ", "\u200b"])
def test_a_blank_that_takes_no_room_splits_no_word(blank):
    glyphs = line("invoice")
    glyphs.insert(3, Glyph(blank, glyphs[3].origin, 0, PLAIN))
    assert pasted(glyphs).text == "invoice"


def test_a_narrow_painted_blank_is_a_space():
    first = line("net")
    blank = Glyph(" ", Point(end_of(first), 200), 0.4, PLAIN)
    assert pasted([*first, blank, *line("price", end_of(first) + 0.4)]).text == "net price"


def test_justified_ideographs_gain_no_spaces():
    assert pasted(line("设备采购合同", tracking=0.3)).text == "设备采购合同"


@pytest.mark.parametrize(("drawn", "typed"), [("oﬃce", "office"), ("⽇本⻑", "日本長"), ("m² ½", "m² ½")])
def test_ligatures_and_radicals_become_what_is_typed_and_nothing_else_does(drawn, typed):
    assert pasted(line(drawn)).text == typed


@pytest.mark.parametrize("painted_first", [True, False])
def test_an_accent_drawn_apart_joins_its_letter(painted_first):
    letters = line("naıve")
    accent = [Glyph("¨", letters[2].origin, 5, PLAIN)]
    assert pasted(accent + letters if painted_first else letters + accent).text == "naïve"


def test_a_backtick_between_letters_is_no_accent():
    assert pasted(line("run `ls` or x^y")).text == "run `ls` or x^y"


@pytest.mark.parametrize("offset", [0, 0.3, 1])
def test_text_drawn_twice_comes_once_with_its_double_letters(offset):
    shadow = line("Hallo Mississippi 1100", 72 + offset, 200 + offset)
    assert pasted(shadow + line("Hallo Mississippi 1100")).text == "Hallo Mississippi 1100"


def test_overprinted_texts_are_not_shuffled_together():
    assert pasted(line("Northern warehouse") + line("12,480.00", 110)).text == "Northern warehouse 12,480.00"


@pytest.mark.parametrize(
    ("base", "shifted", "rise", "text", "html"),
    [
        ("2", "7", 4, "2⁷", "2<sup>7</sup>"),
        ("in 1998", "12", 4, "in 1998¹²", "in 1998<sup>12</sup>"),
        ("CO", "2", -2, "CO₂", "CO<sub>2</sub>"),
        ("10", "1.5", 4, "10^(1.5)", "10<sup>1.5</sup>"),
        ("2", "n", 4, "2ⁿ", "2<sup>n</sup>"),
        ("the 2", "nd", 4, "the 2nd", "the 2<sup>nd</sup>"),
        ("N", "ASA", 0, "NASA", "NASA"),
    ],
)
def test_superscripts_and_subscripts_survive(base, shifted, rise, text, html):
    glyphs = line(base)
    passage = pasted(glyphs + line(shifted, end_of(glyphs), 200 - rise, SMALL))
    assert (passage.text, passage.html) == (text, f"<p>{html}</p>")


def test_a_subscript_and_the_superscript_above_it_stay_apart():
    assert pasted(line("x") + line("34", 77, 196, SMALL) + line("12", 77, 202, SMALL)).text == "x₁₂³⁴"


def test_a_long_subscript_is_not_cut_by_a_short_superscript():
    glyphs = line("y") + line("2", 77, 196, SMALL) + line("10−1234", 77, 202, SMALL) + line(", and", 101.5)
    assert pasted(glyphs).text == "y₁₀₋₁₂₃₄², and"


def test_a_dropped_initial_begins_the_first_line():
    beside = lines(["nce upon a time there", "was a ferry that went", "over the sound at six"], 90)
    glyphs = line("O", 72, 224, Style(34)) + beside + line("and came back at noon.", 72, 236)
    assert (
        pasted(glyphs).text
        == "Once upon a time there was a ferry that went over the sound at six and came back at noon."
    )


def test_letters_placed_on_a_screens_pixels_stay_one_word():
    slips = [0, -0.2, 0.1, 0.3, 0.3, 0.9, 0.8, 0.7, 1.0, 1.6]
    glyphs = [g._replace(origin=Point(g.origin.x + x, 200)) for g, x in zip(line("Commercial"), slips, strict=True)]
    assert pasted(glyphs).text == "Commercial"


def test_a_letter_with_a_wrong_width_splits_no_word():
    glyphs = [glyph._replace(advance=4.4) if glyph.text == "a" else glyph for glyph in line("CanvasGradient")]
    assert pasted(glyphs).text == "CanvasGradient"


def test_a_small_fraction_stays_apart_from_its_whole_number():
    glyphs = line("48") + line("1", 82, 197, Style(6)) + line("/", 85) + line("16", 90, 200, Style(6))
    assert pasted(glyphs + line("cents", 99)).text == "48¹/₁₆ cents"


@pytest.mark.parametrize(
    ("base", "raised", "expected"),
    [("x", "n", "xⁿ"), ("Leith", "a,b", "Leithᵃ,ᵇ"), ("12.5", "a", "12.5ᵃ"), ("2", "e", "2e"), ("D", "r", "Dr")],
)
def test_a_raised_letter_survives_unless_it_ends_an_abbreviation(base, raised, expected):
    glyphs = line(f"see {base}")
    assert pasted(glyphs + line(raised, end_of(glyphs), 196, Style(7))).text == f"see {expected}"


def test_a_notes_mark_is_raised_though_a_tab_follows_it():
    assert pasted(line("35", y=196, style=Style(6)) + line("Weather permitting.", 90)).text == "³⁵ Weather permitting."


def test_a_space_within_a_glyphs_own_text_parts_the_words():
    assert pasted(line([*"the", "\xa0N", *"orth"])).text == "the North"
