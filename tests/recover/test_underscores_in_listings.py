from clearcopy.model.geometry import Box
from clearcopy.recover.underscores import with_underscores

from tests.factory.glyphs import line


def test_two_underscores_are_found_where_a_listing_has_spread_them():
    bars = [Box(x, 199.8, x + 3, 200.2) for x in (89, 95, 122, 128)]
    glyphs, _ = with_underscores(line("init", 100), bars)
    assert "".join(glyph.text for glyph in glyphs) == "__init__"
