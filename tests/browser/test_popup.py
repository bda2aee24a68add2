"""The toolbar popup and the options."""

from tests.browser.desktop import wait_for
from tests.browser.session import MIDDLE, POPUP
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)


def test_the_popup_shows_the_diagnosis_and_restores_the_original(browser, site):
    browser.open(site.pdf(documents.broken(fault="digits-swapped")))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT
    browser.open_popup()
    browser.desktop.see("Broken text", POPUP)
    browser.desktop.click_on("Restore the original", POPUP)
    assert wait_for(lambda: "Invoice 2081-436" in browser.desktop.clipboard())
    browser.desktop.press("Escape")
    browser.desktop.click(300, 760)
    assert "Invoice 2081-436" in browser.settled_clipboard()


def test_a_site_that_is_switched_off_keeps_the_browser_s_copy(browser, site):
    browser.open(site.pdf(documents.broken(fault="digits-swapped")))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT

    def switch():
        browser.open_popup()
        browser.desktop.click_on("Fix copies on", POPUP)
        browser.desktop.press("Escape")

    switch()
    try:
        browser.copy_all()
        assert "Invoice 2081-436" in browser.settled_clipboard()
    finally:
        switch()


def test_the_options_set_the_format_and_spare_healthy_text(browser, site):
    def choose(*options):
        browser.open_options()
        for option in options:
            browser.desktop.click_on(option, MIDDLE)
        browser.desktop.press("ctrl+w")

    browser.open(site.pdf(documents.broken(["Multiply the width by the height: w*h*2 gives the area."])))
    choose("Markdown", "Broken text only")
    try:
        browser.copy_all()
        assert wait_for(lambda: r"w\*h\*2" in browser.desktop.clipboard())

        browser.open(site.pdf(documents.healthy()))
        copied = browser.copy_all()
        assert browser.settled_clipboard() == copied
        assert copied.strip().count("\n") >= 4
    finally:
        choose("Wrapped lines", "Broken text only")
