from dataclasses import replace

import pymupdf
from clearcopy import Verdict
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Source
from clearcopy.ocr.scan import read_scan
from clearcopy.pipeline.reader import Reader

from tests.factory import damage
from tests.factory.documents import MARGIN, PARAGRAPHS, WIDTH, scanned
from tests.factory.reading import passage_of, words_of

TEXT = PARAGRAPHS[1]


def test_a_scan_is_read():
    pdf = scanned([TEXT])
    assert Reader(pdf).diagnosis(1).verdict is Verdict.SCANNED
    assert words_of(pdf) == TEXT


def test_a_bad_ocr_layer_is_replaced():
    assert words_of(scanned([TEXT], layer=[TEXT.replace("e", "c").replace("u", "n")])) == TEXT


def test_a_good_ocr_layer_is_kept():
    reader = Reader(scanned([TEXT], layer=[TEXT]))
    assert {glyph.source for glyph in reader.page(1).glyphs} == {Source.LAYER}
    assert reader.passage({1: None}).text == TEXT


def test_a_decent_ocr_layer_loses_its_slips_and_a_disputed_number_is_marked():
    layer = [PARAGRAPHS[0].replace("2031", "2081"), TEXT.replace("storm", "stonn").replace("fleet", "fieet")]
    passage = passage_of(scanned(PARAGRAPHS, layer=layer))
    assert passage.text.split() == " ".join(PARAGRAPHS).split()
    assert [passage.text[doubt.start : doubt.end] for doubt in passage.doubts] == ["2031-486"]


def test_an_ocr_layer_under_a_black_box_stays_hidden():
    document = pymupdf.open(stream=scanned([TEXT, "Secret account 4471"], layer=[TEXT, "Secret account 4471"]))
    document[0].draw_rect(document[0].search_for("Secret account 4471")[0], fill=(0, 0, 0))
    assert words_of(document.tobytes()) == f"{TEXT} █"


def test_a_picture_of_text_is_read_in_its_place_on_a_healthy_page():
    pictured = "Nobody expects the repairs to the northern quay to be finished before June."
    pdf = damage.with_picture_of(pictured, between=("Before the picture.", "After the picture."))
    assert words_of(pdf) == f"Before the picture. {pictured} After the picture."


def test_a_rectangle_on_a_scan_reads_only_its_lines():
    reader = Reader(scanned(["The harbour office opens at nine.", "The fleet keeps its berths."]))
    assert reader.area(1, Box(0, MARGIN - 14, WIDTH, MARGIN + 6)).text == "The harbour office opens at nine."
    assert not reader.has_read(1)


def test_a_sound_ocr_layer_regains_a_lost_bracket_and_a_spoilt_word():
    text = TEXT.replace("storm", "(storm)")
    passage = passage_of(scanned([text], layer=[text.replace("(storm)", "(storm ").replace("fleet", 'fl"eet')]))
    assert (passage.text, passage.doubts) == (text, ())


def test_a_page_that_reads_poorly_gets_one_warning(monkeypatch):
    def shaky(*arguments):
        reading = read_scan(*arguments)
        glyphs = (glyph._replace(confidence=0.3) if glyph.text == "e" else glyph for glyph in reading.glyphs)
        return replace(reading, glyphs=tuple(glyphs))

    assert passage_of(scanned([TEXT])).warnings == ()
    monkeypatch.setattr("clearcopy.ocr.scan.read_scan", shaky)
    (warning,) = passage_of(scanned([TEXT])).warnings
    assert warning.startswith("Page 1 reads poorly")


def test_an_abbreviation_does_not_give_way_to_an_old_layers_word():
    paragraphs = [PARAGRAPHS[0], TEXT.replace("storm", "SUAA")]
    layer = [paragraphs[0], paragraphs[1].replace("SUAA", "SUM").replace("fleet", "fieet")]
    passage = passage_of(scanned(paragraphs, layer=layer))
    assert passage.text.split() == " ".join(paragraphs).split()
    assert [passage.text[doubt.start : doubt.end] for doubt in passage.doubts] == ["SUAA."]


def test_a_capital_that_names_something_does_not_give_way_to_an_old_layers_small_letter():
    paragraphs = [PARAGRAPHS[0], TEXT.replace("storm", "C")]
    layer = [paragraphs[0], paragraphs[1].replace(" C.", " c.").replace("fleet", "fieet")]
    assert passage_of(scanned(paragraphs, layer=layer)).text.split() == " ".join(paragraphs).split()
