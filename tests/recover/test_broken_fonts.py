import pytest
from clearcopy import Verdict
from clearcopy.model.glyphs import Source
from clearcopy.pipeline.reader import Reader

from tests.factory import damage
from tests.factory.documents import FAULTS, PAGE_BREAK, PARAGRAPHS, broken, healthy, typeset
from tests.factory.reading import chromium_text, passage_of, words_of

TEXT = " ".join(PARAGRAPHS)
LINES = [
    "The harbour office opens at 07:45 on weekdays, and closes",
    "when the last ferry has left. Invoice 2031-486 is due in June.",
]


def sources_of(pdf):
    return {glyph.source for glyph in Reader(pdf).page(1).glyphs if glyph.text != " "}


def test_a_healthy_page_keeps_its_text_layer():
    assert words_of(healthy()) == TEXT
    assert sources_of(healthy()) == {Source.LAYER}
    assert Reader(healthy()).diagnosis(1).verdict is Verdict.HEALTHY


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_font_reads_exactly_and_without_doubts(fault):
    pdf = broken(fault=fault)
    assert "2031-486" not in chromium_text(pdf)
    passage = passage_of(pdf)
    assert " ".join(passage.text.split()) == TEXT
    assert not passage.doubts
    assert Reader(pdf).diagnosis(1).fonts[0].verdict is Verdict.BROKEN


def test_the_fonts_own_table_is_tried_before_deciphering():
    assert sources_of(broken(fault="no-tounicode")) == {Source.FONT}
    assert sources_of(broken(fault="stripped")) == {Source.DECIPHERED}


def test_only_the_swapped_digits_are_overruled():
    changed = {glyph.text for glyph in Reader(broken(fault="digits-swapped")).page(1).glyphs if glyph.source != "layer"}
    assert changed == {"3", "8"}


@pytest.mark.parametrize(
    ("shown", "lies", "expected"),
    [
        ("The ﬁrst ofﬁce had signiﬁcant proﬁts", {"ﬁ": "i"}, "The first office had significant profits"),
        ("The ﬁrst ofﬁce had signiﬁcant proﬁts", {"ﬁ": ""}, "The first office had significant profits"),
        ("The ﬁrst ofﬁce had signiﬁcant proﬁts", {"ﬁ": "ri"}, "The first office had significant profits"),
        ("so that x = 7 and y = 9 + x hold", {"=": "5"}, "so that x = 7 and y = 9 + x hold"),
        (
            "The café by the quay opens at eight with fresh bread",
            {"é": "ｴ"},
            "The café by the quay opens at eight with fresh bread",
        ),
        ("Zestawy równoległe były małe", {"ł": "³"}, "Zestawy równoległe były małe"),
    ],
)
def test_one_wrong_glyph_in_a_sound_font_is_caught(shown, lies, expected):
    assert words_of(typeset([shown], lies)) == expected


def test_mirrored_brackets_and_capitals_for_lower_case_are_not_lies():
    assert sources_of(typeset(["THE HARBOUR (NORTH)"], {"(": ")", ")": "(", "H": "h", "R": "r"})) == {Source.LAYER}


@pytest.mark.parametrize(
    "text",
    [
        "Договор № 4071 заключён в городе на срок до 31 декабря, и стороны обязуются его соблюдать.",
        "Η παραλαβή των δειγμάτων έγινε στις 11 Νοεμβρίου και το κόστος είναι 418,90 €.",
        "Źródło płynie przez żółtą łąkę, a część wody trafia do jeziora.",
        "Hợp đồng được ký tại Đà Nẵng và có hiệu lực đến hết tháng mười hai.",
        "Lot QO07-Il1B is in room 10, and Olive Ingram holds all 100 keys.",
        "本合同由双方于2031年3月14日签订，设备保修期为18个月，运费由供方承担。",
    ],
)
def test_other_scripts_and_look_alikes_are_deciphered(text):
    assert words_of(broken([text])) == text


def test_hebrew_is_deciphered_into_logical_order():
    text = "החברה מודיעה בזאת כי המשלוח יגיע לנמל ביום ראשון"
    assert words_of(broken([text[::-1]])) == text


@pytest.mark.parametrize("options", [{}, {"units": 12}, {"one_width": True}])
def test_a_type_3_font_is_deciphered_whatever_its_units_and_widths(options):
    assert words_of(damage.type3(LINES, **options)) == " ".join(LINES)


def test_text_drawn_as_outlines_is_deciphered_shape_by_shape():
    pdf = damage.outlined(LINES)
    assert words_of(pdf) == " ".join(LINES)
    shapes = {glyph.shape for glyph in Reader(pdf).page(1).glyphs if glyph.text == "e"}
    assert len(shapes) == 1
    assert shapes != {""}


def test_a_later_page_in_a_solved_font_needs_no_ocr(monkeypatch):
    reader = Reader(broken([*PARAGRAPHS, PAGE_BREAK, PARAGRAPHS[1]]))
    reader.page(1)
    monkeypatch.setattr("clearcopy.ocr.lines.read_lines", None)
    monkeypatch.setattr("clearcopy.ocr.scan.read_scan", None)
    assert reader.passage({2: None}).text == PARAGRAPHS[1]


def test_a_glyph_that_nothing_can_read_is_marked():
    passage = passage_of(broken(["The sign ⸎ stands in the margin of the page."]))
    assert [(doubt.start, doubt.end) for doubt in passage.doubts] == [(9, 10)]
