"""The user mends a copied table's grid, and the clipboard follows."""

from tests.browser.desktop import WIDTH
from tests.browser.session import POPUP, VIEWER
from tests.factory import accounts, tables
from tests.factory.accounts import CROWDED, PARTED
from tests.factory.tables import FARES, as_tsv

# Where the screen's parts are in either browser.
TOOLS, BOARD = (0, 80, WIDTH, 280), (0, 250, WIDTH, 640)
# From the button that has the keyboard at first, past the tools, to the table's left edge.
TABS_TO_THE_LINES = 7


def pastes(browser, rows, title=""):
    expected = title + as_tsv(rows)
    assert browser.pasted(expected) == expected


def test_a_doubtful_table_is_said_to_be_so_and_is_mended_with_the_pointer(browser, site):
    desktop, title = browser.desktop, "Income of the harbour\n"
    browser.open(site.pdf(accounts.crowded_pdf()))
    browser.copy_all()
    pastes(browser, CROWDED, title)
    browser.wait_for_badge("?")
    browser.take_offer("Adjust the", browser.copy_all)
    browser.wait_for_title("Adjust the table")
    _, top, right, bottom = desktop.see("Opening", BOARD)
    left, *_ = desktop.see("Closing", BOARD)
    line, y = right + 3, (top + bottom) / 2

    desktop.click_on("Add a column", TOOLS)
    desktop.click(line, y)
    pastes(browser, PARTED, title)
    desktop.drag(line, y, left - 25, y)
    pastes(browser, [[label, both, "", last] for label, both, last in CROWDED], title)
    desktop.click_on("Remove the chosen", TOOLS)
    pastes(browser, CROWDED, title)
    browser.press("ctrl+z", "ctrl+z")
    pastes(browser, PARTED, title)

    desktop.click_on("Done", TOOLS)
    browser.wait_for_title(".pdf")
    browser.wait_for_badge("✓")
    assert "<td>120625</td>" in browser.settled_clipboard() + desktop.clipboard("text/html")


def test_a_rectangle_on_a_scan_is_mended_with_the_keyboard(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(tables.scanned(tables.pdf(FARES, ruled=False, prose=False))))
    x0, y0, *_ = desktop.see("Route", VIEWER)
    *_, y1 = desktop.see("Outer sound", (200, 170, WIDTH, 800))
    browser.choose("Copy table")
    browser.wait_for_rectangle()
    desktop.drag(x0 - 20, y0 - 15, 1150, y1 + 3)
    pastes(browser, FARES[:-1])
    browser.open_popup()
    desktop.click_on("Adjust the", POPUP)
    desktop.see("will paste")

    browser.press(*["Tab"] * (TABS_TO_THE_LINES + 2), "Delete")
    pastes(browser, [[route, f"{adult} {child}", bicycle] for route, adult, child, bicycle in FARES[:-1]])
    browser.press("shift+Tab", "plus")
    pastes(browser, FARES[:-1])
    # The bottom edge takes in the row that the rectangle missed, and a new line parts it from the one above.
    browser.press(*["Tab"] * 8, *["Down"] * 6, "plus")
    pastes(browser, FARES)
    browser.press("ctrl+w")
