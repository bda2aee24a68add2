import sys

import numpy as np
import pytest
from clearcopy.errors import EngineError, MissingLanguageError
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.engines.character import text_of
from clearcopy.ocr.engines.choice import recogniser_for
from clearcopy.ocr.lines import read_lines
from clearcopy.ocr.scan import read_scan

from tests.factory import pictures
from tests.factory.pictures import DPI

RUSSIAN = "Поставщик передаёт покупателю насосы модели QL-2047 по цене 18,450 рублей за каждую штуку."
GREEK = "Το εργαστήριο παρέλαβε το δείγμα RZ-4796 και βρήκε οξύτητα 0,37% κατά τον έλεγχο."
VIETNAMESE = "Chúng tôi đã giao hàng cho quý khách với đơn giá 385.000 đồng và được thanh toán trước."
TEXTS = {
    "rus": RUSSIAN,
    "ukr": "Постачальник передає покупцеві їхні насоси і сімнадцять інших виробів після підписання.",
    "ell": GREEK,
    "vie": VIETNAMESE,
    "heb": "במסגרת ההזמנה הותקנו 148 ממטרות מדגם QL-2047 במחיר 62.50 שקלים ליחידה.",
    "ara": "يلتزم المورد بتسليم 360 مضخة من الطراز QL-2047 قبل نهاية العام، ويدفع المشتري الثمن.",
    "hin": "इस खेप में सूती कपड़े के 175 थान और कोड QL-2047 का माल भेजा गया था",
    "kor": "공급자는 계약에 따라 제품을 다음 달까지 보내야 합니다.",
}


def picture_of(text):
    direction = "rtl" if text in (TEXTS["heb"], TEXTS["ara"]) else "ltr"
    return pictures.printed(f'<p dir="{direction}">{text}</p>', width=300)


@pytest.mark.parametrize("code", TEXTS)
def test_the_language_is_found_and_latin_codes_in_it_stay_latin(copied, needs, code):
    needs(code)
    assert copied(picture_of(TEXTS[code])).text == TEXTS[code]


def test_an_upside_down_russian_page_is_read(copied, needs):
    needs("rus")
    assert copied(np.rot90(picture_of(RUSSIAN), 2)).text == RUSSIAN


def test_a_russian_quotation_on_an_english_page_is_read(copied, needs):
    needs("rus")
    english = ["The harbour office opens early on weekdays."] * 3
    quotation = "Поставщик передаёт покупателю насосы."
    assert quotation in copied(pictures.of_lines(*english, quotation)).text


@pytest.mark.parametrize(("text", "advice"), [(RUSSIAN, "languages`"), (GREEK, "add ell`"), (VIETNAMESE, "add vie`")])
def test_without_tesseract_another_script_gives_the_commands_to_run(without_tesseract, text, advice):
    (warning,) = read_scan(picture_of(text), DPI).warnings
    assert advice in warning
    assert tesseract.install_command() in warning


def test_a_script_without_its_data_names_the_language_and_gives_no_gibberish(monkeypatch, needs):
    needs("osd")
    monkeypatch.setattr(tesseract, "installed", lambda: frozenset({"osd"}))
    reading = read_scan(pictures.printed(f"{RUSSIAN} " * 2), DPI)
    assert reading.glyphs == ()
    assert "`clearcopy languages add rus`" in reading.warnings[0]


def strip_of(text):
    return pictures.of_lines(text, width=120, height=36)[44:118, 30:]


def test_a_clean_strip_gives_its_characters_from_left_to_right(without_tesseract):
    (line,) = read_lines([strip_of("Quay 47")], "Latin")
    assert text_of(line) == "Quay 47"
    assert [each.x0 for each in line] == sorted(each.x0 for each in line)
    with pytest.raises(MissingLanguageError, match="add heb"):
        read_lines([strip_of("שלום")], "Hebrew")


def test_a_hebrew_strip_gives_its_letters_as_they_stand(needs):
    needs("heb")
    assert text_of(read_lines([strip_of("ספר חדש")], "Hebrew")[0]) == "ספר חדש"[::-1]


@pytest.mark.parametrize("zoom", [1, 1.5])
@pytest.mark.parametrize("language", [None, "eng"])
def test_every_recogniser_gives_words_at_their_places_in_the_picture(needs, language, zoom):
    if language:
        needs(language)
    strips = [strip_of("Harbour 47"), strip_of("Ferry")]
    first, second = recogniser_for(language).read(strips, zoom)
    assert [[word.text for word in line] for line in (first, second)] == [["Harbour", "47"], ["Ferry"]]
    inked = np.flatnonzero(strips[0].min(axis=0) < 128)
    assert (first[0].x0, first[-1].x1) == pytest.approx((inked[0], inked[-1]), abs=15)
    assert all(0.5 < word.confidence <= 1 for word in first)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize(
    "behaviour", ["kill -SEGV $$", "exec sleep 30", 'echo "<html"', 'echo "<html/>"', r"printf '\377'", "true"]
)
def test_a_tesseract_that_crashes_hangs_or_gives_junk_is_named_as_the_cause(tmp_path, monkeypatch, behaviour):
    program = tmp_path / "tesseract"
    program.write_text(f"#!/bin/sh\n{behaviour}\n")
    program.chmod(0o755)
    monkeypatch.setattr(tesseract, "program", lambda: str(program))
    monkeypatch.setattr(tesseract, "TIME_OUT", 0.3)
    with pytest.raises(EngineError, match="Tesseract"):
        recogniser_for("rus").read([strip_of("сбой")])
