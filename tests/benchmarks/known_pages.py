"""Copies English and French pages of known text in real browsers, and counts character errors.

    python -m tests.benchmarks.known_pages chromium|firefox CASES.jsonl

Each line of CASES has `file` (beside it), `lang`, `fault` and `truth`. A page in broken fonts is copied with Ctrl+A and
Ctrl+C. A scan is copied with a rectangle round the whole page, and compared with what the library reads of it.
"""

import json
import sys
import time
import unicodedata
from pathlib import Path

import clearcopy
from rapidfuzz.distance import Levenshtein

from tests.browser.desktop import wait_for
from tests.browser.session import browser_and_site

BROKEN_FONTS = ("no-tounicode", "stripped", "wrong-tounicode", "digits-swapped", "one-font", "type3", "ligature")


def errors(text, truth):
    text, truth = (" ".join(unicodedata.normalize("NFC", each).split()) for each in (text, truth))
    return f"{Levenshtein.distance(text, truth) / len(truth):.2%}"


def corrected(desktop):
    wait_for(lambda: "custom" in desktop.clipboard("TARGETS"))
    return desktop.clipboard()


def copy_rectangle(session):
    session.put_sentinel()
    session.choose("Fix this copy")
    session.wait_for_rectangle()
    session.desktop.press("Return")
    return corrected(session.desktop)


def main(name, listing):
    cases = [json.loads(line) for line in Path(listing).read_text("utf-8").splitlines()]
    cases = [case for case in cases if case["lang"] in ("eng", "fra") and case["fault"] in (*BROKEN_FONTS, "scan")]
    with browser_and_site(name) as (session, site):
        desktop = session.desktop
        for case in cases:
            path = Path(listing).parent / case["file"]
            desktop.press("Escape")
            session.open(site.page("Between two PDFs"))
            desktop.press("ctrl+l")
            desktop.enter(site.pdf(path.read_bytes()) + "#zoom=50" * (case["fault"] == "scan"))
            assert wait_for(lambda: not desktop.title().startswith("p1"))
            time.sleep(2)
            if case["fault"] == "scan":
                text = copy_rectangle(session)
                with clearcopy.open(path) as document:
                    library = f", the library {errors(document.text().text, case['truth'])}"
            else:
                session.copy_all()
                text, library = corrected(desktop), ""
            print(f"{case['file']} {case['lang']} {case['fault']}: {errors(text, case['truth'])}{library}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
