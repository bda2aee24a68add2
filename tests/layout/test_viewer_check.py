"""Layout is sabotaged, and the words of a sound layer must still come whole."""

import pytest
from clearcopy.layout.lines import fragments, line, spaces
from clearcopy.layout.lines import line as lines
from clearcopy.pipeline.reader import Reader

from tests.factory.damage import in_helvetica
from tests.factory.documents import PARAGRAPHS, healthy

TEXT = " ".join(PARAGRAPHS)


def zip_lines(monkeypatch):
    for module in (fragments, lines):
        monkeypatch.setattr(module, "on_one_line", lambda y, size, other_y, _: abs(y - other_y) < 1.5 * size)


def blow_words_up(monkeypatch):
    monkeypatch.setattr(spaces, "_narrowest_space", lambda *_: -1)
    monkeypatch.setattr(spaces, "TIGHTEST_SPACE", -1)
    monkeypatch.setattr(spaces, "_script_space", lambda *_: -1)


def glue_words(monkeypatch):
    monkeypatch.setattr(lines, "with_spaces", lambda rows: rows)


def reverse_lines(monkeypatch):
    honest = line.with_spaces
    monkeypatch.setattr(lines, "with_spaces", lambda rows: [row[::-1] for row in honest(rows)])


@pytest.mark.parametrize("sabotage", [zip_lines, blow_words_up, glue_words, reverse_lines])
def test_words_that_layout_tears_up_come_as_the_viewer_has_them(monkeypatch, sabotage):
    sabotage(monkeypatch)
    reader = Reader(healthy())
    assert " ".join(reader.text([1]).text.split()) == TEXT
    assert any(stanza.is_as_viewed for stanza in reader.layout(1).stanzas)


def test_a_good_layout_stands_and_the_viewer_is_not_even_asked():
    reader = Reader(healthy())
    assert not any(stanza.is_as_viewed for stanza in reader.layout(1).stanzas)
    assert "pdfium" not in vars(reader.file)


def test_spaces_that_the_viewer_lacks_are_still_put_in():
    text = "I am at a loss to see it as a fit end"
    words = "".join(f"({word}) -90 " for word in text.split())
    assert Reader(in_helvetica(f"BT /F 12 Tf 72 700 Td [{words}] TJ ET")).text([1]).text == text
