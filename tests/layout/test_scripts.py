import pytest
from bidi import get_display
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph

from tests.factory.glyphs import PLAIN, end_of, line, pasted

MIRRORED = str.maketrans("()", ")(")


def flush_right(seen, y=200):
    return line(seen, 500 - end_of(line(seen, 0)), y)


@pytest.mark.parametrize("named_by_shape", [True, False])
@pytest.mark.parametrize(
    "typed",
    [
        "שלום עולם, מה נשמע?",
        "לפי סעיף 15(ב)(4) לחוק",
        "הסכום הוא 1,250.50 שקלים (כולל 17% מס).",
        "התוכנה Open Office 4.1 הותקנה ב-12/03/2031 אצלנו.",
        "رقم العقد AB-120 بتاريخ 14/03/2031 (نسخة أولى).",
        "نسبة 35% من ١٢٣٤ خلال 12-14 يوما",
    ],
)
def test_right_to_left_text_comes_as_it_was_typed(typed, named_by_shape):
    seen = get_display(typed, base_dir="R")
    passage = pasted(line(seen.translate(MIRRORED) if named_by_shape else seen))
    assert passage.text == typed
    assert 'dir="rtl"' in passage.html


def test_a_hebrew_phrase_in_an_english_line_is_turned_alone():
    typed = "The greeting שלום עולם means hello, world."
    assert pasted(line(get_display(typed, base_dir="L"))).text == typed


def test_arabic_comes_in_base_letters_with_lam_before_alef():
    assert pasted(line("ﻡﻼﺳ")).text == "سلام"


def test_a_vowel_mark_follows_its_arabic_letter():
    letters = line("بتك")
    assert pasted([Glyph("\u064e", letters[2].origin, 0, PLAIN), *letters]).text == "كَتب"


def test_right_to_left_lines_are_joined():
    first, second = "החוזה הזה נחתם בין שני הצדדים ביום ראשון", "בבוקר."
    assert pasted(flush_right(first[::-1]) + flush_right(second[::-1], 212)).text == f"{first} {second}"


@pytest.mark.parametrize(
    ("drawn", "typed"),
    [(["ि", "क", "त", "ा", "ब"], "किताब"), (["ि", "स्", "थ", "र"], "स्थिर"), (["ে", "ক", "া", "ন"], "কোন")],
)
def test_an_indic_vowel_sign_follows_its_consonant(drawn, typed):
    assert pasted(line(drawn)).text == typed


def test_a_reph_begins_its_syllable():
    letters = line("धम")
    assert pasted([*letters, Glyph("र्", Point(end_of(letters), 200), 0, PLAIN)]).text == "धर्म"


def test_thai_am_is_one_letter():
    letters = line("นา")
    assert pasted([letters[0], Glyph("\u0e4d", letters[1].origin, 0, PLAIN), letters[1]]).text == "นำ"


def test_vertical_lines_are_read_downwards_from_the_right():
    columns = ["吾輩は猫である。名前は", "まだ無い。"]
    glyphs = [
        Glyph(char, Point(400 - 16 * column, 200 + 10 * row), 10, PLAIN)
        for column, text in enumerate(columns)
        for row, char in enumerate(text)
    ]
    assert pasted(glyphs).text == "".join(columns)


def test_strokes_that_justify_arabic_are_left_out():
    assert pasted(line("الع\u0640\u0640قد ه\u0640"[::-1])).text == "العقد ه\u0640"


def test_a_latin_code_that_wraps_in_a_hebrew_line_is_rejoined():
    glyphs = flush_right("QL- " + "החוזה הזה נחתם על מכשיר מדגם"[::-1]) + flush_right("בלבד"[::-1] + " 10A7", 212)
    assert pasted(glyphs).text == "החוזה הזה נחתם על מכשיר מדגם QL-10A7 בלבד"
