import pytest
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.blocks import Formula, FormulaBlock, PageBox, Picture
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Style
from clearcopy.model.hints import BlockHint, Hints, InlineHint
from clearcopy.model.maths import Fraction, Symbol, Variant

from tests.factory import tables
from tests.factory.glyphs import PROSE, end_of, line, lines, page, row_by_row, turned, wrapped

SMALL = Style(7)
BEFORE = ["The keeper found that the height of the tide in", "the sound on any given day of the year is equal to"]
AFTER = ["where the letters are those of the green book."]


def fraction(x, y):
    """As it is drawn: a over b, beside a sign on the baseline."""
    return line("±", x, y) + line("a", x + 6, y - 4, SMALL) + line("b", x + 6, y + 4, SMALL)


def formula():
    a, b = (Symbol(letter, variant=Variant.ITALIC) for letter in "ab")
    return Formula("±a/b", (Symbol("±"), Fraction((a,), (b,))))


def inline(glyphs, own):
    x, y = own[0].origin
    return InlineHint(formula(), indices(glyphs, own), Box(x, y - 10, end_of(own), y))


def indices(glyphs, own):
    return tuple(map(glyphs.index, own))


def blocks_of(glyphs, hints, selected=None):
    return flow([(lay_out(page(glyphs), hints), selected)])


def with_display(make_block, angle=0):
    own = turned(fraction(150, 235), angle)
    glyphs = turned(lines(BEFORE) + lines(AFTER, y=258), angle) + own
    block = make_block(PageBox(1, Box.around(glyph.box for glyph in own)))
    return glyphs, Hints(blocks=(BlockHint(block, indices(glyphs, own)),))


@pytest.mark.parametrize("angle", [0, 90])
def test_a_displayed_formula_keeps_its_place_in_its_sentence(angle):
    passage = to_passage(blocks_of(*with_display(lambda start: FormulaBlock(formula(), start), angle)))
    assert passage.text.split("\n") == [" ".join(BEFORE), "±a/b", AFTER[0]]
    assert "\n\n$$\\pm\\frac{a}{b}$$\n\n" in passage.markdown
    assert "<mo>±</mo><mfrac><mi>a</mi><mi>b</mi></mfrac>" in passage.html


def test_a_figure_comes_after_the_sentence_that_it_interrupts_and_takes_its_labels_along():
    blocks = blocks_of(*with_display(lambda start: Picture(b"", "image/png", "", start)))
    assert to_passage(blocks).text == " ".join(BEFORE + AFTER)
    assert isinstance(blocks[-1], Picture)


def test_a_figure_with_no_text_is_read_in_its_own_column():
    figure = Picture(b"", "image/png", "", PageBox(1, Box(72, 275, 250, 330)))
    glyphs = row_by_row(wrapped(PROSE.capitalize()) + wrapped(PROSE.capitalize() * 2, x=320))
    assert [block is figure for block in blocks_of(glyphs, Hints(blocks=(BlockHint(figure),)))] == [False, True, False]


def test_a_block_comes_only_if_some_of_it_is_selected():
    glyphs, hints = with_display(lambda start: FormulaBlock(formula(), start))
    assert to_passage(blocks_of(glyphs, hints, {len(glyphs) - 1})).text == "±a/b"
    assert to_passage(blocks_of(glyphs, hints, {0, 1, 2})).text == "The"


def test_a_page_may_hold_nothing_but_a_block():
    glyphs = fraction(150, 235)
    hint = BlockHint(FormulaBlock(formula(), PageBox(1, Box(150, 225, 160, 241))), (0, 1, 2))
    assert to_passage(blocks_of(glyphs, Hints(blocks=(hint,)))).text == "±a/b"


def test_inline_formulas_stay_whole_and_apart_within_their_line():
    start = line("It rises by")
    first, second = fraction(end_of(start) + 3, 200), fraction(end_of(start) + 16, 200)
    glyphs = start + first + second + line("each hour.", end_of(second) + 3)
    hints = Hints(inline=tuple(inline(glyphs, own) for own in (first, second)))
    passage = to_passage(blocks_of(glyphs, hints))
    assert passage.text == "It rises by ±a/b ±a/b each hour."
    assert passage.markdown == r"It rises by $\pm\frac{a}{b}$ $\pm\frac{a}{b}$ each hour."


def test_a_table_s_cell_may_hold_an_inline_formula():
    glyphs = tables.set_rows(tables.FARES)
    found = tables.laid_out(glyphs).hints
    last = found.tables[0].cells[-1].glyphs
    hints = Hints(found.tables, inline=(inline(glyphs, [glyphs[index] for index in last]),))
    assert to_passage(blocks_of(glyphs, hints)).markdown.endswith(r"| 24.00 | $\pm\frac{a}{b}$ |")
