import pymupdf
import pytest
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader

from tests.factory.documents import PARAGRAPHS, healthy, scanned
from tests.factory.reading import passage_of, words_of

TEXT = " ".join(PARAGRAPHS)
(PLACE,) = pymupdf.open(stream=healthy())[0].search_for("weekdays")


def annotated(annotate, pdf=None):
    document = pymupdf.open(stream=pdf or healthy())
    annotate(document[0])
    return document.tobytes()


def painted(annotation, **colours):
    annotation.set_colors(**colours)
    annotation.update()


def note(page):
    page.add_text_annot(PLACE.top_left, "Is this right?")


def typed(page):
    page.add_freetext_annot(PLACE + (0, 3, 90, 6), "Ask the keeper", fontsize=11, fill_color=(1, 1, 0.6))  # noqa: RUF005


@pytest.mark.parametrize(
    "annotate",
    [
        note,
        lambda page: page.add_file_annot(PLACE.top_left, b"data", "data.txt"),
        lambda page: page.add_highlight_annot(PLACE),
        lambda page: painted(page.add_circle_annot(PLACE), fill=(0.3, 0.5, 1)),
    ],
    ids=["note", "attachment", "highlight", "circle"],
)
def test_an_annotation_hides_no_text(annotate):
    assert words_of(annotated(annotate)) == TEXT


def test_nor_does_it_on_a_scan():
    assert words_of(annotated(note, scanned())) == TEXT


def test_a_typed_comment_comes_after_the_page_s_text_and_not_with_a_selection():
    pdf = annotated(typed)
    assert passage_of(pdf).text.split("\n") == [*PARAGRAPHS, "Ask the keeper"]
    assert (
        fix_copy(Reader(pdf), "07:45 on weekdays, and closes", "pdfium").passage.text == "07:45 on weekdays, and closes"
    )


@pytest.mark.parametrize(
    "redact",
    [
        lambda page: painted(page.add_rect_annot(PLACE), fill=(0, 0, 0), stroke=(0, 0, 0)),
        lambda page: painted(page.add_rect_annot(PLACE), fill=(1, 1, 1), stroke=(1, 1, 1)),
        lambda page: painted(page.add_rect_annot(PLACE), fill=(0.8, 0, 0), stroke=(0.8, 0, 0)),
        lambda page: painted(page.add_highlight_annot(PLACE), stroke=(0, 0, 0)),
        lambda page: page.add_freetext_annot(PLACE, " ", fill_color=(0.4, 0.4, 0.4)),
    ],
    ids=["black box", "white box", "red box", "black highlight", "grey text box"],
)
def test_a_redaction_still_hides(redact):
    text = words_of(annotated(redact))
    assert "eekday" not in text
    assert text.endswith(PARAGRAPHS[1])
