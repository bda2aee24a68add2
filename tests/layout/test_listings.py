import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.lines.directions import directions
from clearcopy.layout.lines.fragments import find_fragments
from clearcopy.layout.not_cells import glyphs_unlike_cells
from clearcopy.layout.page import lay_out
from clearcopy.model.blocks import Formula
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Source, Style
from clearcopy.model.hints import Hints, InlineHint
from clearcopy.model.page import Page

from tests.factory.glyphs import PROSE, end_of, line, lines, page, pasted, wrapped
from tests.factory.listings import (
    MONO,
    PYTHON,
    ROMAN,
    STEP,
    fixed_columns,
    flexible_columns,
    numbered,
    verbatim,
    width_of,
)

INTRO = PROSE.capitalize()
BOLD = Style(10, bold=True)
EVERY_LINE = {row: str(row + 1) for row in range(8)}


def among_prose(glyphs):
    return pasted(wrapped(INTRO, 80) + glyphs + wrapped(INTRO, 80, y=500))


def fenced(passage):
    return passage.markdown.split("```")[1].strip("\n")


def unlike_cells(glyphs):
    return glyphs_unlike_cells(find_fragments(directions(glyphs, range(len(glyphs)))[0].chars), ())


@pytest.mark.parametrize("glyphs", [verbatim(PYTHON), fixed_columns(PYTHON, MONO), fixed_columns(PYTHON, ROMAN)])
@pytest.mark.parametrize("numbers", [{}, EVERY_LINE, {4: "5"}])
def test_a_listing_keeps_its_exact_spacing_and_loses_its_numbers(glyphs, numbers):
    passage = among_prose(numbered(glyphs, numbers))
    assert passage.text == f"{INTRO}\n{PYTHON}\n{INTRO}"
    assert fenced(passage) == PYTHON


def test_the_padding_of_flexible_columns_is_no_space():
    code = "def fill(self, items):\n    if self.tilt(items):\n        self.list = items.lift()\n    return self.list"
    assert fenced(among_prose(flexible_columns(code, ROMAN))) == code


def test_a_font_that_does_not_call_itself_monospaced_is_known_by_its_widths():
    assert fenced(among_prose(verbatim(PYTHON, style=Style(10, font=7)))) == PYTHON


def test_a_minus_that_was_deciphered_as_a_dash_is_a_minus():
    glyphs = fixed_columns(PYTHON.replace("-", "—"), ROMAN)
    read = [glyph._replace(source=Source.DECIPHERED) if glyph.text == "—" else glyph for glyph in glyphs]
    assert fenced(among_prose(read)) == PYTHON
    assert "—" in fenced(among_prose(glyphs))


def test_python_runs_with_the_quotes_and_minus_signs_of_tex():
    printed = PYTHON.translate(str.maketrans("'\"-*", "’”−∗")).replace("of all", "of␣all")
    names = {}
    exec(fenced(among_prose(fixed_columns(printed, ROMAN))), names)
    assert names["fares"]([3, 40]) == {"sum": 9, "of all": 2}


def test_a_curly_quote_stays_in_a_font_that_has_straight_ones():
    code = "name = 'the keeper’s book'\nprint(name)"
    assert fenced(among_prose(verbatim(code))) == code


def test_the_labels_of_a_program_are_no_line_numbers():
    code = "10 x = 1\n20 y = x + 1\n30 print(y)"
    assert fenced(among_prose(verbatim(code))) == code


def test_a_line_that_the_listing_wrapped_is_one_again():
    rows = ["def log(hour):", "    print('the ferry left the northern quay at',", "       hour)", "    return hour"]
    passage = among_prose(numbered(verbatim("\n".join(rows)), {0: "1", 1: "2", 3: "3"}))
    assert fenced(passage) == "\n".join([rows[0], f"{rows[1]} hour)", rows[3]])


@pytest.mark.parametrize("shift", [0, 41.3])
def test_a_listing_keeps_its_indents_over_a_page_break(shift):
    rows = PYTHON.split("\n")
    first = wrapped(INTRO, 80) + verbatim("\n".join(rows[:3]), y=680)
    second = verbatim("\n".join(rows[3:]), 100 + shift, 80) + wrapped(INTRO, 80, 72 + shift, 300)
    assert fenced(pasted(first, second)) == PYTHON


def test_a_part_of_a_listing_comes_without_its_numbers():
    glyphs = numbered(verbatim(PYTHON), EVERY_LINE)
    selected = {at for at, glyph in enumerate(glyphs) if 300 + 2 * STEP < glyph.origin.y < 300 + 5 * STEP}
    assert to_passage(flow([(lay_out(page(glyphs)), selected)])).text.split("\n") == PYTHON.split("\n")[3:5]


def step(keyword, rest, row, depth):
    start = line(keyword, 100 + 15 * depth, 300 + row * STEP, BOLD) if keyword else []
    return start + line(rest, end_of(start) + 3 if start else 100 + 15 * depth, 300 + row * STEP)


def test_an_algorithm_keeps_its_steps_and_their_depth():
    steps = [("while", "sheep are left", 0), ("if", "the boat is full", 1), ("", "n ← n − 1", 2), ("end", "", 0)]
    glyphs = [glyph for row, (word, rest, depth) in enumerate(steps) for glyph in step(word, rest, row, depth)]
    passage = among_prose(numbered(glyphs, {row: f"{row + 1}:" for row in range(4)}))
    assert fenced(passage) == "while sheep are left\n   if the boat is full\n      n ← n − 1\nend"


def test_all_between_the_rules_of_an_algorithm_is_its_steps():
    steps = ["Count the sheep", "Load the mail", "Cast off"]
    glyphs = line("Algorithm 1 Leaving", 100, 284) + lines(steps, 100, 300)
    rules = tuple(Box(98, y, 400, y + 0.4) for y in (273, 288, 330))
    passage = to_passage(flow([(lay_out(Page(1, 600, 800, tuple(glyphs), rules)), None)]))
    assert fenced(passage) == "\n".join(steps)


def test_a_listing_is_kept_from_the_search_for_tables():
    glyphs = numbered(verbatim("WIDTH  = 640  # dots\nHEIGHT = 480  # dots\nDEPTH  = 24   # bits"), {0: "1", 1: "2"})
    assert unlike_cells(glyphs) == set(range(len(glyphs)))


@pytest.mark.parametrize(
    "glyphs",
    [
        verbatim("01/05  CARD #4411 CAFE_1    12.50\n02/05  TRANSFER (RENT)    700.00\n09/05  INTEREST(GROSS)    0.12"),
        verbatim("max_depth    3\nn_jobs       None\nmin_split    2"),
        verbatim("The parties agree (see Schedule A);\nthat the vessel(s) be kept in repair;\nand that it sail daily."),
        lines(["f(x) = {a, b}", "g(x) = f(x) + 1", "h(x) = g(x) + 2"], style=Style(10, italic=True)),
    ],
)
def test_statements_tables_typescripts_and_equations_are_no_listings(glyphs):
    assert not unlike_cells(glyphs)


def test_a_sentence_is_not_joined_around_the_code_that_it_shows():
    before, after = "To count all the sheep that are on the boat we call the", "function, which is quick enough."
    text = pasted(line(before, y=280) + verbatim("n = count(sheep)\nprint(n)") + line(after, y=335)).text
    assert text.split("\n") == [before, "n = count(sheep)", "print(n)", after]


def test_a_scanned_listing_keeps_its_indents_though_its_sizes_and_widths_are_estimates():
    scanned = [
        glyph._replace(
            origin=Point(glyph.origin.x + (5 - width_of(glyph.text, ROMAN) / 2) / 2, glyph.origin.y),
            advance=width_of(glyph.text, ROMAN) / 2,
            style=Style(9 if glyph.origin.y % 24 else 10.5),
            source=Source.OCR,
        )
        for glyph in verbatim(PYTHON)
    ]
    assert fenced(among_prose(scanned)) == PYTHON


def test_what_was_taken_for_a_formula_in_a_program_is_code():
    glyphs = verbatim(PYTHON)
    start = "".join(glyph.text for glyph in glyphs).index("2-1")
    room = Box.around(glyph.box for glyph in glyphs[start : start + 3])
    hints = Hints(inline=(InlineHint(Formula("2 − 1", "2 - 1"), (start, start + 1, start + 2), room),))
    assert fenced(to_passage(flow([(lay_out(page(glyphs), hints), None)]))) == PYTHON
