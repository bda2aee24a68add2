import io

import docx
import pytest
from clearcopy.model.conversion import FileFormat
from clearcopy.pipeline.jobs.convert import convert
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader

from tests.factory.forms import CLAUSE, Paper, turned
from tests.factory.reading import passage_of, words_of

TEXT = " ".join(CLAUSE)
STRUCK = TEXT.replace(" not ", " ~~not~~ ")


def drawn(paper):
    paper.line_along("not", 0.3)


def doubled(paper):
    paper.line_along("not", 0.2)
    paper.line_along("not", 0.4)


def annotated(paper):
    paper.page.add_strikeout_annot(paper.place("not"))


def penned(paper):
    box = paper.place("not")
    paper.page.add_ink_annot([[(box.x0 - 1, box.y1 - 5), (box.x0 + 7, box.y1 - 6.5), (box.x1 + 1, box.y1 - 5)]])


def clause(strike):
    paper = Paper(*CLAUSE)
    strike(paper)
    return paper


@pytest.mark.parametrize("strike", [drawn, doubled, annotated, penned])
@pytest.mark.parametrize("degrees", [0, 90, 180])
def test_a_struck_word_is_marked_however_it_was_struck(strike, degrees):
    assert words_of(turned(clause(strike).pdf(), degrees)) == STRUCK


@pytest.mark.parametrize("strike", [drawn, annotated])
def test_it_is_struck_in_every_format(strike):
    def converted(form):
        return convert(Reader(clause(strike).pdf()), [1], form, "Lease")[0]

    assert converted(FileFormat.TEXT).decode().strip() == STRUCK
    assert STRUCK in converted(FileFormat.MARKDOWN).decode()
    assert "shall <del>not</del> be" in converted(FileFormat.HTML).decode()
    (paragraph,) = docx.Document(io.BytesIO(converted(FileFormat.WORD))).paragraphs
    assert [run.text for run in paragraph.runs if run.font.strike] == ["not"]
    assert paragraph.text == TEXT


def test_a_copy_has_the_strike():
    passage = fix_copy(Reader(clause(drawn).pdf()), "shall not be entitled", "pdfium").passage
    assert passage.text == "shall ~~not~~ be entitled"
    assert "<del>not</del>" in passage.html


def test_a_strike_over_the_end_of_a_line_is_one_stretch():
    paper = Paper(*CLAUSE)
    paper.line_along("to Jane Sample", 0.3)
    paper.line_along("or to any other person", 0.3)
    assert "premises ~~to Jane Sample or to any other person~~, and" in words_of(paper.pdf())


def test_a_single_digit_can_be_struck():
    paper = Paper("Notice is due within 35 days.")
    paper.line_along("3", 0.3)
    assert words_of(paper.pdf()) == "Notice is due within ~~3~~5 days."


@pytest.mark.parametrize(("height", "beyond"), [(-0.12, 0), (0.8, 0), (0.3, 150)], ids=["under", "over", "chart's"])
def test_other_lines_strike_nothing(height, beyond):
    paper = Paper()
    paper.write("upper limit", 180, 80)
    paper.line_along("upper limit", height, beyond)
    assert words_of(paper.pdf()) == "upper limit"


def test_nor_do_the_dashes_of_a_chart_s_line():
    paper = Paper()
    paper.write("25", 100, 80)
    for x in range(40, 300, 20):
        paper.line(x, x + 13, 77)
    assert words_of(paper.pdf()) == "25"


def test_a_word_that_is_struck_on_a_scan_is_marked_and_is_to_be_checked():
    paper = Paper(*CLAUSE)
    paper.line_along("premises", 0.28)
    passage = passage_of(paper.scan(tilt=0.5))
    before, _, after = passage.text.split("~~")
    assert before.endswith("sublet the ")
    assert after.startswith(" to Jane")
    assert any(len(before) <= doubt.start < len(passage.text) - len(after) for doubt in passage.doubts)
