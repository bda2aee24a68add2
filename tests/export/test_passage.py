from html import unescape

import pytest
from clearcopy.export.passage import to_passage
from clearcopy.model.blocks import Kind, Look, Paragraph, Run
from clearcopy.model.geometry import Box
from clearcopy.model.passage import Doubt
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render


def item(label, text, level=1):
    return Paragraph((Run(text),), Kind.LIST_ITEM, level, (Run(label),))


@given(st.lists(st.sampled_from([*"\\`*_[]()<>#+-=!|~&.1a ", "&amp;", "<b>", "1. ", "\n"]), max_size=12))
def test_markup_in_a_pdf_stays_text(pieces):
    text = "\n".join(filter(None, (" ".join(row.split()) for row in "".join(pieces).split("\n")))) or "a"
    passage = to_passage([Paragraph((Run(text),))])
    for html in (passage.html.replace("<br>", "\n"), rendered(passage.markdown).strip().replace("<br />", "")):
        inside = html.removeprefix("<p>").removesuffix("</p>")
        assert "<" not in inside
        assert unescape(inside) == text


@pytest.mark.parametrize("address", ["javascript:alert(1)", "file:///etc/passwd", "data:text/html,x", "fares.html"])
def test_other_links_than_web_and_mail_are_dropped(address):
    passage = to_passage([Paragraph((Run("fares", Look(link=address)),))])
    assert (passage.html, passage.markdown) == ("<p>fares</p>", "fares")


def test_a_links_address_cannot_break_out_of_its_markup():
    passage = to_passage([Paragraph((Run("fares", Look(link='https://example.org/a b)"><i>')),))])
    assert passage.html == rendered(passage.markdown).strip()
    assert passage.html == '<p><a href="https://example.org/a%20b%29%22%3E%3Ci%3E">fares</a></p>'


@pytest.mark.parametrize(("before", "bold", "after"), [("a ", "b", " c"), ("a", "(b)", "c"), ('"', "b", '"')])
def test_bold_survives_markdown_wherever_it_stands(before, bold, after):
    markdown = to_passage([Paragraph((Run(before), Run(bold, Look(bold=True)), Run(after)))]).markdown
    assert f"<b>{bold}</b>" in rendered(markdown).replace("strong>", "b>")


def test_code_cannot_close_its_own_fence():
    markdown = to_passage([Paragraph((Run("```\n<b>"),), Kind.CODE)]).markdown
    assert rendered(markdown) == "<pre><code>```\n&lt;b&gt;\n</code></pre>\n"


def test_lists_nest_and_keep_their_numbers():
    html = to_passage([item("3.", "Pack"), item("•", "coat", 2), item("4.", "Board"), item("9.", "Land")]).html
    assert html.replace("\n", "") == (
        '<ol type="1" start="3"><li>Pack<ul><li>coat</li></ul></li><li>Board</li></ol>'
        '<ol type="1" start="9"><li>Land</li></ol>'
    )


def test_markdown_does_not_renumber_a_list_with_a_gap():
    assert "9. Land" in rendered(to_passage([item("3.", "Pack"), item("9.", "Land")]).markdown)


def test_a_clause_keeps_its_label():
    assert to_passage([item("(iv)", "Fares")]).html == "<p>(iv) Fares</p>"


@pytest.mark.parametrize(("shape", "stretches"), [("", [(1, 3)]), ("ring", [(1, 2), (2, 3)])])
def test_neighbouring_doubts_merge_unless_they_can_be_corrected_by_shape(shape, stretches):
    doubt = Doubt(0, 0, 1, Box(0, 0, 1, 1), "ocr", 0.2, shape)
    passage = to_passage([Paragraph((Run("𠮷"), Run("O", doubt=doubt), Run("0", doubt=doubt)))])
    assert [(each.start, each.end) for each in passage.doubts] == stretches
