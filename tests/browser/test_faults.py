"""Whatever fails, the clipboard holds the right text or the browser's own copy."""

import signal

from tests.browser.desktop import wait_for
from tests.browser.session import CORNER, POPUP, VIEWER
from tests.browser.site import SIGN_IN_PAGE
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)
SWAPPED = documents.broken(fault="digits-swapped")


def fixed_once(browser, site):
    browser.open(site.pdf(SWAPPED))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def test_a_copy_is_fixed_although_the_host_is_killed_meanwhile(browser, site):
    fixed_once(browser, site)
    (host,) = browser.processes("bridge")
    host.send_signal(signal.SIGSTOP)
    assert "2081-436" in browser.copy_all()
    assert "2081-436" in browser.settled_clipboard()
    host.kill()
    assert browser.pasted(TEXT) == TEXT


def test_a_slow_fix_never_overwrites_what_was_copied_since(browser, site):
    fixed_once(browser, site)
    (host,) = browser.processes("bridge")
    host.send_signal(signal.SIGSTOP)
    try:
        browser.copy_all()
        with browser.desktop.another_window_in_front():
            browser.desktop.copy_in_another_program("a later copy")
            host.send_signal(signal.SIGCONT)
            assert browser.settled_clipboard() == "a later copy"
    finally:
        host.send_signal(signal.SIGCONT)


def test_without_a_host_the_copy_stays_and_the_popup_says_how_to_install_one(browser, site):
    fixed_once(browser, site)
    (manifest,) = browser.folder.glob("clearcopy-*/*/*/clearcopy.json")
    hidden = manifest.rename(manifest.with_suffix(".hidden"))
    try:
        browser.processes("bridge")[0].kill()
        browser.copy_all()
        browser.desktop.see("host is not installed")
        assert "2081-436" in browser.desktop.clipboard()
        if browser.name == "chromium":  # Firefox, which can show no toast, has opened the popup
            browser.desktop.click_on("How to install", CORNER)
        browser.desktop.see("pipx install", POPUP)
    finally:
        hidden.rename(manifest)


def test_a_locked_pdf_is_fixed_once_the_popup_has_its_password(browser, site):
    browser.open(site.pdf(documents.locked(password="secret")))
    browser.desktop.see("password")
    browser.desktop.enter("secret")
    browser.desktop.see("harbour office", VIEWER)
    copied = browser.copy_all()
    assert browser.settled_clipboard() == copied

    if browser.name == "chromium":
        browser.desktop.click_on("Enter password", CORNER)
    browser.desktop.see("Unlock", POPUP)
    browser.desktop.enter("guess")
    browser.desktop.see("password is wrong", POPUP)
    browser.desktop.enter("secret")
    browser.desktop.see("Healthy text", POPUP)
    browser.desktop.press("Escape")
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def test_a_sign_in_page_served_as_a_pdf_is_named_as_such(browser, site):
    browser.open(site.pdf(SIGN_IN_PAGE))
    browser.open_popup()
    assert wait_for(lambda: browser.desktop.find("web page", POPUP))
