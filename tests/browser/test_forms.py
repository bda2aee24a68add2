"""What a contract or a form draws comes along with a selection that passes over it."""

import pymupdf

from tests.factory import documents


def test_a_dragged_selection_has_its_strikes_redactions_and_check_boxes(browser, site):
    document = pymupdf.open(stream=documents.healthy())
    page = document[0]
    page.add_strikeout_annot(page.search_for("glazed")[0])
    page.draw_rect(page.search_for("packed")[0], color=None, fill=(0, 0, 0), width=0)
    for y, label in ((186, "Paid by transfer"), (203, "Paid in cash today")):
        page.draw_rect((72, y - 10, 83, y + 1), width=0.7)
        page.insert_text((90, y), label, fontsize=12)
    page.draw_polyline([(74, 181), (77, 185), (82, 177)], width=1.2)
    browser.open(site.pdf(document.tobytes()))
    browser.copy(lambda: browser.select_words("boxes", "today"))
    rest = documents.PARAGRAPHS[1].partition("packed")[2]
    expected = f"boxes of ~~glazed~~ jam jars were █{rest}\n☒ Paid by transfer\n☐ Paid in cash today"
    assert browser.pasted(expected) == expected
