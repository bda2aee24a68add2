"""Reading a copy from the picture, where the user doesn't trust the text layer."""

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, VIEWER
from tests.factory import documents

# The two look the same, so that only OCR, which knows no Cyrillic here, gives the Latin letter.
LAYER = {"o": "о"}
TEXT = "\n".join(documents.PARAGRAPHS)


def test_the_menu_reads_a_selection_from_the_picture(browser, site):
    browser.open(site.pdf(documents.typeset(documents.PARAGRAPHS, LAYER)))
    x0, y0, x1, y1 = browser.desktop.see("harbour office", VIEWER)
    browser.put_sentinel()
    browser.select_all()
    browser.choose("Read it from the picture", ((x0 + x1) / 2, (y0 + y1) / 2))
    assert browser.pasted(TEXT) == TEXT


def test_the_popup_reads_the_last_copy_from_the_picture(browser, site):
    browser.open(site.pdf(documents.typeset(documents.PARAGRAPHS, LAYER)))
    browser.copy_all()
    assert wait_for(lambda: browser.desktop.clipboard() == TEXT.translate(str.maketrans(LAYER)))
    browser.open_popup()
    browser.desktop.click_on("from the picture", POPUP)
    assert browser.pasted(TEXT) == TEXT
    browser.desktop.press("Escape")
