"""Copies that are not the viewer's stay as they are, even if their text is in the PDF."""

from tests.browser.session import VIEWER
from tests.factory import documents

# Its 3 and 8 are swapped, so the page's "2031-486" copies as this.
RAW = "2081-436"
SWAPPED = documents.broken(fault="digits-swapped")
TEXT = "\n".join(documents.PARAGRAPHS)


def test_a_copy_from_the_page_round_an_embedded_pdf_is_left_alone(browser, site):
    frame = f'<iframe src="{site.pdf(SWAPPED)}" width="1200" height="700"></iframe>'
    browser.open(site.page(f'<input value="Invoice {RAW}" style="display: block; width: 1200px; height: 50px">{frame}'))
    browser.desktop.see("harbour office", VIEWER)
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT

    browser.copy_all(at=(600, 135))
    assert browser.settled_clipboard() == f"Invoice {RAW}"


def test_copies_from_the_address_bar_and_other_programs_are_left_alone(browser, site):
    address = site.pdf(SWAPPED)
    browser.open(f"{address}#{RAW}", address.rpartition("/")[2])
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT

    browser.copy(lambda: browser.desktop.press("ctrl+l", "End", *["shift+Left"] * len(RAW)))
    assert browser.settled_clipboard() == RAW

    with browser.another_window_in_front():
        browser.desktop.copy_in_another_program(f"Invoice {RAW}")
        assert browser.settled_clipboard() == f"Invoice {RAW}"
    browser.desktop.click(900, 760)
    assert browser.settled_clipboard() == f"Invoice {RAW}"
