"""The rule that settles which of a shaped font's claims are false. Words are glyphs here, and OCR is given."""

from clearcopy.model.glyphs import Source
from clearcopy.recover.overlap import split_words
from clearcopy.recover.pictures.partly_broken import confirmed_by_ocr

from tests.factory.glyphs import line

SHOWN = "كتب درس كان سمع بيت ملك"


def outcome(claimed, read):
    """The words that are kept from the layer, and those that are taken from OCR."""
    layer = [glyph._replace(shape=true.text) for glyph, true in zip(line(claimed), line(SHOWN), strict=True)]
    both = confirmed_by_ocr(layer, [], [glyph._replace(source=Source.OCR) for glyph in line(read)])
    return [["".join(glyph.text for glyph in word) for word in split_words(glyphs)] for glyphs in both]


def test_every_word_with_a_false_claim_comes_whole_from_ocr():
    assert outcome(SHOWN.replace("ك", "ض"), SHOWN) == [["درس", "سمع", "بيت"], ["كتب", "كان", "ملك"]]


def test_a_slip_of_ocr_changes_nothing():
    assert outcome(SHOWN, SHOWN.replace("كتب", "لتب")) == [SHOWN.split(), []]
