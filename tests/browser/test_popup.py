"""The toolbar popup and the options."""

import pymupdf

from tests.browser.desktop import wait_for
from tests.browser.session import MIDDLE, POPUP
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)
NOTE = "The county paid him, and by the season."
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
        is_on_again = wait_for(lambda: not desktop.find("is off here", POPUP))
        browser.press("Escape")
    assert is_on_again
    browser.press("ctrl+c")
    assert browser.pasted(TEXT) == TEXT


def over_a_page_end():
    """Both pages are in view at once."""
    first = ["The ferry left the northern quay at dawn and then", "carried mail, sheep and seven passengers over the"]
    first += ["sound, where a keeper who had watched it for many"]
    second = [
        "years wrote the hour of each crossing into a green",
        "book that nobody but his own daughter ever opened.",
    ]
    document = pymupdf.open()
    document.new_page(width=600, height=120).insert_text((60, 30), first, fontsize=11, lineheight=1.2)
    document[0].insert_text((60, 95), f"* {NOTE}", fontsize=8)
    document.new_page(width=600, height=120).insert_text((60, 30), second, fontsize=11, lineheight=1.2)
    return document.tobytes()


def test_the_popup_says_what_a_copy_left_out_and_puts_it_back(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(over_a_page_end()))
    browser.copy(lambda: browser.select_words("watched", "crossing"))
    assert wait_for(lambda: "for many years wrote" in desktop.clipboard())
    assert NOTE not in desktop.clipboard()
    browser.open_popup()
    desktop.click_on("Left out: footnotes", POPUP)
    desktop.see("by the season", POPUP)
    desktop.click_on("Put it back", POPUP)
    assert wait_for(lambda: NOTE in desktop.clipboard())
    assert wait_for(lambda: not desktop.find("Left out", POPUP))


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
