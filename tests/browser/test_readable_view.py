"""The view in which a scan can be selected and searched, and from which a whole document is saved."""

import docx

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, VIEWER
from tests.factory import documents

FIRST, SECOND = documents.PARAGRAPHS
TOOLBAR = (300, 80, 1280, 190)


def test_a_scan_can_be_selected_and_searched_in_its_readable_copy(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.scanned([FIRST, documents.PAGE_BREAK, SECOND])))
    browser.open_popup()
    desktop.see("Scanned", POPUP)
    desktop.click_on("Open a readable", POPUP)
    browser.wait_for_title("Readable copy")
    desktop.see("Ready to select", TOOLBAR)
    browser.copy(lambda: browser.select_words("weekdays", "comes"))
    expected = "weekdays, and closes when the last ferry has left. Invoice 2031-486 comes"
    assert browser.pasted(expected) == expected

    assert not desktop.find("fishing fleet", VIEWER)
    desktop.press("ctrl+f")
    desktop.enter("storm. Nobody expects")  # across a line end
    desktop.see("fishing fleet")
    desktop.press("ctrl+w")


def test_a_locked_pdf_is_chosen_by_keyboard_and_its_password_is_not_kept(browser, site, tmp_path):
    desktop, path = browser.desktop, tmp_path / "locked.pdf"
    path.write_bytes(documents.locked(password="secret"))
    browser.open(site.page("No PDF here"))
    browser.open_popup()
    desktop.click_on("Open a readable", POPUP)
    desktop.see("Drop a PDF")
    desktop.press("space")
    browser.wait_for_title("File")
    desktop.press("ctrl+l")
    desktop.xdotool("type", "--delay", 4, path)

    def chosen():
        desktop.press("alt+o")  # in Chromium's dialog, Enter cancels
        return wait_for(lambda: "File" not in desktop.title(), 3)

    assert wait_for(chosen)
    desktop.see("Unlock")
    desktop.enter("guess")
    desktop.see("password is wrong")
    desktop.enter("secret")
    desktop.see("Ready to select", TOOLBAR)
    assert not desktop.find("Save password")
    browser.copy_all()
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"
    desktop.press("ctrl+w")


def test_a_broken_pdf_is_saved_as_word(browser, site):
    address = site.pdf(documents.broken())
    browser.open(address)
    browser.open_popup()
    browser.desktop.see("Broken text", POPUP)
    browser.desktop.click_on("Save as Word", POPUP)
    name = address.rpartition("/")[2].replace(".pdf", ".docx")
    saved = wait_for(lambda: [path for path in browser.folder.rglob(name) if path.stat().st_size])
    assert [paragraph.text for paragraph in docx.Document(saved[0]).paragraphs] == [FIRST, SECOND]
    browser.desktop.click(100, 600)
    browser.desktop.press("ctrl+w")
