import io

import docx
import pymupdf
import pytest
from clearcopy.model.conversion import FileFormat
from clearcopy.model.geometry import Box
from clearcopy.pipeline.jobs.convert import convert
from clearcopy.pipeline.reader import Reader

from tests.factory.formulas import AFTER, BEFORE, LEFT, Sheet, displayed, fraction, in_prose, row, scripts, space, words
from tests.factory.reading import passage_of


def middle(pdf):
    return passage_of(pdf).markdown.partition(BEFORE)[2].partition(AFTER)[0].strip("\\\n ")


@pytest.mark.parametrize(
    ("parts", "markdown"),
    [
        (
            ["for each ", row("x∈A"), ", and (see ", row("y"), ") the ", row("n"), "th."],
            r"for each $x \in A$, and (see $y$) the $n$th.",
        ),
        (
            ["a price of $5 or $6 for ", row("x=1"), " in ", words("situ", "tiit")],
            r"a price of \$5 or \$6 for $x = 1$ in *situ*",
        ),
        (
            ["with ", words("x", "tiit"), " ", row("≤"), " 3 and ", words("y", "tiit"), " alike"],
            r"with $x \leq 3$ and $y$ alike",
        ),
        (["a rate of ", scripts(words("10"), above="−5"), " a day"], "a rate of $10^{-5}$ a day"),
        (["as ", row("x"), " was ", scripts(words("noted"), above=words("2"))], "as $x$ was noted<sup>2</sup>"),
    ],
)
def test_inline_formulas_are_told_from_the_prose_around_them(parts, markdown):
    assert middle(in_prose(*parts)) == markdown


def test_a_page_with_no_maths_fonts_has_no_formulas():
    pdf = in_prose("with ", words("n", "tiit"), " = 25 and ", words("p", "tiit"), " < 0.05")
    assert middle(pdf) == r"with *n* = 25 and *p* \< 0.05"


def test_a_stacked_fraction_in_a_recipe_keeps_its_bar():
    half = fraction(words("1"), words("2"), scale=0.7)
    assert "add 2 1/2 cups of milk" in passage_of(in_prose("add 2", half, " cups of milk")).text


def test_a_sum_in_a_ledger_is_no_fraction():
    sheet = Sheet().line(BEFORE).line("250", x=300).line("475", x=300)
    sheet.page.draw_line((300, 118), (317, 118), width=0.4)
    assert "/" not in passage_of(sheet.line(AFTER).pdf).text


def test_a_formula_that_is_broken_over_a_line_is_one():
    sheet = Sheet().line(BEFORE).line(AFTER[:-19], row("a+b=")).line(row("c+1"), " in all of the later years.")
    assert "$a + b = c + 1$ in all" in passage_of(sheet.pdf).markdown


def test_a_table_with_maths_stays_a_table_whose_numbers_stay_numbers():
    sheet = Sheet().line(BEFORE)
    rows = [(words("Model"), scripts("F", "1"), words("Share"))]
    rows += [(words(name), row("0.89±0.02"), fraction("1", "n", scale=0.7)) for name in ("Tide", "Wind", "Moon")]
    for number, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            sheet.put(cell, LEFT + 6 + 100 * col, 146 + 24 * number)
            sheet.page.draw_rect((LEFT + 100 * col, 130 + 24 * number, LEFT + 100 * col + 100, 154 + 24 * number))
    passage = passage_of(sheet.pdf)
    assert "Model\tF₁\tShare\nTide\t0.89 ± 0.02\t1/n\n" in passage.text
    assert r"| Tide | 0.89 ± 0.02 | $\frac{1}{n}$ |" in passage.markdown


@pytest.mark.parametrize(
    ("box", "latex"),
    [
        (Box(245, 105, 330, 150), r"y = \frac{a + b}{c} + z"),
        (Box(270, 105, 300, 123), "a + b"),
        (Box(262, 105, 296, 150), None),
    ],
)
def test_a_part_of_a_formula_comes_well_formed(box, latex):
    pdf = Sheet().line(BEFORE).display(row("y=", fraction("a+b", "c"), "+z"), x=250).line(AFTER).pdf
    markdown = Reader(pdf).area(1, box._replace(y0=107, y1=min(box.y1, 136))).markdown
    assert markdown == f"$${latex}$$" if latex else markdown.startswith("$$") and r"\frac{a +" in markdown


def test_a_display_on_a_scan_is_marked_and_comes_as_a_picture():
    page = pymupdf.open(stream=displayed(row("y=", fraction("a+b", "c"), "+z=w")))[0]
    scan = pymupdf.open()
    sheet = scan.new_page(width=page.rect.width, height=220)
    sheet.insert_image(sheet.rect, pixmap=page.get_pixmap(dpi=200, colorspace="gray", clip=sheet.rect))
    reader = Reader(scan.tobytes())
    passage = reader.text([1])
    marked = [passage.text[doubt.start : doubt.end] for doubt in passage.doubts if doubt.source == "formula"]
    assert marked == passage.text.split("\n")[1:-1]
    assert marked[0].startswith("[unread formula: ")
    assert passage.html.count("<img") == 1
    assert len(docx.Document(io.BytesIO(convert(reader, [1], FileFormat.WORD, "")[0])).inline_shapes) == 1


def test_a_selection_of_prose_takes_along_a_formula_that_is_painted_after_all_of_it():
    sheet = Sheet().line(BEFORE).line("so that", space(3.3), "holds at dawn").line(AFTER).put(row("x=1"), 107, 115)
    reader = Reader(sheet.pdf)
    start = "".join(glyph.text for glyph in reader.page(1).glyphs).index("so that")
    assert reader.passage({1: set(range(start, start + 12))}).markdown == "so that $x = 1$ holds"


def test_an_interval_of_numbers_is_a_formula():
    assert (
        "lies in $[0, 1]$ at"
        in passage_of(in_prose("The share ", row("p"), " lies in ", row("[0, 1]"), " at all times.")).markdown
    )


def test_the_italic_point_of_a_number_is_no_emphasis():
    pdf = in_prose("The gain is about 0", words(".", "tiit"), "7 dB in the sound, which is as much as he had hoped.")
    assert "about 0.7 dB" in passage_of(pdf).markdown


def test_an_underscore_in_a_variable_s_name_does_not_end_its_formula():
    pdf = in_prose(
        "He counted ", row("n=k", words("_"), words("steps"), "+1"), " of them on the way down to the shore."
    )
    assert r"$n = k\_\text{steps} + 1$" in passage_of(pdf).markdown
