"""Sound text that is drawn in an unusual way."""

import pymupdf
import pytest
from clearcopy.model.diagnosis import Verdict
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader

from tests.factory.damage import in_helvetica
from tests.factory.documents import HEIGHT, PARAGRAPHS, WIDTH, healthy
from tests.factory.reading import words_of


@pytest.mark.parametrize("matrix", [f"-1 0 0 1 {WIDTH} 0", f"1 0 0 -1 0 {HEIGHT}"])
def test_mirrored_text_is_healthy_and_keeps_its_order(matrix):
    document = pymupdf.open(stream=healthy())
    (content,) = document[0].get_contents()
    document.update_stream(content, f"{matrix} cm ".encode() + document.xref_stream(content))
    reader = Reader(document.tobytes())
    assert (reader.diagnosis(1).verdict, reader.text([1]).text) == (Verdict.HEALTHY, "\n".join(PARAGRAPHS))


def with_gap(rule):
    """The O ends at 130.2, and the A starts at 134.2."""
    return in_helvetica(f"BT /F 10 Tf 100 700 Td (Use O) Tj 31.6 0 Td (APPEND here) Tj ET {rule}")


@pytest.mark.parametrize("rule", ["128.5 700 3 0.4 re f", "0.4 w 128.5 700.2 m 131.5 700.2 l S"])
def test_a_short_rule_between_letters_is_an_underscore(rule):
    assert words_of(with_gap(rule)) == "Use O_APPEND here"


@pytest.mark.parametrize("rule", ["121 698.5 6 0.4 re f", "128.5 703 3 0.4 re f"], ids=["underline", "raised"])
def test_other_short_rules_are_not(rule):
    assert words_of(with_gap(rule)) == "Use O APPEND here"


def test_a_selection_takes_the_underscores_within_it_only():
    reader = Reader(with_gap("128.5 700 3 0.4 re f"))
    assert [fix_copy(reader, copied, "pdfium").passage.text for copied in ("O APPEND", "Use O")] == [
        "O_APPEND",
        "Use O",
    ]
