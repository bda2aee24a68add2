"""Whatever fails, the clipboard holds the right text or the browser's own copy."""

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, VIEWER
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
    with browser.host_paused() as host:
        assert "2081-436" in browser.copy_all()
        assert "2081-436" in browser.settled_clipboard()
        host.kill()
    assert browser.pasted(TEXT) == TEXT


def test_of_two_quick_copies_the_later_one_stays(browser, site):
    browser.open(site.pdf(SWAPPED))
    browser.desktop.see("Invoice", VIEWER)
    with browser.host_paused():
        assert "harbour" not in browser.copy(lambda: browser.select_words("Invoice", "comes"))
        browser.select_all()
        browser.press("ctrl+c")
        assert wait_for(lambda: "harbour" in browser.desktop.clipboard())
    assert browser.pasted(TEXT) == TEXT
    assert browser.settled_clipboard().split() == TEXT.split()


def test_a_copy_from_a_tab_that_closes_is_right_or_untouched(browser, site):
    browser.press("ctrl+t")
    fixed_once(browser, site)
    with browser.host_paused():
        copied = browser.copy_all()
        browser.desktop.press("ctrl+w")
    assert browser.settled_clipboard().split() in (copied.split(), TEXT.split())


def test_a_file_that_changes_pastes_as_the_viewer_shows_it(browser, tmp_path):
    # Both copy as the same gibberish, since glyphs are numbered as they first occur.
    before, after = (f"Please pay {amount} to the harbour office by Monday." for amount in ("123", "456"))
    path = tmp_path / "changing.pdf"
    path.write_bytes(documents.broken([before]))
    browser.open(path.as_uri())
    browser.copy_all()
    assert browser.pasted(before) == before

    path.write_bytes(documents.broken([after]))
    browser.copy_all()
    assert browser.pasted(before) == before

    browser.desktop.press("F5")
    browser.desktop.see("456", VIEWER)
    browser.copy_all()
    assert browser.pasted(after) == after


def test_copies_are_fixed_after_the_browser_stops_the_extension_s_background(browser, site):
    fixed_once(browser, site)
    (host,) = browser.processes("bridge")
    browser.stop_background()
    assert wait_for(lambda: host not in browser.processes("bridge") and browser.processes("bridge"))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def test_a_slow_fix_never_overwrites_what_was_copied_since(browser, site):
    fixed_once(browser, site)
    with browser.host_paused():
        browser.copy_all()
        with browser.another_window_in_front():
            browser.desktop.copy_in_another_program("a later copy")
    assert browser.settled_clipboard() == "a later copy"


def test_without_a_host_the_copy_stays_until_one_is_installed_as_the_set_up_page_says(browser, site):
    fixed_once(browser, site)
    (manifest,) = browser.folder.glob("clearcopy-*/*/*/clearcopy.json")
    hidden = manifest.rename(manifest.with_suffix(".hidden"))
    try:
        browser.processes("bridge")[0].kill()
        browser.take_offer("Check the set-up", browser.copy_all)
        browser.desktop.see("is not registered")
        assert "2081-436" in browser.desktop.clipboard()
        browser.press("ctrl+w")
        browser.wait_for_badge("!")
    finally:
        hidden.rename(manifest)
    assert browser.pasted(TEXT) == TEXT
    browser.wait_for_badge("✓")


def test_the_copy_from_a_locked_pdf_is_fixed_once_the_popup_has_its_password(browser, site):
    browser.open(site.pdf(documents.locked(password="secret")))
    browser.desktop.see("password")
    browser.wait_until_calm()
    browser.desktop.enter("secret")
    browser.desktop.see("harbour office", VIEWER)
    copied = browser.copy_all()
    assert browser.settled_clipboard() == copied

    browser.take_offer("Enter password", browser.copy_all)
    browser.desktop.see("Unlock", POPUP)
    browser.desktop.enter("guess")
    browser.desktop.see("password is wrong", POPUP)
    browser.desktop.enter("secret")
    assert browser.pasted(TEXT) == TEXT


def test_a_sign_in_page_served_as_a_pdf_is_named_as_such(browser, site):
    browser.open(site.pdf(SIGN_IN_PAGE))
    browser.open_popup()
    assert wait_for(lambda: browser.desktop.find("web page", POPUP))
