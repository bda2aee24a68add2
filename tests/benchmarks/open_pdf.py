"""Times the first copy after a book opens in its middle, and measures the CPU that it costs while nobody touches it.

    python -m tests.benchmarks.open_pdf chromium|firefox [SECONDS]

Reading the clipboard also costs the browser's main process, so the whole browser is held against itself with Clearcopy
switched off.
"""

import random
import sys
import time
from contextlib import suppress

import psutil

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, browser_and_site
from tests.factory import documents

PAGES, OPENED_AT, PARAGRAPHS_A_PAGE = 500, 300, 8
# A point in the first line of a page, in each maximised browser.
FIRST_LINE = {"chromium": (600, 238), "firefox": (600, 252)}
# Seconds after the last key at which the extension's watch has come to rest.
RESTING_AFTER = 20


def book(edition):
    chance, words = random.Random(edition), " ".join(documents.PARAGRAPHS).split()
    return [[" ".join(chance.sample(words, 36)) for _ in range(PARAGRAPHS_A_PAGE)] for _ in range(PAGES)]


def as_pdf(pages):
    """Firefox can hardly select in a stripped font, whose codes are control characters."""
    paragraphs = [paragraph for page in pages for paragraph in (documents.PAGE_BREAK, *page)][1:]
    return documents.broken(paragraphs, "wrong-tounicode")


def first_copy(session, address, page):
    """Copies a line as soon as the viewer lets it be copied."""
    desktop, sentinel = session.desktop, session.put_sentinel()
    session.press("ctrl+l")
    desktop.enter(f"{address}#page={OPENED_AT}")
    opened = time.perf_counter()

    def copied():
        if address.rpartition("/")[2] not in desktop.title():
            return None
        desktop.xdotool("mousemove", *FIRST_LINE[session.name], "click", "--repeat", 3, "--delay", 25, 1)
        pressed = time.perf_counter()
        desktop.xdotool("key", "--delay", 0, "ctrl+c")
        return wait_for(lambda: desktop.clipboard() != sentinel, 0.6, pause=0.01) and pressed

    pressed = wait_for(copied)
    assert pressed, "the browser copied nothing"
    assert wait_for(lambda: "custom" in desktop.clipboard("TARGETS"), pause=0.01), "the copy was not fixed"
    fixed = time.perf_counter()
    assert desktop.clipboard().strip() in " ".join(page), f"the copy is not of page {OPENED_AT}"
    return f"first copy {fixed - pressed:.2f} s, pressed {pressed - opened:.1f} s after opening"


def cpu_seconds(session):
    """Of each process of the browser, and of the host."""
    spent = {}
    for process in psutil.Process(session.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            spent[process] = sum(process.cpu_times()[:2])
    return spent


def is_ours(process):
    with suppress(psutil.NoSuchProcess):
        marks = ("clearcopy.bridge", "clearcopy.worker", "--extension-process")
        return process.name() == "WebExtensions" or any(mark in " ".join(process.cmdline()) for mark in marks)
    return False


def shares_of_a_core(session, seconds):
    """Of the extension's process and the host together, and of those and all the rest of the browser."""
    before = cpu_seconds(session)
    time.sleep(seconds)
    shares = {each: (spent - before.get(each, 0)) / seconds for each, spent in cpu_seconds(session).items()}
    return sum(share for each, share in shares.items() if is_ours(each)), sum(shares.values())


def report_cpu(session, label, seconds):
    ours, whole = shares_of_a_core(session, seconds)
    print(f"{session.name}, {label}: extension and host {ours:.2%} of a core, with the browser {whole:.2%}", flush=True)


def main(name, seconds="60"):
    books = book(1), book(2)
    on_site, in_file = map(as_pdf, books)
    with browser_and_site(name) as (session, site):
        (path := session.folder / "book.pdf").write_bytes(in_file)
        session.wait_until_calm(with_host=True)
        for label, address, pages in zip(("site", "file"), (site.pdf(on_site), path.as_uri()), books, strict=True):
            print(f"{name}, {label}: {first_copy(session, address, pages[OPENED_AT - 1])}", flush=True)
            session.wait_until_calm(with_host=True)
            session.press("Shift_L")
            report_cpu(session, f"{label}, just after a key", RESTING_AFTER / 2)
            time.sleep(RESTING_AFTER / 2)
            report_cpu(session, f"{label}, untouched", float(seconds))
        session.open_popup()
        session.desktop.click_on("Fix copies in", POPUP)
        session.press("Escape")
        time.sleep(RESTING_AFTER / 2)
        report_cpu(session, "switched off", float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
