"""What the readable view selects, by the spots of the text that it was given."""

import pymupdf
import pytest
from clearcopy.model.page import Ocr
from clearcopy.pipeline.jobs.readable import TextRange, page_text, read_stretches
from clearcopy.pipeline.reader import Reader
from clearcopy.storage.corrections import Corrections

from tests.factory import documents

FIRST, SECOND = documents.PARAGRAPHS


def stretch_of(reader, page, wanted):
    lines, _ = page_text(reader, page)
    start = "".join(word.text for line in lines for word in line.words).index(wanted)
    return TextRange(page, spots=[spot for line in lines for spot in line.spots][start : start + len(wanted)])


@pytest.mark.parametrize("correction", ["EUR", "\U0001d53c"], ids=["longer", "beyond 16 bits"])
def test_a_selection_stays_the_same_after_a_correction_changes_a_glyph_s_length(correction):
    pdf = documents.broken(["The goods cost ⸎ 83,406 when they were weighed."])
    before = Reader(pdf)
    stretch = stretch_of(before, 1, "83,406 when")
    Corrections().add(before.text([1]).doubts[0].shape, correction)
    after = Reader(pdf)
    after.refresh()
    assert not after.text([1]).doubts
    assert read_stretches(after, [stretch]).text == "83,406 when"


def test_pages_between_a_selection_s_ends_come_whole_without_having_been_read():
    pdf = documents.healthy(["It begins here.", documents.PAGE_BREAK, FIRST, documents.PAGE_BREAK, SECOND])
    reader = Reader(pdf)
    stretches = [stretch_of(reader, 1, "here."), TextRange(2), stretch_of(reader, 3, "Quite a few")]
    assert read_stretches(reader, stretches).text.splitlines() == ["here.", FIRST, "Quite a few"]


def test_a_stamp_s_letter_on_the_spot_of_a_selected_one_brings_nothing_with_it():
    document = pymupdf.open(stream=documents.healthy())
    centre = next(each.box.centre for each in Reader(document.tobytes()).page(1).glyphs if each.text == "7")

    def stamped(x, y):
        copy = pymupdf.open(stream=document.tobytes())
        copy[0].insert_text((x, y), "X", fontsize=40, rotate=90)
        reader = Reader(copy.tobytes())
        return reader, next(each.box.centre for each in reader.page(1).glyphs if each.text == "X")

    _, astray = stamped(*centre)
    reader, stamp = stamped(2 * centre.x - astray.x, 2 * centre.y - astray.y)
    assert stamp.spot == centre.spot
    assert read_stretches(reader, [stretch_of(reader, 1, "07:45")]).text == "07:45"


def test_a_selection_can_be_read_again_from_the_picture():
    reader = Reader(documents.healthy())
    assert read_stretches(reader, [stretch_of(reader, 1, "last ferry")], ocr=Ocr.ALWAYS).text == "last ferry"
