"""The toolbar popup and the options."""

from tests.browser.desktop import wait_for
from tests.browser.session import MIDDLE, POPUP
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)
RAW = "Invoice 2081-436"


def test_the_popup_restores_either_copy_and_switches_off_and_on(browser, tmp_path):
    desktop = browser.desktop
    (path := tmp_path / "swapped.pdf").write_bytes(documents.broken(fault="digits-swapped"))
    browser.open(path.as_uri())
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT

    def restore():
        desktop.click_on("Restore the original", POPUP)
        assert wait_for(lambda: RAW in desktop.clipboard())

    browser.open_popup()
    desktop.see("Its font would", POPUP)
    restore()
    desktop.click_on("Use the fixed", POPUP)
    assert browser.pasted(TEXT) == TEXT
    restore()
    browser.press("Escape")
    assert RAW in browser.settled_clipboard()
    browser.press("ctrl+c")
    assert browser.pasted(TEXT) == TEXT
    browser.wait_for_badge("✓")

    browser.open_popup()
    desktop.click_on("Fix copies in", POPUP)
    try:
        desktop.see("is off here", POPUP)
        browser.wait_for_badge("")
        assert not desktop.find("Last copy", POPUP)
        browser.press("Escape")
        browser.copy_all()
        assert RAW in browser.settled_clipboard()
    finally:
        browser.open_popup()
        desktop.click_on("Fix copies in", POPUP)
        browser.press("Escape")
    browser.press("ctrl+c")
    assert browser.pasted(TEXT) == TEXT


def test_the_options_set_the_format_and_spare_healthy_text(browser, site):
    def choose(*options):
        browser.open_options()
        for option in options:
            browser.desktop.click_on(option, MIDDLE)
        browser.press("ctrl+w")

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
    assert browser.pasted(TEXT) == TEXT
