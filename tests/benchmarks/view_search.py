"""Times the longest block of the readable view's thread while 1,000 full pages are searched. Linux only.

    python -m tests.benchmarks.view_search [chromium] [firefox]

A probe that is put into the built view for the run notes the gaps between the ticks of a timer, and shows them in the
tab's title. On a busy machine a gap also holds other programs' turns, so the thread's own CPU time in it is given too.
All pages but the last are the same, and the probe spares the host reading each.
"""

import json
import re
import sys
import threading
import time
from bisect import bisect
from contextlib import contextmanager
from pathlib import Path

import psutil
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
  let [last, gaps, page] = [Date.now(), []];
  addEventListener("keydown", ({ ctrlKey, key }) => ctrlKey && key === "f" && (gaps = []));
  setInterval(() => {
    const now = Date.now();
    gaps = [...gaps, [now - last, now]].sort(([one], [other]) => other - one).slice(0, 8);
    last = now;
  }, 4);
  setInterval(() => {
    const said = [...document.querySelectorAll("[role=status]")].map((each) => each.textContent);
    document.title = `|${JSON.stringify(gaps)}|${said.join("|")}|`;
  }, 200);
  const send = chrome.runtime.sendMessage;
  chrome.runtime.sendMessage = async (call) => {
    if (call.name !== "readPage" || call.args[1] === PAGES) return send(call);
    page ??= JSON.stringify(await send(call));
    await new Promise((resolve) => setTimeout(resolve));
    return JSON.parse(page);
  };
}
""".replace("PAGES", str(PAGES))


def book():
    document = pymupdf.open(stream=documents.healthy([*FULL_PAGE, documents.PAGE_BREAK, LAST_PAGE]))
    for _ in range(PAGES - len(document)):
        document.fullcopy_page(0, len(document) - 1)
    return document.tobytes()


@contextmanager
def probed(name):
    script = built_extension(Family(name)) / "view.js"
    original = script.read_bytes()
    script.write_bytes(PROBE.encode() + original)
    try:
        yield
    finally:
        script.write_bytes(original)


@contextmanager
def cpu_samples(session):
    """Milliseconds of the clock, and of CPU for the main thread of each process that runs an extension."""
    files = [
        Path(f"/proc/{process.pid}/schedstat")
        for process in psutil.Process(session.process.pid).children(recursive=True)
        if process.name() == "WebExtensions" or "--extension-process" in " ".join(process.cmdline())
    ]
    samples, stop = [], threading.Event()

    def sample():
        while not stop.wait(0.003):
            samples.append((time.time() * 1000, sum(int(file.read_text().split()[0]) for file in files) / 1e6))

    assert files
    threading.Thread(target=sample).start()
    try:
        yield samples
    finally:
        stop.set()


def shown(desktop):
    """The longest gaps with their ends, the reading's status and the search's."""
    found = re.search(r"\|(\[.*\])\|(.*)\|(.*)\|", desktop.title())
    return found.groups() if found else ("[]", "", "")


def longest_block(desktop, samples):
    def cpu_in(gap, end):
        before, after = (bisect(samples, (moment,)) for moment in (end - gap, end))
        return min(gap, samples[after][1] - samples[max(before - 1, 0)][1])

    gaps = json.loads(shown(desktop)[0])
    return f"longest block {gaps[0][0]} ms by the clock, {max(cpu_in(*each) for each in gaps):.0f} ms of CPU"


def time_search(session, query):
    desktop = session.desktop
    with cpu_samples(session) as samples:
        desktop.press("Escape", "ctrl+f", "BackSpace")
        assert wait_for(lambda: not shown(desktop)[2])
        desktop.xdotool("type", "--delay", 120, query)
        started = time.perf_counter()
        time.sleep(0.3)
        assert wait_for(lambda: re.fullmatch(r"No match|Match \d+ of \d+", shown(desktop)[2]), pause=0.2)
        seconds = time.perf_counter() - started
        desktop.press("Return", "shift+Return", "shift+Return")
        time.sleep(1.5)
        return f"{query!r}: {shown(desktop)[2]} within {seconds:.1f} s, {longest_block(desktop, samples)}"


def measure(session, address):
    desktop = session.desktop
    session.open(address)
    session.open_popup()
    desktop.click_on("Open a readable", POPUP)
    assert wait_for(lambda: "Ready" in shown(desktop)[1], 200, pause=0.5)
    for query in QUERIES:
        print(f"{session.name}: {time_search(session, query)}", flush=True)


def main():
    pdf = book()
    for name in sys.argv[1:] or ("chromium", "firefox"):
        with probed(name), browser_and_site(name) as (session, site):
            measure(session, site.pdf(pdf))


if __name__ == "__main__":
    main()
