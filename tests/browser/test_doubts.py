from tests.browser.desktop import wait_for
from tests.browser.session import MIDDLE
from tests.factory import documents

ODD = "The sign ⸎ stands here, and ⸎ there."
CORRECTED = ODD.replace("⸎", "#")


def test_a_correction_mends_the_clipboard_and_later_copies_until_it_is_removed(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.broken([ODD])))
    browser.copy_all()
    browser.open_doubts("2 characters to check")
    desktop.enter("#")
    assert browser.pasted(CORRECTED) == CORRECTED
    browser.wait_for_title("Nothing to check")
    desktop.press("Return")
    browser.wait_for_title(".pdf")

    browser.processes("bridge")[0].kill()
    browser.copy_all()
    assert browser.pasted(CORRECTED) == CORRECTED

    browser.open_options()
    desktop.click_on("Remove", MIDDLE)
    desktop.see("None yet", MIDDLE)
    desktop.press("ctrl+w")
    browser.copy_all()
    assert wait_for(lambda: "stands here" in desktop.clipboard())
    assert "#" not in desktop.clipboard()
