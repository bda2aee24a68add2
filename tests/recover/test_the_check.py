"""Each rung is sabotaged in turn. Its fault has no name, and must still not reach the user as certain."""

import string
from dataclasses import replace

import pymupdf
import pytest
from clearcopy.model.glyphs import Source
from clearcopy.ocr import lines, scan
from clearcopy.pdf.file import PdfFile
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from clearcopy.recover.claims import Fit, is_text
from clearcopy.recover.decipher import solver
from clearcopy.recover.fonts import ladder, other_sources
from clearcopy.recover.page import Recoverer
from clearcopy.recover.specimens import UNKNOWN, Meaning
from clearcopy.repair.jobs import repaired_pdf

from tests.factory.damage import in_helvetica
from tests.factory.documents import PARAGRAPHS, broken, healthy, scanned
from tests.factory.reading import chromium_text, passage_of

TEXT = "\n".join(PARAGRAPHS)
SHIFTED = str.maketrans(string.ascii_lowercase, string.ascii_lowercase[5:] + string.ascii_lowercase[:5])
JUNK = {
    "other letters": lambda text: text.translate(SHIFTED),
    "one sign": lambda text: "√",
    "unknown": lambda text: UNKNOWN,
}


def outcome(pdf):
    """The text, where most of it came from, and the rungs that failed."""
    reader = Reader(pdf)
    text, sources = reader.text([1]).text, [glyph.source for glyph in reader.page(1).glyphs if glyph.text != " "]
    failed = [trial.rung for trial in reader.recoverer.findings(0).trials if not trial.passed]
    return text, max(set(sources), key=sources.count), failed


@pytest.fixture
def believe_any_claim(monkeypatch):
    for module in (ladder, other_sources):
        monkeypatch.setattr(module, "fit_of", lambda _, claim: Fit.FITS if is_text(claim) else Fit.MISSING)


def sabotage_deciphering(monkeypatch, junk):
    honest = solver._meaning

    def dishonest(*evidence):
        text = junk(honest(*evidence).text)
        return Meaning(text, Source.DECIPHERED, float(text != UNKNOWN))

    monkeypatch.setattr(solver, "_meaning", dishonest)


def sabotage_ocr(monkeypatch, junk):
    honest = scan.read_scan

    def dishonest(*arguments):
        reading = honest(*arguments)
        return replace(reading, glyphs=tuple(g if g.text == " " else junk(g) for g in reading.glyphs))

    monkeypatch.setattr(scan, "read_scan", dishonest)


OCR_JUNK = {
    "sure of other letters": lambda glyph: glyph._replace(text=glyph.text.translate(SHIFTED)),
    "unsure": lambda glyph: glyph._replace(confidence=0.2),
}


def test_a_sound_page_costs_no_ocr(monkeypatch):
    monkeypatch.setattr(lines, "read_lines", lambda *_: pytest.fail("a line was read"))
    assert outcome(healthy()) == (TEXT, Source.LAYER, [])


def test_sound_text_that_makes_no_words_is_left_alone():
    codes = " ".join(PARAGRAPHS[1].translate(SHIFTED).split()[:30])
    assert outcome(healthy([codes])) == (codes, Source.LAYER, [])


def test_a_false_layer_that_shapes_let_through_goes_on_to_deciphering(believe_any_claim):
    assert outcome(broken(fault="wrong-tounicode")) == (TEXT, Source.DECIPHERED, [Source.LAYER])


def test_false_tables_in_the_font_go_on_to_deciphering(believe_any_claim, monkeypatch):
    honest = PdfFile.own_text
    monkeypatch.setattr(PdfFile, "own_text", lambda file, font_glyph: honest(file, font_glyph).translate(SHIFTED))
    assert outcome(broken(fault="no-tounicode")) == (TEXT, Source.DECIPHERED, [Source.FONT])


def test_a_false_second_extractor_goes_on_to_deciphering(believe_any_claim, monkeypatch):
    monkeypatch.setattr(Recoverer, "_extractor", lambda *_: lambda specimen: specimen.nearest.translate(SHIFTED))
    assert outcome(broken()) == (TEXT, Source.DECIPHERED, [Source.EXTRACTOR])


@pytest.mark.parametrize("junk", JUNK)
def test_false_deciphering_goes_on_to_ocr(monkeypatch, junk):
    sabotage_deciphering(monkeypatch, JUNK[junk])
    assert outcome(broken()) == (TEXT, Source.OCR, [Source.DECIPHERED])


def test_ocr_that_reads_nonsense_does_not_fail_good_deciphering(monkeypatch):
    honest = lines.read_lines

    def dishonest(pictures, script):
        return [
            [c._replace(text="#" if c.text in "aeiou" else c.text) for c in line] for line in honest(pictures, script)
        ]

    monkeypatch.setattr(lines, "read_lines", dishonest)
    assert outcome(broken()) == (TEXT, Source.DECIPHERED, [])


@pytest.mark.parametrize("junk", OCR_JUNK)
def test_when_every_rung_fails_the_user_is_told_and_nothing_is_changed(monkeypatch, junk):
    sabotage_deciphering(monkeypatch, JUNK["other letters"])
    sabotage_ocr(monkeypatch, OCR_JUNK[junk])
    pdf = broken(fault="wrong-tounicode")
    passage, copied = passage_of(pdf), chromium_text(pdf)[:90]
    assert "could not be read" in passage.warnings[0]
    assert set(passage.text) <= {UNKNOWN, " ", "\n"}

    fixed = fix_copy(Reader(pdf), copied, "pdfium")
    assert (fixed.kept, fixed.repaired, fixed.passage.text) == (True, False, copied)
    assert "left as it was" in fixed.passage.warnings[0]

    written, repair = repaired_pdf(Reader(pdf))
    assert (repair.pages, chromium_text(written)) == ((), chromium_text(pdf))
    assert "left as it was" in repair.warnings[0]


@pytest.mark.parametrize("junk", OCR_JUNK)
def test_a_scan_that_ocr_fails_on_is_all_marked_and_gets_no_layer(monkeypatch, junk):
    sabotage_ocr(monkeypatch, OCR_JUNK[junk])
    passage = passage_of(scanned())
    assert "could not be read" in passage.warnings[0]
    assert sum(doubt.end - doubt.start for doubt in passage.doubts) >= len("".join(passage.text.split()))
    assert chromium_text(repaired_pdf(Reader(scanned()))[0]) == ""


def test_only_the_font_that_failed_is_read_by_ocr_or_left(monkeypatch):
    document = pymupdf.open(stream=broken(PARAGRAPHS[:1]))
    heading = pymupdf.open(stream=in_helvetica("BT /F 12 Tf 72 600 Td (Sound words stay) Tj ET"))
    document[0].show_pdf_page(document[0].rect, heading)
    sabotage_deciphering(monkeypatch, JUNK["one sign"])
    page = Reader(document.tobytes()).page(1)
    assert "".join(glyph.text for glyph in page.glyphs if glyph.source is Source.LAYER).strip() == "Sound words stay"

    sabotage_ocr(monkeypatch, OCR_JUNK["unsure"])
    fixed = fix_copy(Reader(document.tobytes()), "words stay", "pdfium")
    assert (fixed.passage.text, fixed.passage.warnings) == ("words stay", ())
