import random
from collections import Counter

import pytest
from clearcopy.export.files import to_file
from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.maths.finder import PageFormulas
from clearcopy.layout.page import lay_out
from clearcopy.model.conversion import FileFormat
from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph, Style
from clearcopy.model.hints import Hints
from clearcopy.model.maths import GlyphForm, Typography, Variant
from clearcopy.model.page import Page

SIGNS = [*"𝑥𝑦𝐀ℝα12ab=+−,.()[]{}|∑∫√ˆ¯→′/⎛⎝⎧⎨⎩⏟⏞\u0338\u20d7\ufffd", "lim", "sin"]


def jumble(seed):
    """Signs of any size and height, thrown together with rules."""
    chance = random.Random(seed)
    forms = {}
    for number in range(len(SIGNS)):
        top = -chance.choice((0.3, 0.7, 0.7, 1.5))
        forms[number] = GlyphForm(
            Box(0, top, 0.5, top + chance.choice((0.1, 0.7, 0.9, 2.5))), 0.5, Variant.UPRIGHT, True
        )
    glyphs = []
    for _ in range(120):
        number, size = chance.randrange(len(SIGNS)), chance.choice((10, 10, 7, 5))
        origin = Point(100 + 2.5 * chance.randrange(50), 100 + 3 * chance.randrange(20))
        glyphs.append(
            Glyph(SIGNS[number], origin, chance.choice((0, size / 2, size / 2)), Style(size), specimen=number)
        )
    starts = [Point(*chance.choice(glyphs).origin) for _ in range(15)]
    rules = tuple(Box(x, y + 2, x + chance.choice((5, 10, 20)), y + 2.4) for x, y in starts)
    return Page(1, 600, 800, tuple(glyphs), rules), Typography(forms)


@pytest.mark.parametrize("seed", range(20))
def test_however_odd_a_page_is_each_glyph_is_in_one_formula_at_most_and_every_format_is_written(seed):
    page, typography = jumble(seed)
    hints = PageFormulas(page, typography, is_typeset=True).added_to(Hints())
    uses = Counter(index for hint in (*hints.inline, *hints.blocks) for index in hint.glyphs)
    assert set(uses.values()) == {1}
    blocks = flow([(lay_out(page, hints), set(range(0, 120, 1 + seed % 2)))])
    assert "<math" in to_passage(blocks).html
    assert seed > 2 or to_file(blocks, FileFormat.WORD, "", (600, 800)).startswith(b"PK")


def test_prose_above_a_sum_in_large_type_is_not_its_limit():
    """The measures are LibreOffice's."""
    letter, large = (GlyphForm(Box(0, top, 0.5, 0.1), 0, Variant.UPRIGHT, top < -0.7) for top in (-0.7, -0.8))
    prose = [Glyph(text, Point(91 + 6 * at, 100), 6, Style(12), specimen=0) for at, text in enumerate("thus")]
    total = Glyph("∑", Point(96, 124), 14, Style(17.5), specimen=1)
    page = Page(1, 600, 800, (*prose, total, Glyph("𝑥", Point(112, 121), 6, Style(12), specimen=0)))
    hints = PageFormulas(page, Typography({0: letter, 1: large}), is_typeset=True).added_to(Hints())
    assert [sorted(hint.glyphs) for hint in (*hints.inline, *hints.blocks)] == [[4, 5]]
