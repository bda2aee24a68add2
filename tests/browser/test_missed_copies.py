"""Copies that are easy to miss. A local file is the hard case in Chromium too, whose viewer then tells nothing."""

import pytest

from tests.browser.desktop import wait_for
from tests.browser.session import VIEWER
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)
SWAPPED = documents.broken(fault="digits-swapped")


def fixed_once(browser, address):
    browser.open(address)
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def local(tmp_path):
    (path := tmp_path / "local.pdf").write_bytes(SWAPPED)
    return path.as_uri()


def stays_fixed(browser):
    browser.wait_until_calm()
    return browser.pasted(TEXT) == TEXT and browser.settled_clipboard().split() == TEXT.split()


@pytest.mark.core
def test_ctrl_c_may_be_pressed_twice_or_held(browser, site, tmp_path):
    for address in (local(tmp_path), site.pdf(SWAPPED))[: 2 if browser.name == "chromium" else 1]:
        fixed_once(browser, address)
        for seconds in (0.03, 0.06, 0.1):
            browser.put_sentinel()
            browser.desktop.xdotool("key", "--delay", 0, "ctrl+c", "sleep", seconds, "key", "--delay", 0, "ctrl+c")
            assert stays_fixed(browser), seconds
        browser.desktop.xdotool("keydown", "ctrl+c", "sleep", 1.2, "keyup", "ctrl+c")
        assert stays_fixed(browser)


def test_a_copy_just_after_coming_to_the_tab_or_just_before_leaving_it_is_fixed(browser, site, tmp_path):
    desktop = browser.desktop
    browser.open(site.page("Another tab"))
    browser.press("ctrl+t")
    try:
        fixed_once(browser, local(tmp_path))

        def copied_on_arrival():
            browser.press("ctrl+Prior")
            sentinel = browser.put_sentinel()
            desktop.xdotool("key", "--delay", 0, "ctrl+Next", "sleep", 0.1, "key", "--delay", 0, "ctrl+c")
            # A busy browser may itself drop a key that comes so soon.
            return browser.settled_clipboard() != sentinel

        for _ in range(2):
            assert wait_for(copied_on_arrival)
            assert stays_fixed(browser)

        sentinel = browser.put_sentinel()
        desktop.xdotool("key", "--delay", 0, "ctrl+c")
        wait_for(lambda: desktop.clipboard() != sentinel, pause=0)
        desktop.xdotool("key", "--delay", 0, "ctrl+Prior")
        assert stays_fixed(browser)

        desktop.copy_in_another_program("2081-436")
        browser.press("ctrl+Next")
        assert browser.settled_clipboard() == "2081-436"
    finally:
        browser.press("ctrl+9", "ctrl+w")


def test_a_notice_leaves_the_keyboard_in_the_viewer(browser, site):
    odd, plain = "The sign ⸎ stands here.", documents.PARAGRAPHS[1]
    browser.open(site.pdf(documents.broken([odd, plain])))
    browser.desktop.see("glazed", VIEWER)
    browser.copy_all()
    browser.wait_for_badge("?")
    browser.put_sentinel()
    browser.press("ctrl+c")
    assert wait_for(lambda: plain in browser.desktop.clipboard())

    browser.take_offer("Check", browser.copy_all)
    browser.wait_for_title("1 character to check")
    browser.press("ctrl+w")
    browser.wait_for_title(".pdf")
    browser.put_sentinel()
    browser.press("ctrl+c")
    assert wait_for(lambda: plain in browser.desktop.clipboard())
