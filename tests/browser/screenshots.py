"""Takes the pictures of the user's guide in a real Chromium: python -m tests.browser.screenshots [SCENE ...]

Build the extension first. Look at each picture afterwards, since a screen that has grown may need another crop.
"""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageOps

from tests.browser.desktop import HEIGHT, WIDTH, virtual_desktop, wait_for
from tests.browser.installed import installed
from tests.browser.session import CLEARCOPY, CORNER, MIDDLE, POPUP, VIEWER, trying
from tests.browser.site import serving
from tests.factory import accounts, documents, formulas, pictures, tables

IMAGES = Path(__file__).parents[2] / "docs/guide/images"
# Below the address bar, which would show a path of this computer.
TAB = (0, 88, WIDTH, HEIGHT)
TOAST = (WIDTH - 560, HEIGHT - 120, WIDTH - 16, HEIGHT)
COLOURS = 128
PADDING = 20
# No reference has the shape of this sign, so it is a character to check.
WITH_A_SIGN = "Berths that are marked ⸎ are kept for the ferry, and a second ⸎ means that they dry out at low tide."
RUSSIAN = "Поставщик передаёт покупателю насосы новой модели по цене 18,450 рублей за каждую штуку."


def save(name, picture):
    framed = ImageOps.expand(picture.convert("RGB"), 1, "silver")
    few_colours = framed.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)
    few_colours.save(IMAGES / f"{name}.png", optimize=True)


def trimmed(picture):
    """Without most of the empty ground round it."""
    ground = Image.new(picture.mode, picture.size, picture.getpixel((picture.width - 1, picture.height - 1)))
    x0, y0, x1, y1 = ImageChops.difference(picture, ground).getbbox()
    ground = ground.resize((x1 - x0 + 2 * PADDING, y1 - y0 + 2 * PADDING))
    ground.paste(picture.crop((x0, y0, x1, y1)), (PADDING, PADDING))
    return ground


def take(browser, name, box, trim=False):
    browser.wait_until_calm()
    picture = browser.desktop.screenshot().crop(box)
    save(name, trimmed(picture) if trim else picture)


def take_toast(browser, name, phrase, provoke, box=TOAST):
    """The pointer waits where the toast will come, which keeps it on the screen."""

    def shown():
        provoke()
        browser.desktop.xdotool("mousemove", WIDTH - 36, HEIGHT - 55)
        browser.wait_until_calm(with_host=True)
        return browser.desktop.find(phrase, CORNER)

    assert wait_for(shown, 90), f"{phrase!r} was not shown"
    take(browser, name, box)


def show(browser, name, pdf):
    (path := browser.folder / name).write_bytes(pdf)
    browser.open(path.as_uri())
    browser.wait_until_calm(with_host=True)


@contextmanager
def dragging(browser, x0, y0, x1, y1):
    """The button stays down for as long as the block lasts."""
    browser.desktop.xdotool("mousemove", x0, y0, "sleep", 0.2, "mousedown", 1, "sleep", 0.2, "mousemove", x1, y1)
    yield
    browser.desktop.xdotool("mouseup", 1)


def copying(browser):
    desktop = browser.desktop
    show(browser, "harbour.pdf", documents.broken(fault="wrong-tounicode"))
    desktop.see("harbour office", VIEWER)
    take_toast(browser, "copy-fixed", "Copy fixed", browser.copy_all)
    browser.open_popup()
    desktop.see("Last copy", POPUP)
    take(browser, "popup", (720, 44, WIDTH, 600))
    browser.press("Escape")


def menu(browser):
    """On text that the browser can't quote in its own menu, which keeps that narrow."""
    desktop = browser.desktop
    show(browser, "quay.pdf", documents.broken())
    desktop.see("harbour office", VIEWER)
    browser.select_all()
    desktop.click(560, 250, button=3)
    desktop.click_on("Clearcopy", (500, 200, WIDTH, HEIGHT))
    desktop.see("line breaks", (500, 200, WIDTH, HEIGHT))
    take(browser, "menu", (440, 200, 1140, 732))
    browser.press("Escape", "Escape")


def formula(browser):
    matrix = formulas.fenced("[", formulas.array(("2", "1", "x"), ("1", "3", "y")), "]")
    sheet = formulas.Sheet().line(formulas.BEFORE).display(formulas.row("A=", matrix), x=250).line(formulas.AFTER)
    sheet.page.draw_line((305, 112), (305, 135), width=0.4)
    show(browser, "tides.pdf", sheet.pdf)
    browser.copy_all()
    browser.open_doubts("1 formula to check")
    take(browser, "check-formula", TAB, trim=True)
    browser.press("ctrl+w")


def checking(browser):
    show(browser, "berths.pdf", documents.broken([WITH_A_SIGN]))
    take_toast(browser, "copy-to-check", "to check", browser.copy_all)
    browser.open_doubts("2 characters to check")
    take(browser, "check-characters", TAB, trim=True)
    browser.desktop.enter("#")
    browser.wait_for_title("Nothing to check")
    browser.press("Return")
    browser.open_options()
    browser.desktop.see("Remove", MIDDLE)
    take(browser, "options", TAB, trim=True)
    browser.press("ctrl+w")


def table(browser):
    def mark_it():
        browser.choose("Copy table")
        browser.wait_for_rectangle()
        with dragging(browser, x0 - 20, y0 - 20, x0 + 530, y0 + 155):
            take(browser, "table-rectangle", (420, 250, 1110, 680))

    show(browser, "fares.pdf", tables.scanned(tables.pdf(tables.FARES)))
    x0, y0, *_ = map(round, browser.desktop.see("Route", VIEWER))
    take_toast(browser, "table-copied", "Copied", mark_it)
    assert "Route\tAdult" in browser.desktop.clipboard()


def adjusting(browser):
    show(browser, "income.pdf", accounts.crowded_pdf())
    take_toast(browser, "table-to-check", "Two amounts", browser.copy_all, (WIDTH - 620, *TOAST[1:]))
    browser.desktop.click_on("Adjust the", CORNER)
    browser.desktop.see("will paste")
    _, top, right, bottom = browser.desktop.see("Opening", MIDDLE)
    browser.desktop.click_on("Add a column")
    browser.desktop.xdotool("mousemove", round(right + 2), round((top + bottom) / 2))
    take(browser, "adjust-table", TAB)
    browser.press("Escape", "ctrl+w")


def scan(browser):
    desktop = browser.desktop
    take_toast(browser, "scan", "readable copy", lambda: show(browser, "harbour-scan.pdf", documents.scanned()))
    browser.choose("Fix this copy")
    browser.wait_for_rectangle()
    take(browser, "rectangle", (386, 88, 1110, 420))
    browser.press("Escape")
    browser.open_popup()
    desktop.click_on("Open a readable", POPUP)
    desktop.see("Ready to select")
    browser.press("ctrl+f")
    desktop.enter("ferry")
    desktop.see("Match")
    take(browser, "readable-copy", (0, 88, WIDTH, 520))
    take_toast(browser, "saved", "downloads", lambda: desktop.click_on("Save repaired"))
    browser.press("Escape", "ctrl+w")


def inspecting(browser):
    (pdf := browser.folder / "fares.pdf").write_bytes(tables.with_digits_swapped(tables.pdf(tables.FARES)))
    subprocess.run([CLEARCOPY, "inspect", pdf], cwd=browser.folder, check=True)
    browser.open((browser.folder / "fares-page-1.html").as_uri(), "fares.pdf")
    take(browser, "inspect", (0, 88, WIDTH, 720))


def set_up(browser):
    browser.desktop.see("Clearcopy is ready")
    browser.desktop.see("broken on purpose")
    take(browser, "set-up", TAB, trim=True)


def languages(browser):
    def copy_all_in_view():
        browser.choose("Fix this copy")
        browser.wait_for_rectangle()
        browser.desktop.press("Return")

    browser.press("ctrl+t")
    with serving() as site:
        browser.open(site.pdf(pictures.as_pdf(pictures.printed(f"{RUSSIAN} {RUSSIAN}"))))
        take_toast(browser, "language-needed", "Add Russian", copy_all_in_view)
        browser.desktop.click_on("Add Russian", CORNER)
        browser.desktop.see("has been added")
        take(browser, "languages", (40, 165, 640, 340))
    browser.press("ctrl+w", "ctrl+w")


def pairing(browser):
    next(browser.folder.glob(".config/chromium/*/clearcopy.json")).unlink()
    for host in browser.processes("bridge"):
        host.kill()
    browser.press("F5")
    browser.desktop.see("Pairing code")
    take(browser, "pairing", TAB, trim=True)


# How a browser is started, the title that it then has, and the scenes that are played in it.
BROWSERS = (
    (trying, "Broken sample", (copying, menu, formula, checking, table, adjusting, scan, inspecting)),
    (installed, "Set up Clearcopy", (set_up, languages, pairing)),
)


def main(names):
    IMAGES.mkdir(parents=True, exist_ok=True)
    for start, title, scenes in BROWSERS:
        if not (wanted := [scene for scene in scenes if not names or scene.__name__ in names]):
            continue
        with (
            virtual_desktop() as desktop,
            TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            start(desktop, "chromium", Path(folder)) as browser,
        ):
            browser.wait_for_title(title)
            browser.maximise()
            for scene in wanted:
                scene(browser)


if __name__ == "__main__":
    main(sys.argv[1:])
