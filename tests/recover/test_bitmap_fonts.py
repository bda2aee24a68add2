"""Type 3 bitmap fonts, as old dvips, Ghostscript and Distiller wrote them."""

import pymupdf
import pytest
from clearcopy.model.glyphs import Source
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from clearcopy.repair.jobs import repaired_pdf

from tests.factory.bitmaps import WAYS, in_bitmaps
from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, healthy
from tests.factory.reading import chromium_text, passage_of, words_of

HEADING = "Dues and Berths"
PARTS = (
    ("Times-Roman", "The harbour office opens on weekdays, and closes "),
    ("Times-Italic", "when the last ferry has left"),
    ("Times-Roman", " the quay."),
)
NOTE = "Invoices must be paid within 30 days of the weighing."


def paper():
    """Three faces and three sizes."""
    document = pymupdf.open()
    page, x = document.new_page(), 72
    page.insert_text((72, 80), HEADING, fontname="Times-Bold", fontsize=17)
    for face, text in PARTS:
        page.insert_text((x, 110), text, fontname=face, fontsize=11)
        x += pymupdf.get_text_length(text, face, 11)
    page.insert_text((72, 150), NOTE, fontname="Times-Roman", fontsize=8)
    return document.tobytes()


@pytest.mark.parametrize("way", WAYS)
def test_faces_and_sizes_that_share_a_font_are_deciphered_without_ocr_of_the_page(way):
    reader = Reader(in_bitmaps(paper(), way))
    assert reader.text([1]).markdown.split("\n\n") == [f"# {HEADING}", "".join(text for _, text in PARTS), NOTE]
    assert {glyph.source for glyph in reader.page(1).glyphs} == {Source.DECIPHERED}


def test_codes_may_mean_something_else_on_every_page():
    pdf = in_bitmaps(healthy([PARAGRAPHS[0], PAGE_BREAK, PARAGRAPHS[1]]), dpi=300)
    reader = Reader(pdf)
    assert [reader.text([number]).text for number in (1, 2)] == list(PARAGRAPHS)
    assert len(reader.recoverer.specimens.by_font_glyph) == len(set("".join(PARAGRAPHS)) - {" "})


def test_part_of_a_line_is_found_from_the_browser_s_gibberish():
    pdf = in_bitmaps(healthy())
    gibberish = chromium_text(pdf)
    fixed = fix_copy(Reader(pdf), gibberish[: len(gibberish) // 9], "pdfium").passage.text
    assert PARAGRAPHS[0].startswith(fixed)
    assert 20 < len(fixed) < 60


def test_a_repaired_copy_has_the_words_and_their_spaces():
    assert chromium_text(repaired_pdf(Reader(in_bitmaps(healthy())))[0]).split() == " ".join(PARAGRAPHS).split()


def test_a_black_box_hides_the_bitmaps_under_it():
    document = pymupdf.open(stream=in_bitmaps(healthy()))
    (place,) = pymupdf.open(stream=healthy())[0].search_for("1,295.60")
    document[0].draw_rect(place + (-1, 3, 1, 0), fill=(0, 0, 0), width=0)  # noqa: RUF005
    assert words_of(document.tobytes()) == " ".join(PARAGRAPHS).replace("1,295.60", "█")
    assert not passage_of(document.tobytes()).warnings


def test_solid_letters_on_a_picture_are_not_taken_for_hidden_ones():
    source = pymupdf.open()
    source.new_page().insert_text((72, 80), "All well-filled hills till the mill is still.", fontsize=14)
    document = pymupdf.open(stream=in_bitmaps(source.tobytes(), "shared"))
    ground = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 4, 4))
    ground.clear_with(235)
    document[0].insert_image((50, 50, 400, 110), pixmap=ground, overlay=False, keep_proportion=False)
    assert len(Reader(document.tobytes()).drawing(1).marks) == len("Allwell-filledhillstillthemillisstill.")
