import pymupdf
import pytest
from clearcopy.model.conversion import FileFormat
from clearcopy.model.geometry import Box
from clearcopy.pipeline.jobs.convert import convert
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.jobs.tables import read_tables
from clearcopy.pipeline.reader import Reader
from clearcopy.repair.jobs import repaired_pdf

from tests.factory import documents
from tests.factory.forms import BLACK, CLAUSE, Paper, turned
from tests.factory.reading import chromium_text, passage_of, words_of

SECRET = "sublet the premises"
REDACTED = " ".join(CLAUSE).replace(SECRET, "█")


def covered(paper, box):
    paper.fill(box)


def narrowly_covered(paper, box):
    paper.fill(pymupdf.Rect(box.x0, box.y0 + 3.5, box.x1, box.y1 - 2))


def marked(paper, box):
    paper.page.add_redact_annot(box, fill=BLACK)


def applied(paper, box):
    """The text is taken out of the file."""
    lines = [line.partition(SECRET) if SECRET in line else (line, "", "") for line in CLAUSE]
    paper.page.add_redact_annot(paper.page.rect, fill=False)
    paper.page.apply_redactions()
    for row, (before, _, after) in enumerate(lines):
        paper.write(before, 40, 60 + 14 * row)
        paper.write(after, box.x1, 60 + 14 * row)
    paper.fill(box)


def highlighted(paper, box):
    highlight = paper.page.add_highlight_annot(box)
    highlight.set_colors(stroke=BLACK)
    highlight.update()


def shaded(paper, box):
    paper.page.draw_rect(box, color=None, fill=BLACK, width=0, overlay=False)


def word_by_word(paper, box):
    for x0, x1 in ((0, 30), (32, 48), (50, box.width)):
        paper.fill(pymupdf.Rect(box.x0 + x0, box.y0, box.x0 + x1, box.y1))


def clause(redact):
    paper = Paper(*CLAUSE)
    redact(paper, paper.place(SECRET))
    return paper


WAYS = [covered, narrowly_covered, marked, applied, highlighted, shaded, word_by_word]


@pytest.mark.parametrize("redact", WAYS)
@pytest.mark.parametrize("degrees", [0, 90])
def test_a_redaction_leaves_a_sign_in_its_sentence(redact, degrees):
    assert passage_of(turned(clause(redact).pdf(), degrees)).text == REDACTED


@pytest.mark.parametrize("redact", [covered, marked, applied])
def test_a_copy_and_a_rectangle_have_the_sign_too(redact):
    pdf = clause(redact).pdf()
    copied = chromium_text(pdf)
    fixed = fix_copy(Reader(pdf), copied[copied.index("entitled") : copied.index(" Sample")], "pdfium")
    assert fixed.passage.text == "entitled to █ to Jane"
    assert fixed.repaired
    assert Reader(pdf).area(1, Box(0, 45, 440, 64)).text == CLAUSE[0].replace(SECRET, "█")


@pytest.mark.parametrize("copied", [SECRET, "the premises"])
def test_a_copy_of_only_what_is_hidden_gives_the_sign(copied):
    assert fix_copy(Reader(clause(covered).pdf()), copied, "pdfium").passage.text == "█"


@pytest.mark.parametrize("form", [FileFormat.MARKDOWN, FileFormat.HTML])
def test_neither_the_text_nor_a_link_under_it_reaches_a_converted_file(form):
    paper = Paper(*CLAUSE)
    paper.page.insert_link({"kind": pymupdf.LINK_URI, "from": paper.place(SECRET), "uri": "https://sublet.example"})
    covered(paper, paper.place(SECRET))
    content = convert(Reader(paper.pdf()), [1], form, "Lease")[0].decode()
    assert "to █ to" in content
    assert "sublet" not in content


def test_a_redacted_cell_keeps_its_place_in_its_table():
    paper = Paper()
    for row, cells in enumerate([("Name", "Account", "Sum"), ("Robin", "12345678", "10"), ("Sam", "87654321", "20")]):
        for column, text in enumerate(cells):
            paper.write(text, 40 + 110 * column, 60 + 20 * row)
    covered(paper, paper.place("12345678"))
    assert "Robin\t█\t10" in Reader(paper.pdf()).table_in(1, Box(0, 0, 440, 200)).text
    assert "12345678" not in repr(read_tables(Reader(paper.pdf()), [1], [Box(0, 0, 440, 200)], False))


def test_a_repaired_copy_gives_the_sign_and_warns_that_the_text_is_still_in_the_file():
    paper = Paper(pdf=documents.healthy())
    paper.fill(paper.page.search_for("weekdays")[0])
    content, repair = repaired_pdf(Reader(paper.pdf()))
    assert "on █" in chromium_text(content)
    assert "eekday" not in chromium_text(content)
    assert "under a black box" in repair.warnings[0]


def test_an_exemption_that_is_written_on_the_box_comes_after_the_sign():
    paper = Paper(*CLAUSE)
    box = paper.place(SECRET)
    applied(paper, box)
    paper.write("(b)(6)", box.x0 + 2, box.y0 + 6, size=6, colour=(1, 1, 1))
    assert words_of(paper.pdf()) == REDACTED.replace("█", "█ (b)(6)")


def test_a_whole_line_that_was_taken_out_leaves_a_sign():
    paper = Paper(CLAUSE[0], "", CLAUSE[2])
    paper.fill(Paper(*CLAUSE).place(CLAUSE[1]))
    assert words_of(paper.pdf()) == f"{CLAUSE[0]} █ {CLAUSE[2]}"


@pytest.mark.parametrize("has_layer", [False, True])
def test_a_black_box_on_a_scan_leaves_a_sign(has_layer):
    scan = Paper(pdf=clause(covered).scan())
    for row, line in enumerate(CLAUSE * has_layer):
        scan.page.insert_text((40, 60 + 14 * row), line, fontsize=11, render_mode=3)
    assert words_of(scan.pdf()) == REDACTED


def test_what_is_only_marked_for_redaction_on_a_scan_is_not_read():
    scan = Paper(pdf=Paper(*CLAUSE).scan())
    marked(scan, Paper(*CLAUSE).place(SECRET))
    assert words_of(scan.pdf()) == REDACTED


def bars_with_figures(paper):
    for row, (name, figure) in enumerate([("North", 30), ("South", 20), ("East", 12)]):
        paper.write(name, 40, 120 + 16 * row)
        paper.fill((80, 111 + 16 * row, 80 + 4 * figure, 122 + 16 * row))
        paper.write(str(figure), 84 + 4 * figure, 120 + 16 * row)


def key(paper):
    for x, name, colour in ((40, "Coal", BLACK), (140, "Gas", (0.5, 0.5, 1))):
        paper.fill((x, 111, x + 22, 121), colour)
        paper.write(name, x + 26, 120)


def dark_header(paper):
    paper.fill((40, 100, 400, 116))
    paper.write("Terms of payment", 44, 112, colour=(1, 1, 1))


def navy_band(paper):
    paper.fill((paper.write("Annual report", 40, 120) + 5, 111, 400, 122), (0.05, 0.1, 0.24))


def square_bullet(paper):
    paper.fill((40, 112, 48, 120))
    paper.write("A point", 54, 120)


@pytest.mark.parametrize("draw", [bars_with_figures, key, dark_header, navy_band, square_bullet])
def test_black_artwork_is_no_redaction(draw):
    paper = Paper(*CLAUSE)
    draw(paper)
    assert "█" not in words_of(paper.pdf())
