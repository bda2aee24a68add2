"""Times Ctrl+C on an analysed page, to the browser's own copy and to the corrected one.

    python -m tests.benchmarks.key_press [PDF]

Both times include pressing the key with xdotool and reading the clipboard with xclip.
"""

import statistics
import sys
import time
from pathlib import Path

from tests.browser.desktop import wait_for
from tests.browser.session import browser_and_site
from tests.factory import documents

ROUNDS = 21
# About 3,000 characters.
FULL_PAGE = documents.PARAGRAPHS * 7


def is_corrected(desktop):
    return "custom" in desktop.clipboard("TARGETS")


def time_one_copy(session):
    """Milliseconds until the clipboard changes, and until it holds Clearcopy's text."""
    desktop = session.desktop
    session.put_sentinel()
    time.sleep(0.5)
    started = time.perf_counter()
    desktop.xdotool("key", "--delay", 0, "ctrl+c")
    targets = wait_for(lambda: "TIMESTAMP" in (found := desktop.clipboard("TARGETS")) and found, pause=0.002)
    own = time.perf_counter()
    assert "custom" in targets or wait_for(lambda: is_corrected(desktop), pause=0.002)
    return 1000 * (own - started), 1000 * (time.perf_counter() - started)


def measure(session, address, label):
    session.open(address)
    session.copy_all()
    assert wait_for(lambda: is_corrected(session.desktop))
    time.sleep(3)
    own, corrected = zip(*(time_one_copy(session) for _ in range(ROUNDS)), strict=True)
    medians = f"own copy {statistics.median(own):.0f} ms, corrected {statistics.median(corrected):.0f} ms"
    ratio = statistics.median(corrected) / statistics.median(own)
    print(f"{session.name}, {label}: {medians}, {ratio:.1f} times as long (slowest {max(corrected):.0f} ms)")


def main():
    pdf = Path(sys.argv[1]).read_bytes() if sys.argv[1:] else documents.broken(FULL_PAGE)
    for name in ("chromium", "firefox"):
        started = time.perf_counter()
        with browser_and_site(name) as (session, site):
            session.copy_all(at=(900, 230))
            assert wait_for(lambda: is_corrected(session.desktop))
            print(f"{name}: from `clearcopy try` to a corrected copy {time.perf_counter() - started:.1f} s")
            path = session.folder / "timed.pdf"
            path.write_bytes(pdf)
            measure(session, site.pdf(pdf), "from a site")
            measure(session, path.as_uri(), "local file")


if __name__ == "__main__":
    main()
