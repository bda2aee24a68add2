"""A selection of running text over a page's or a column's end."""

import json
import subprocess
import sys

import pymupdf
import pytest
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.jobs.text import read_text
from clearcopy.pipeline.reader import Reader

from tests.bridge.client import host
from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, broken
from tests.factory.reading import chromium_text

OPENING = [
    "The ferry left the northern quay at dawn and then",
    "carried mail, sheep and seven passengers over the",
    "sound, where a keeper who had watched it for many",
]
ENDING = [
    "years wrote the hour of each crossing into a green",
    "book that nobody but his own daughter ever opened",
    "or read.",
]
FINISHED = [*OPENING[:2], "sound."]
FIRST, LAST = "a keeper", "each crossing"
SENTENCE = "a keeper who had watched it for many years wrote the hour of each crossing"
NOTE = "* The keeper was paid by the county, and by the season."


def text(rows, x=60, y=100, size=10):
    return lambda page: page.insert_text((x, y), rows, fontsize=size, lineheight=1.2)


def table(x=60, y=100):
    def draw(page):
        for row, cells in enumerate([("Port", "Sheep", "Mail"), ("Oban", "120", "14"), ("Mull", "85", "9")]):
            for column, cell in enumerate(cells):
                box = pymupdf.Rect(0, 0, 70, 18) + (x + 70 * column, y + 18 * row) * 2
                page.draw_rect(box)
                page.insert_text((box.x0 + 4, box.y1 - 5), cell, fontsize=10)

    return draw


def figure(x=60, y=100):
    parts = [text("north", x + 20, y + 20), text("south", x + 120, y + 60), text("Figure 1: The sound.", x, y + 110)]
    return lambda page: [page.draw_rect((x, y, x + 200, y + 90)), *(part(page) for part in parts)]


def head(words):
    return text(words, y=40, size=8)


def pdf_of(*pages):
    document = pymupdf.open()
    for parts in pages:
        page = document.new_page(width=600, height=800)
        for part in parts:
            part(page)
    return document.tobytes()


def dragged(pdf, first=FIRST, last=LAST):
    both = "\n".join(chromium_text(pdf, number) for number in range(1, len(pymupdf.open(stream=pdf)) + 1))
    return both[both.index(first) : both.index(last, both.index(first)) + len(last)]


def fixed(pdf, first=FIRST, last=LAST, **options):
    passage = fix_copy(Reader(pdf), dragged(pdf, first, last), "pdfium", **options).passage
    return passage.text, [each.kind for each in passage.left_out]


def with_a_note():
    return pdf_of(
        [text(OPENING, y=660), text(NOTE, y=715, size=8), text("1", 300, 770)],
        [head("Tales of the sound"), text(ENDING), text("2", 300, 770)],
    )


def test_footnotes_and_running_heads_are_left_out_and_can_be_kept():
    assert fixed(with_a_note()) == (SENTENCE, ["footnote", "running-head", "running-head"])
    whole, left_out = fixed(with_a_note(), whole=True)
    assert (set(whole.split("\n")), left_out) == ({SENTENCE, "1", "Tales of the sound", NOTE}, [])


def test_whole_pages_keep_everything():
    pasted, left_out = fixed(with_a_note(), OPENING[0], "or read.\n2")
    assert ({"1", "2", "Tales of the sound", NOTE} < set(pasted.split("\n")), left_out) == (True, [])


def test_a_selection_that_starts_in_a_footnote_keeps_it():
    assert "paid by the county" in fixed(with_a_note(), "paid by")[0]


@pytest.mark.parametrize(("draw", "kind"), [(figure, "figure"), (table, "table")])
def test_what_stands_atop_the_next_page_or_column_is_left_out(draw, kind):
    assert fixed(pdf_of([text(OPENING, y=660)], [draw(), text(ENDING, y=260)])) == (SENTENCE, [kind])
    columns = [text(OPENING[:2] * 12 + OPENING), draw(320), text(ENDING[:2] * 6 + ENDING, 320, 260)]
    assert fixed(pdf_of(columns)) == (SENTENCE, [kind])


def test_a_footnote_above_a_figure_is_still_one():
    cited = [text(OPENING, y=400), text("7", 290, 420, 6), text("7 The county paid for the book.", y=460, size=8)]
    pasted, left_out = fixed(pdf_of([*cited, figure(y=520)], [text(ENDING)]))
    assert (pasted, left_out) == (SENTENCE.replace("many", "many⁷"), ["footnote", "figure"])


def test_a_table_between_two_paragraphs_of_one_column_stays():
    pasted, left_out = fixed(pdf_of([text(FINISHED), table(y=150), text(PARAGRAPHS[1][:85], y=240)]), "mail", "storm")
    assert ("Oban\t120\t14" in pasted, left_out) == (True, [])


def test_a_table_that_the_text_announces_stays():
    pdf = pdf_of([text([*OPENING[:2], "sound, as follows:"], y=660)], [table(), text(PARAGRAPHS[1][:85], y=240)])
    assert "Oban" in fixed(pdf, "mail", "storm")[0]


@pytest.mark.parametrize("line", [text("t = 2 d / v", 140), text("Exhibit 4", y=105), text("The Keeper", size=14)])
def test_a_formula_or_a_heading_atop_the_next_page_stays(line):
    pdf = pdf_of([text(FINISHED, y=660)], [line, text(["Then he", *ENDING][1:], y=125)])
    pasted, left_out = fixed(pdf, "mail")
    assert (len(pasted.split("\n")), left_out) == (3, [])


def test_a_running_head_is_known_from_a_page_that_is_not_selected():
    pages = [[text(FINISHED, y=660)], [head("Tales of the sound"), text(PARAGRAPHS[1][:85])]]
    others = [[text("Plates")]] * 5 + [[head("Tales of the sound"), text(ENDING)]]
    assert fixed(pdf_of(*pages), "mail", "storm")[1] == []
    assert fixed(pdf_of(*pages, *others), "mail", "storm")[1] == ["running-head"]


@pytest.mark.parametrize("spelling", ["pathnames", "path-names"])
def test_a_hyphen_follows_the_spelling_on_any_page(spelling):
    rows = ["The keeper of the harbour wrote all of the path-", "names of the island into a book that is green."]
    pdf = pdf_of([text(rows)], *[[text("Plates")]] * 3, [text(f"Nobody reads {spelling} today.")])
    assert fixed(pdf, "all of", "island")[0] == f"all of the {spelling} of the island"
    assert spelling in read_text(Reader(pdf), [1]).text


@pytest.mark.parametrize("spelling", ["pathnames", "path-names"])
def test_a_hyphen_follows_the_spelling_elsewhere_in_a_broken_font(spelling):
    wrapped = "The keeper of the harbour wrote down all of the very long path- names/numbers/and/places of the island."
    pdf = broken([PARAGRAPHS[1], wrapped, PAGE_BREAK, f"Nobody reads {spelling} today."], "wrong-tounicode")
    assert spelling in fix_copy(Reader(pdf), chromium_text(pdf), "pdfium").passage.text


def test_the_command_and_the_host_name_what_was_left_out(tmp_path):
    (path := tmp_path / "tales.pdf").write_bytes(pdf := with_a_note())
    command = [sys.executable, "-m", "clearcopy", "fix-copy", path, "--json"]
    done = subprocess.run(command, input=dragged(pdf), capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["left_out"][0] == {"kind": "footnote", "text": NOTE}
    assert "Left out a footnote: * The keeper" in done.stderr
    with host() as client:
        request = {"document": client.open(pdf), "copied": dragged(pdf)}
        assert client.ask("fix", **request)["left_out"][0] == {"kind": "footnote", "text": NOTE}
        assert NOTE in client.ask("fix", **request, whole=True)["text"]
