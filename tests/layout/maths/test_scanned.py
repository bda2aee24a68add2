from dataclasses import replace

import pytest
from clearcopy.layout.maths.scanned import scanned_displays

from tests.factory.glyphs import line, page
from tests.factory.tables import down

PROSE = "The ferry leaves the harbour every morning, unless the weather forbids it."


@pytest.mark.parametrize(
    ("text", "rules", "count"), [("y = a + b", 0, 1), ("y = a + b", 2, 1), ("y = a + b", 3, 0), ("(n = 469)", 0, 0)]
)
def test_the_heading_of_a_scanned_table_is_no_formula(text, rules, count):
    drawn = page(line(PROSE, 72, 100) + line(text, 200, 130) + line(PROSE, 72, 160))
    ruled = replace(drawn, rules=tuple(down(x, 115, 140) for x in (180, 300, 400)[:rules]))
    assert len(scanned_displays(ruled)) == count
