"""With nothing selected, the user marks a rectangle."""

import io
import itertools
import subprocess

import pymupdf
from PIL import Image

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, VIEWER
from tests.factory import documents

FIRST, SECOND = documents.PARAGRAPHS


def test_on_a_scan_the_menu_asks_for_a_rectangle_whatever_was_selected_on_another_page(browser, site):
    document = pymupdf.open(stream=documents.broken([FIRST], "wrong-tounicode"))
    document.insert_pdf(pymupdf.open(stream=documents.scanned([FIRST, SECOND])))
    browser.open(site.pdf(document.tobytes()))
    browser.copy(lambda: browser.select_words("harbour", "weekdays"))
    assert wait_for(lambda: "office opens" in browser.desktop.clipboard())
    browser.press("Right" if browser.name == "chromium" else "n")
    (x0, y0, *_), (*_, y1) = browser.desktop.see("Quite", VIEWER), browser.desktop.see("until then", VIEWER)
    browser.choose("Fix this copy")
    browser.wait_for_rectangle()
    browser.desktop.drag(x0 - 20, y0 - 10, 1200, y1 + 10)
    assert browser.pasted(SECOND) == SECOND
    browser.wait_for_badge("✓")


def test_a_rectangle_is_copied_as_a_sharp_picture_and_the_viewer_gets_the_keyboard_back(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(documents.broken()))
    (x0, y0, *_), (*_, y1) = desktop.see("Quite", VIEWER), desktop.see("until then", VIEWER)
    browser.choose("Copy as picture")
    browser.wait_for_rectangle()
    desktop.drag(x0 - 20, y0 - 10, 1200, y1 + 10)
    assert wait_for(lambda: "image/png" in desktop.clipboard("TARGETS"))
    browser.wait_for_badge("✓")
    picture = wait_for(lambda: desktop.clipboard_bytes("image/png"))
    assert Image.open(io.BytesIO(picture)).height > 3 * documents.LEADING / 72 * 300
    read = subprocess.run(["tesseract", "-", "-"], input=picture, env=desktop.environment, capture_output=True)
    assert read.stdout.decode().split() == SECOND.split()

    browser.press("ctrl+a", "ctrl+c")
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"


def test_a_viewer_s_copy_that_is_not_found_is_offered_as_a_rectangle(browser, site):
    # Both stand in for a viewer with another engine, whose gibberish the host has never seen.
    if browser.name == "chromium":
        browser.open(site.pdf(documents.broken([SECOND]), later=documents.broken(["Another text."])))
        x0, y0, *_ = browser.desktop.see("Quite", VIEWER)
        browser.take_offer("Copy an area", browser.copy_all)
    else:
        browser.open(site.pdf(documents.broken([SECOND])))
        x0, y0, *_ = browser.desktop.see("Quite", VIEWER)
        gibberish = (f"\x05\x06\ue000{number}\x07 Zq" for number in itertools.count())
        browser.take_offer("Copy an area", lambda: browser.desktop.copy_in_another_program(next(gibberish)))
    browser.wait_for_rectangle()
    browser.desktop.drag(x0 - 20, y0 - 10, 1200, 500)
    assert browser.pasted(SECOND) == SECOND


def test_the_popup_starts_a_rectangle_and_enter_takes_all_in_view(browser, site):
    browser.open(site.pdf(documents.broken()))
    browser.desktop.see("harbour office", VIEWER)
    browser.put_sentinel()
    browser.open_popup()
    browser.desktop.see("Broken text", POPUP)
    browser.desktop.click_on("Copy an area", POPUP)
    browser.wait_for_rectangle()
    browser.desktop.press("Return")
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"


def test_arrow_keys_and_space_mark_a_rectangle(browser, site):
    browser.open(site.pdf(documents.broken()))
    browser.desktop.see("harbour office", VIEWER)
    browser.put_sentinel()
    browser.choose("Fix this copy")
    browser.wait_for_rectangle()
    # From the middle of the window to its top left corner, and then across it.
    browser.desktop.xdotool(
        "key", "--delay", 5, *["Left", "Up"] * 55, "space", *["Right"] * 105, *["Down"] * 30, "space"
    )
    assert browser.pasted(f"{FIRST}\n{SECOND}") == f"{FIRST}\n{SECOND}"


def test_a_form_s_result_is_fixed_or_read_from_the_screen(browser, site):
    address = site.pdf(documents.broken([SECOND]), only_once=True)
    browser.open(
        site.page(
            f'<form method="post" action="{address}"><button style="width: 99%; height: 600px">Get it</button></form>'
        )
    )
    browser.wait_until_calm()
    browser.desktop.click(600, 400)
    browser.wait_for_title(address.rpartition("/")[2])
    gibberish = browser.copy_all()
    if browser.name == "chromium":  # Firefox lets the extension keep the response
        assert browser.settled_clipboard() == gibberish
        browser.take_offer("Copy an area", browser.copy_all)
        browser.wait_for_rectangle()
        browser.desktop.drag(400, 200, 1200, 500)
    assert browser.pasted(SECOND) == SECOND


def test_copy_table_gives_cells_from_a_scan(browser, site):
    rows = [("Harbour", "Berths", "Dues"), ("North quay", "14", "1,295.60"), ("Fish market", "27", "830.25")]
    original = pymupdf.open()
    page = original.new_page()
    for number, row in enumerate(rows):
        for x, text in zip((72, 220, 340), row, strict=True):
            page.insert_text((x, 80 + 22 * number), text, fontsize=12)
    scan = pymupdf.open()
    scan.new_page().insert_image(page.rect, pixmap=page.get_pixmap(dpi=200))
    browser.open(site.pdf(scan.tobytes(deflate=True)))
    x0, y0, *_ = browser.desktop.see("Harbour", VIEWER)
    browser.choose("Copy table")
    browser.wait_for_rectangle()
    browser.desktop.drag(x0 - 20, y0 - 20, 1100, y0 + 130)
    expected = "\n".join("\t".join(row) for row in rows)
    assert browser.pasted(expected) == expected
    assert "1,295.60</td>" in browser.desktop.clipboard("text/html")
