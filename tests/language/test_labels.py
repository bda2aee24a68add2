import pytest
from clearcopy.layout.page import lay_out
from clearcopy.model.blocks import Kind

from tests.factory import tables
from tests.factory.glyphs import line, page

CAPTIONS = ["Cuadro 3.", "Abbildung 4:", "Table 2.", "Tabella 5:", "Fig. 7.", "Tabel 1.", "Рис. 2.", "Table S1."]


@pytest.mark.parametrize("label", CAPTIONS)
def test_a_caption_is_one_in_prose_and_is_no_row_of_the_table_below_it(label):
    caption = line(label, y=tables.TOP - 2) + line("Fares", x=220, y=tables.TOP - 2)
    assert [stanza.kind for stanza in lay_out(page(line(f"{label} Fares"))).stanzas] == [Kind.CAPTION]
    assert tables.rows_in(caption + tables.set_rows(tables.FARES)) == tables.FARES


@pytest.mark.parametrize("sentence", ["Table 2 shows the fares", "Tablets cost more", "Plate iron is heavy"])
def test_a_sentence_that_starts_like_a_caption_is_none(sentence):
    assert [stanza.kind for stanza in lay_out(page(line(sentence))).stanzas] == [Kind.PARAGRAPH]


def test_a_tick_starts_an_item_in_prose_and_is_a_value_in_a_table():
    rows = [["Route", "Open", "Fare"], *([row[0], "✓", row[1]] for row in tables.FARES[1:])]
    assert [stanza.kind for stanza in lay_out(page(line("✓ Tickets"))).stanzas] == [Kind.LIST_ITEM]
    assert tables.rows_in(tables.set_rows(rows, lefts=(72, 220, 245))) == rows
