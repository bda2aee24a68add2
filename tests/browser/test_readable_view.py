"""The view in which a scan can be selected and searched, and from which a whole document is saved."""

import random
from contextlib import contextmanager

import docx
import numpy as np
import pymupdf
import pytest

from tests.browser.desktop import HEIGHT, WIDTH, wait_for
from tests.browser.session import BLANK_PAPER, CORNER, POPUP, VIEWER
from tests.factory import documents

FIRST, SECOND = documents.PARAGRAPHS
TOOLBAR = (300, 80, WIDTH, 190)
FIND_BAR = (700, 130, 962, 190)
BANNER = (0, 140, WIDTH, 280)
PAGES = (0, 176, WIDTH, HEIGHT)
PAGE_TOP = (0, 200, WIDTH, 326)
OUTLINE_BUTTON, OUTLINE = (31, 161), (0, 176, 280, 400)
TREES = ["alder", "birch", "cedar", "elder", "hazel", "larch", "maple", "olive", "poplar", "rowan", "spruce"]
TREES += ["walnut", "willow", "juniper"]


def chapter(tree):
    """A page that looks like no other."""
    chance, words = random.Random(tree), FIRST.lower().replace(",", "").replace(".", "").split()
    filling = [" ".join(chance.choices(words, k=chance.randint(50, 80))).capitalize() + "." for _ in range(5)]
    return [f"Under the {tree} we begin.", *filling, f"Beyond the {tree} we rest."]


def book():
    pages = [part for tree in TREES for part in (documents.PAGE_BREAK, *chapter(tree))][1:]
    document = pymupdf.open(stream=documents.healthy(pages))
    document.set_toc([[1, "Opening", 1], [1, "Halfway", 7]])
    return document.tobytes()


@pytest.fixture(autouse=True)
def own_tabs(running_browser, site):
    """A view that a test leaves open would be in the next one's way."""
    desktop, address = running_browser.desktop, site.page("Before the test")
    running_browser.open(address)
    desktop.press("ctrl+t")
    yield

    def closed():
        desktop.press("ctrl+w")
        return wait_for(lambda: address.rpartition("/")[2] in desktop.title(), 1)

    assert wait_for(closed)


def open_view(browser):
    browser.open_popup()
    browser.desktop.click_on("Open a readable", POPUP)
    browser.wait_for_title("Readable copy")


def go_to_page(desktop, number):
    desktop.press("ctrl+alt+g")
    desktop.enter(str(number))


def find(desktop, query):
    desktop.press("ctrl+f")
    desktop.xdotool("type", "--delay", 4, query)


def current_hit(desktop):
    """The box round the green highlight, or None."""
    red, green, blue = np.asarray(desktop.screenshot().convert("RGB"), int).transpose(2, 0, 1)
    rows, columns = np.nonzero((abs(red - 140) < 6) & (abs(green - 226) < 6) & (abs(blue - 167) < 6))
    return (columns.min(), rows.min(), columns.max(), rows.max()) if len(rows) > 100 else None


def hit_follows(desktop, phrase):
    def is_there():
        hit = current_hit(desktop)
        seen = hit and desktop.find(phrase, (0, hit[1] - 10, hit[0], hit[3] + 10))
        return seen and hit[0] - seen[2] < 12

    return wait_for(is_there)


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


@contextmanager
def host_missing(browser):
    (manifest,) = browser.folder.rglob("clearcopy.json")
    hidden = manifest.rename(manifest.with_suffix(".hidden"))
    for host in browser.processes("bridge"):
        host.kill()
    try:
        yield
    finally:
        hidden.rename(manifest)


def test_a_book_opens_where_it_was_and_is_paged_searched_zoomed_turned_and_reloaded(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(book()))
    desktop.see("the alder", PAGE_TOP)
    desktop.click(*BLANK_PAPER)
    desktop.press("End")
    assert wait_for(lambda: not desktop.find("the alder", PAGE_TOP))
    open_view(browser)
    desktop.see("Ready to select", TOOLBAR)
    desktop.see("Under the juniper", PAGE_TOP)

    desktop.click(*OUTLINE_BUTTON)
    desktop.click_on("Halfway", OUTLINE)
    desktop.see("Under the maple", PAGE_TOP)
    desktop.click(*OUTLINE_BUTTON)

    go_to_page(desktop, 1)
    x0, top, _, bottom = desktop.see("alder we begin", PAGE_TOP)
    desktop.click(x0 + 1, (top + bottom) / 2)
    go_to_page(desktop, 13)
    _, top, x1, bottom = desktop.see("Under the willow", PAGE_TOP)
    desktop.xdotool("mousemove", round(x1 - 1), round((top + bottom) / 2), "keydown", "shift", "click", 1)
    desktop.xdotool("keyup", "shift")
    desktop.press("ctrl+c")
    between = "\n".join(paragraph for tree in TREES[:12] for paragraph in chapter(tree))
    expected = between.removeprefix("Under the ") + "\nUnder the willow"
    assert browser.pasted(expected) == expected

    find(desktop, "HAZEL")
    assert hit_follows(desktop, "Under the")
    desktop.press("Return")
    desktop.see("Match 2 of 2", FIND_BAR)
    assert hit_follows(desktop, "Beyond the")
    desktop.press("Return")  # back up, to where a header could hide it
    assert hit_follows(desktop, "Under the")

    x0, _, x1, _ = current_hit(desktop)
    desktop.press("ctrl+minus", "ctrl+minus", "ctrl+minus", "ctrl+bracketright")
    go_to_page(desktop, 5)

    def stands_upright():
        hit = current_hit(desktop)
        return hit and hit[2] - hit[0] < hit[3] - hit[1] < 0.85 * (x1 - x0) and hit

    desktop.xdotool(
        "mousemove", *map(round, middle(wait_for(stands_upright))), "click", "--repeat", 2, "--delay", 60, 1
    )
    desktop.press("ctrl+c")
    assert browser.pasted("hazel") == "hazel"

    desktop.press("ctrl+bracketleft", "ctrl+0")
    go_to_page(desktop, 10)
    desktop.see("Under the rowan", PAGE_TOP)
    desktop.press("F5")
    desktop.see("Ready to select", TOOLBAR)
    desktop.see("Under the rowan", PAGE_TOP)


def test_a_scan_is_copied_whole_before_it_is_read_and_can_be_selected_and_searched(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.scanned([FIRST, documents.PAGE_BREAK, SECOND])))
    browser.open_popup()
    desktop.see("Scanned", POPUP)
    with browser.host_paused():
        desktop.click_on("Open a readable", POPUP)
        desktop.see("harbour office", PAGES)
        desktop.see("of 2 pages read", TOOLBAR)
        sentinel = browser.put_sentinel()
        browser.select_all()
        desktop.press("ctrl+c")
        desktop.see("Fixing your copy", CORNER)
        assert desktop.clipboard() == sentinel
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"

    desktop.see("Ready to select", TOOLBAR)
    browser.copy(lambda: browser.select_words("weekdays", "comes"))
    expected = "weekdays, and closes when the last ferry has left. Invoice 2031-486 comes"
    assert browser.pasted(expected) == expected

    (x0, top, _, bottom), (_, last_top, x1, last_bottom) = (
        desktop.see(each, PAGES) for each in ("The harb", "weighed")
    )
    desktop.click(*BLANK_PAPER)
    desktop.drag(x1 + 7, (last_top + last_bottom) / 2, x0 - 7, (top + bottom) / 2)  # from beside the lines
    desktop.press("ctrl+c")
    assert browser.pasted(FIRST) == FIRST

    assert not desktop.find("fishing fleet", PAGES)
    find(desktop, "storm. Nobody expects")  # across a line end
    desktop.see("fishing fleet", PAGES)


def test_a_correction_that_changes_a_glyph_s_length_shifts_no_selection(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.broken(["The goods cost ⸎ 83,406 when they were weighed."])))
    open_view(browser)
    desktop.see("Ready to select", TOOLBAR)
    browser.take_offer("Check", lambda: browser.copy(lambda: browser.select_words("cost", "when")))
    browser.wait_for_title("to check")
    browser.wait_until_calm()  # a new tab may have its title before it takes keys
    try:
        desktop.enter("EUR")
        assert browser.pasted("cost EUR 83,406 when") == "cost EUR 83,406 when"
        browser.wait_for_title("Nothing to check")
        desktop.press("Return")
        browser.wait_for_title("Readable copy")
        browser.copy(lambda: browser.select_words("83,406", "83,406"))
        assert browser.settled_clipboard() == "83,406"
        find(desktop, "EUR 83,406 when")
        assert hit_follows(desktop, "goods cost")
    finally:
        for stored in browser.folder.rglob("corrections.sqlite"):
            stored.unlink()


@pytest.mark.parametrize("is_local", [False, True], ids=["on a site", "a local file"])
def test_the_view_names_a_missing_host_recovers_and_takes_a_password(browser, site, tmp_path, is_local):
    desktop, path = browser.desktop, tmp_path / "local.pdf"
    path.write_bytes(documents.locked(password="secret"))
    browser.open(path.as_uri() if is_local else site.pdf(path.read_bytes()))
    desktop.see("password", (300, 200, WIDTH - 200, 700))
    desktop.enter("secret")
    desktop.see("harbour office", VIEWER)
    with host_missing(browser):
        open_view(browser)
        if not is_local:
            desktop.see("Unlock")
            desktop.enter("secret")
            desktop.see("harbour office", PAGES)
        desktop.see("not installed", BANNER)
        assert not desktop.find("Ready", TOOLBAR)
        desktop.click_on("Check the", BANNER)
        browser.wait_for_title("Set up Clearcopy")
        desktop.press("ctrl+w")
        browser.wait_for_title("Readable copy")
    if is_local:
        desktop.see("Unlock")
        desktop.enter("secret")
    desktop.see("Ready to select", TOOLBAR)
    assert not desktop.find("not installed", BANNER)
    browser.copy_all()
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"


def test_a_locked_pdf_is_chosen_by_keyboard_and_outlives_a_reload(browser, site, tmp_path):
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
    path.unlink()
    desktop.press("F5")
    desktop.see("Ready to select", TOOLBAR)
    browser.copy_all()
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"


def test_a_broken_pdf_is_saved_as_word(browser, site):
    address = site.pdf(documents.broken())
    browser.open(address)
    browser.open_popup()
    browser.desktop.see("Broken text", POPUP)
    browser.desktop.click_on("Save as Word", POPUP)
    name = address.rpartition("/")[2].replace(".pdf", ".docx")
    saved = wait_for(lambda: [path for path in browser.folder.rglob(name) if path.stat().st_size])
    assert [paragraph.text for paragraph in docx.Document(saved[0]).paragraphs] == [FIRST, SECOND]
    # Only the browser knows whether it was saved, since it may first ask where to.
    browser.desktop.see("Passed to your", CORNER)
    browser.desktop.click(100, 600)
