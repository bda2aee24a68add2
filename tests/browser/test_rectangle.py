"""With nothing selected, the user marks a rectangle."""

import pymupdf

from tests.browser.session import CORNER, POPUP, VIEWER
from tests.factory import documents

FIRST, SECOND = documents.PARAGRAPHS


def test_a_rectangle_on_the_second_page_of_a_scan_gives_its_text(browser, site):
    address = site.pdf(
        documents.scanned(["The first page is about something else.", documents.PAGE_BREAK, FIRST, SECOND])
    )
    browser.open(f"{address}#page=2", address.rpartition("/")[2])
    (x0, y0, *_), (*_, y1) = browser.desktop.see("Quite", VIEWER), browser.desktop.see("until then", VIEWER)
    browser.put_sentinel()
    browser.choose("Fix this copy")
    browser.wait_for_rectangle()
    browser.desktop.drag(x0 - 20, y0 - 10, 1200, y1 + 10)
    assert browser.pasted(SECOND) == SECOND
    assert not browser.desktop.find("from the screen", CORNER)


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
    browser.desktop.click(600, 400)
    browser.wait_for_title(address.rpartition("/")[2])
    gibberish = browser.copy_all()
    if browser.name == "chromium":  # Firefox lets the extension keep the response
        browser.desktop.see("fetched a second time", CORNER)
        assert browser.desktop.clipboard() == gibberish
        browser.desktop.click_on("Copy an area", (1070, 780, 1280, 900))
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
