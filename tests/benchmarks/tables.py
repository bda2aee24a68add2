"""The CPU that tables cost, and the worker's peak memory. Linux only.

python -m tests.benchmarks.tables [PDF ...]
"""

import sys
import time
from pathlib import Path
from statistics import median

import clearcopy
import psutil
from clearcopy.layout.tables.finder import glyphs_like_cells
from clearcopy.pipeline.reader import Reader

from tests.benchmarks.memory import FULL_PAGE, peak_megabytes
from tests.factory import documents, tables

LONG_TABLE = tables.FARES[:1] + tables.FARES[1:] * 5


def quick_look_seconds():
    """What a page of prose pays for the search for tables."""
    page, times = Reader(documents.healthy(FULL_PAGE)).page(1), []
    for _ in range(9):
        start = time.process_time()
        assert not glyphs_like_cells(page)
        times.append(time.process_time() - start)
    return median(times)


def measure(name, source):
    with clearcopy.open(source) as document:
        (worker,) = psutil.Process().children()
        found = document.tables()
        seconds = sum(worker.cpu_times()[:4])
        print(
            f"{name}: {len(found)} tables on {document.page_count} pages, {seconds / document.page_count:.2f} CPU s "
            f"a page with the worker's start, peak {peak_megabytes(worker):.0f} MB"
        )


def main():
    print(f"a page of prose: {1000 * quick_look_seconds():.1f} ms more")
    for path in map(Path, sys.argv[1:]):
        measure(path.name, path)
    if not sys.argv[1:]:
        measure("ruled", tables.pdf(*[LONG_TABLE] * 5))
        measure("borderless", tables.pdf(*[LONG_TABLE] * 5, ruled=False))
        measure("scanned", tables.scanned(tables.pdf(*[LONG_TABLE] * 3)))


if __name__ == "__main__":
    main()
