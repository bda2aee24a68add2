"""Each test plants a misreading in lines that were read rightly, and lets the proofreader see the true ink."""

from dataclasses import replace
from functools import cache

import pytest
from clearcopy.model.glyphs import DOUBTFUL_BELOW
from clearcopy.ocr.find.page import find_in_page
from clearcopy.ocr.find.strip import cut
from clearcopy.ocr.proofread.page import proofread
from clearcopy.ocr.read.line import read_built_in

from tests.factory import pictures
from tests.factory.pictures import DPI

ENGLISH = (
    "All the sailors of that neighbor-",
    "hood were killed, and Mr Millar",
    "recognised the code AK-120-2.",
    "It is AK-120-2 in the large list.",
)
AMOUNTS = ("1,295.60", "4,310.25", "2,086.75", "7,452.90")


@cache
def lines_of(*texts, style="font-family: serif"):
    picture = pictures.of_lines(*texts, width=330, style=style)
    return [read_built_in(cut(picture, line)) for line in find_in_page(picture, DPI, True, None).lines]


def misread(lines, true, wrong, confidence=0.97):
    """The first word that starts with `true` reads `wrong`, with its true letters as rivals."""
    row, word = next(
        (row, word) for row, line in enumerate(lines) for word in line.words if spelt(word).startswith(true)
    )
    planted = [
        each._replace(
            character=each.character._replace(text=new, confidence=confidence, rivals=((each.text, 1 - confidence),))
        )
        if new != each.text
        else each
        for each, new in zip(word, wrong + spelt(word)[len(true) :], strict=True)
    ]
    line = replace(lines[row], words=[planted if each is word else each for each in lines[row].words])
    return [*lines[:row], line, *lines[row + 1 :]]


def spelt(word):
    return "".join(letter.text for letter in word)


def proofed(lines):
    """The lines' texts, and the words that are marked."""
    done = proofread(lines, "Latin")
    words = [word for line in done for word in line.words]
    marked = [spelt(word) for word in words if min(each.character.confidence for each in word) < DOUBTFUL_BELOW]
    return tuple(line.text for line in done), marked


def test_names_and_british_spellings_stay_as_they_are_and_unmarked():
    assert proofed(lines_of(*ENGLISH)) == (ENGLISH, [])


@pytest.mark.parametrize(
    ("true", "wrong"), [("killed", "kilied"), ("hood", "bood"), ("All", "Al1"), ("large", "1arge"), ("It", "lt")]
)
def test_a_non_word_is_mended_from_its_ink(true, wrong):
    assert proofed(misread(lines_of(*ENGLISH), true, wrong))[0] == ENGLISH


@pytest.mark.parametrize(
    ("text", "true", "wrong"),
    [
        ("Les marins et leurs enfants dans une maison", "maison", "malson"),
        ("Die Kinder und der Lehrer mit ihren Eltern", "Lehrer", "Lebrer"),
        ("Los hijos y el maestro entre las casas", "maestro", "macstro"),
    ],
)
def test_other_languages_have_word_lists_too(text, true, wrong):
    assert proofed(misread(lines_of(text), true, wrong))[0] == (text,)


def test_a_misprint_stays_and_is_marked_where_it_could_be_a_misreading():
    text = ("The sailors of that town were", "seen in the ncighborhood today.")
    assert proofed(lines_of(*text)) == (text, ["ncighborhood"])


def test_a_doubtful_letter_that_can_make_no_other_word_is_not_marked():
    lines = lines_of(*ENGLISH)
    words = [[each.reading(each.text, 0.7) if each.text == "s" else each for each in word] for word in lines[0].words]
    assert proofed([replace(lines[0], words=words), *lines[1:]]) == (ENGLISH, [])


def test_a_word_that_fell_apart_is_joined():
    first, *others = lines_of(*ENGLISH)
    words = [*first.words[:2], first.words[2][:3], first.words[2][3:], *first.words[3:]]
    assert proofed([replace(first, words=words), *others])[0] == ENGLISH


def test_a_doubtful_code_is_spelt_as_elsewhere_on_the_page():
    assert proofed(misread(lines_of(*ENGLISH), "AK-120", "AK-l20", 0.6))[0] == ENGLISH


def test_a_small_capital_is_a_capital_and_a_small_letter_among_capitals_is_not():
    text = ("a paper by POLDER on CoSMO",)
    assert proofed(misread(lines_of(*text), "POLDER", "PoLDER"))[0] == text


def test_a_label_out_of_its_turn_is_mended_and_marked():
    text = ("(c) one letter", "(d) two letters", "(e) some more")
    assert proofed(misread(lines_of(*text), "(d)", "(a)")) == (text, ["(d)"])


@pytest.mark.parametrize("wrong", ["2.086.75", "2,086,75"])
def test_a_column_of_amounts_settles_a_point_or_comma_and_marks_it(wrong):
    assert proofed(misread(lines_of(*AMOUNTS), "2,086.75", wrong, 0.975)) == (AMOUNTS, ["2,086.75"])


def test_an_amount_that_is_printed_unlike_its_column_is_marked_and_not_changed():
    amounts = (*AMOUNTS, "1.250")
    assert proofed(lines_of(*amounts)) == (amounts, ["1.250"])


def test_a_speck_is_no_stop():
    lines = lines_of("One. Two. Three. And. so on.")
    *before, speck = lines[0].words[3]
    small = speck._replace(box=speck.box._replace(x1=speck.box.x0 + 2, y0=speck.box.y1 - 3))
    line = replace(lines[0], words=[*lines[0].words[:3], [*before, small], *lines[0].words[4:]])
    assert proofed([line])[0] == ("One. Two. Three. And so on.",)


def test_two_labels_in_a_row_that_are_out_of_their_turn_are_mended():
    text = ("(b) one letter", "(c) two letters", "(d) some more", "(e) the last")
    assert proofed(misread(misread(lines_of(*text), "(d)", "(a)"), "(c)", "(e)")) == (text, ["(c)", "(d)"])


def test_the_sure_letters_of_a_page_outvote_an_unsure_one_in_a_number():
    text = ("Lots 3385 and 8835 and 5838", "go with 4386 to the quay.")
    assert proofed(misread(lines_of(*text), "4386", "4336", 0.7))[0] == text


def test_a_letter_that_was_read_as_a_sign_is_mended():
    assert proofed(misread(lines_of(*ENGLISH), "killed", "k:lled", 0.7))[0] == ENGLISH


def test_a_worn_hyphen_at_the_end_of_a_line_is_no_stop():
    text = ("All the sailors of town were immedi-", "ately seen in the large list.")
    assert proofed(misread(lines_of(*text), "immedi-", "immedi.", 0.7))[0] == text


@pytest.mark.parametrize("wrong", ["RMO.20", "RM0:20"])
def test_an_amount_is_spelt_like_the_others_with_its_unit(wrong):
    text = ("Total RM4.75 at 5:00", "Change RM0.20", "Shop NO.20")
    assert proofed(misread(lines_of(*text), "RM0.20", wrong, 0.9999)) == (text, ["RM0.20"])


def test_a_space_that_was_not_read_is_found_in_a_monospaced_line():
    (line,) = lines_of("Little till list MEDIUM MEAL", style="font-family: monospace; font-weight: bold")
    words = [*line.words[:3], line.words[3] + line.words[4]]
    assert proofed([replace(line, words=words)])[0] == (line.text,)


def test_a_quotation_mark_that_was_read_stroke_by_stroke_counts_once():
    (line,) = lines_of("“Who is there in the dark?”")
    (mark, *word), *others = line.words
    halves = [mark._replace(box=mark.box._replace(**{side: mark.box.centre.x})) for side in ("x1", "x0")]
    assert proofed([replace(line, words=[halves, word, *others])])[0] == ("“Who is there in the dark?”",)


def test_a_typewriters_l_in_a_code_is_a_one():
    text = ("the sailors of that town were seen", "with the form AA-1A in their hands")
    assert proofed(misread(lines_of(*text, style="font-family: monospace"), "AA-1A", "AA-lA", 0.9999))[0] == text


@pytest.mark.parametrize("drawn", ["5.9OSR", "1O.50EUR", "21O5", "T0TAL", "R0SELLE"])
def test_a_letter_in_a_number_or_a_zero_in_a_word_stays_and_is_marked(drawn):
    text = (f"The till shows {drawn} today",)
    (line,) = lines_of(*text)
    read = [
        each._replace(character=each.character._replace(text=letter, rivals=(), confidence=1))
        for each, letter in zip(line.words[3], drawn, strict=True)
    ]
    assert proofed([replace(line, words=[*line.words[:3], read, *line.words[4:]])]) == (text, [drawn])


@pytest.mark.parametrize(("drawn", "meant"), [("5.9OSR", "5.90SR"), ("l00.00C", "100.00C"), ("SUN:100O", "SUN:1000")])
def test_a_number_that_touches_letters_keeps_its_digits_where_a_till_draws_them_like_letters(drawn, meant):
    lines = lines_of(f"The till shows {drawn} today")
    planted = misread(lines, spelt(lines[0].words[3]), meant, 0.98)
    assert proofed(planted)[0] == (f"The till shows {meant} today",)


def test_a_zero_among_capitals_gives_way_where_the_recogniser_hesitated():
    lines = lines_of("The till shows R0SELLE today")
    planted = misread(misread(lines, spelt(lines[0].words[3]), "ROSELLE"), "ROSELLE", "R0SELLE", 0.7)
    assert proofed(planted) == (("The till shows ROSELLE today",), ["ROSELLE"])
