from tests.browser.desktop import wait_for
from tests.browser.session import MIDDLE
from tests.factory import documents

ODD = "The sign ⸎ stands here, and ⸎ there."
PLAIN = documents.PARAGRAPHS[1]
CORRECTED = ODD.replace("⸎", "#")


def test_a_correction_outlasts_another_copy_and_mends_later_copies_until_it_is_removed(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.broken([ODD])))
    browser.copy_all()
    browser.open_doubts("2 characters to check")
    browser.press("ctrl+t")
    browser.open(site.pdf(documents.broken([PLAIN])))
    browser.copy_all()
    assert browser.pasted(PLAIN) == PLAIN
    browser.press("ctrl+w")
    browser.wait_for_title("2 characters to check")
    browser.wait_until_calm()
    desktop.enter("#")
    assert browser.pasted(CORRECTED) == CORRECTED
    browser.wait_for_title("Nothing to check")
    browser.press("Return")
    browser.wait_for_title(".pdf")

    browser.processes("bridge")[0].kill()
    browser.copy_all()
    assert browser.pasted(CORRECTED) == CORRECTED

    browser.open_options()
    desktop.click_on("Remove", MIDDLE)
    desktop.see("None yet", MIDDLE)
    browser.press("ctrl+w")
    browser.copy_all()
    assert wait_for(lambda: "stands here" in desktop.clipboard())
    assert "#" not in desktop.clipboard()
