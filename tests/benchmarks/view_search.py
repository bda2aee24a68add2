"""Times the longest block of the readable view's thread while 1,000 full pages are searched.

    python -m tests.benchmarks.view_search [chromium] [firefox]

A probe that is put into the built view for the run notes the gaps between the ticks of a timer, and shows them in the
tab's title. A gap also holds the time that a busy machine gives to other programs.
"""

import re
import sys
import time
from contextlib import contextmanager

import pymupdf
from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.extension import built_extension

from tests.browser.desktop import wait_for
from tests.browser.session import POPUP, browser_and_site
from tests.factory import documents

PAGES = 1000
# About 2,400 characters.
FULL_PAGE = documents.PARAGRAPHS * 6
LAST_PAGE = "The lighthouse stands on the last page."
QUERIES = ("lighthouse", "e", "last ferry has left", "nowhere")
PROBE = """
{
  let [last, longest] = [performance.now(), 0];
  addEventListener("keydown", ({ ctrlKey, key }) => ctrlKey && key === "f" && (longest = 0));
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  setInterval(() => {
    const said = [...document.querySelectorAll("[role=status]")].map((each) => each.textContent);
    document.title = `|${Math.round(longest)}|${said.join("|")}|`;
  }, 100);
}
"""


def book():
    document = pymupdf.open(stream=documents.healthy([*FULL_PAGE, documents.PAGE_BREAK, LAST_PAGE]))
    for _ in range(PAGES - len(document)):
        document.fullcopy_page(0, len(document) - 1)
    return document.tobytes()


@contextmanager
def probed(name):
    script = built_extension(Family(name)) / "view.js"
    original = script.read_bytes()
    script.write_bytes(original + PROBE.encode())
    try:
        yield
    finally:
        script.write_bytes(original)


def shown(desktop):
    """The longest gap in milliseconds, the reading's status and the search's."""
    found = re.search(r"\|(\d+)\|(.*)\|(.*)\|", desktop.title())
    return found.groups() if found else ("", "", "")


def time_search(desktop, query):
    desktop.press("Escape", "ctrl+f", "BackSpace")
    assert wait_for(lambda: not shown(desktop)[2])
    desktop.xdotool("type", "--delay", 120, query)
    started = time.perf_counter()
    time.sleep(0.2)
    assert wait_for(lambda: re.fullmatch(r"No match|Match \d+ of \d+", shown(desktop)[2]), pause=0.2)
    seconds = time.perf_counter() - started
    desktop.press("Return", "shift+Return", "shift+Return")
    time.sleep(1.5)
    longest, _, outcome = shown(desktop)
    return f"{query!r}: {outcome} within {seconds:.1f} s, longest block {longest} ms"


def main():
    pdf = book()
    for name in sys.argv[1:] or ("chromium", "firefox"):
        with probed(name), browser_and_site(name) as (session, site):
            desktop = session.desktop
            session.open(site.pdf(pdf))
            session.open_popup()
            desktop.click_on("Open a readable", POPUP)
            started = time.perf_counter()
            assert wait_for(lambda desktop=desktop: re.match("[1-9]", shown(desktop)[1]))
            print(f"{name}: first page read after {time.perf_counter() - started:.1f} s", flush=True)
            desktop.press("ctrl+f")
            desktop.xdotool("type", "--delay", 120, "ferry")
            assert wait_for(lambda desktop=desktop: "Ready" in shown(desktop)[1], 600, pause=1)
            seconds, longest = time.perf_counter() - started, shown(desktop)[0]
            print(f"{name}: all read after {seconds:.0f} s, searching meanwhile, longest block {longest} ms")
            for query in QUERIES:
                print(f"{name}: {time_search(desktop, query)}", flush=True)


if __name__ == "__main__":
    main()
