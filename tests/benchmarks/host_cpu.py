"""The CPU time of the host and its worker: for the first copy from a long PDF, and while that PDF lies untouched.

python -m tests.benchmarks.host_cpu [FILE ...]
"""

import os
import random
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.bridge.client import host
from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, broken, healthy
from tests.factory.reading import chromium_text

PAGES, PAGE, RUNS = 500, 300, 3
# Seconds: of no work, after which the analysis has ended, and for which the idle host is watched.
QUIET, IDLE = 3, 60


def book():
    words, chance = " ".join(PARAGRAPHS).split(), random.Random(1)
    pages = ([" ".join(chance.choices(words, k=120)) for _ in range(4)] for _ in range(PAGES))
    return [paragraph for page in pages for paragraph in (*page, PAGE_BREAK)][:-1]


def cpu_seconds(client):
    process = psutil.Process(client.process.pid)
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def cpu_during(client, seconds):
    before = cpu_seconds(client)
    time.sleep(seconds)
    return cpu_seconds(client) - before


def first_copy(client, pdf):
    """CPU seconds until the PDF is open, and from then until a copy that comes at once is fixed; then the clock's."""
    copied = chromium_text(pdf, PAGE)[400:900]
    document = client.open(pdf)
    opened, began = cpu_seconds(client), time.monotonic()
    client.ask("fix", document=document, copied=copied)
    return opened, cpu_seconds(client) - opened, time.monotonic() - began


def measure(name, pdf, environment):
    runs = []
    for run in range(RUNS + 1):  # the first compiles the modules, as installing does
        with host(env=environment) as client:
            runs.append(first_copy(client, pdf))
            if run == RUNS:
                before = cpu_seconds(client)
                while cpu_during(client, QUIET):
                    pass
                analysis, idle = cpu_seconds(client) - before, cpu_during(client, IDLE)
    opening, copy, clock = map(median, zip(*runs[1:], strict=True))
    print(f"{name}: starting and opening {opening:.2f} CPU s; first copy {copy:.2f} CPU s, {clock:.2f} s by the clock")
    print(f"{name}: analysis {analysis:.1f} CPU s, then {idle / IDLE:.2%} of a core")


def main():
    files = {Path(path).name: Path(path).read_bytes() for path in sys.argv[1:]}
    with TemporaryDirectory() as compiled:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": compiled}
        for name, pdf in (files or {make.__name__: make(book()) for make in (healthy, broken)}).items():
            measure(name, pdf, environment)


if __name__ == "__main__":
    main()
