"""CPU time of reading scans, beside OCRmyPDF and Tesseract in one run, and the worker's peak memory. Linux only.

    python -m tests.benchmarks.scans SCAN.pdf...

The scans are joined into one file. The rectangle goes round a paragraph's worth of each page: the fifth of its height
that starts a third of the way down.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import psutil
import pymupdf
from clearcopy.worker.process import ONE_THREAD

from tests.benchmarks.memory import peak_megabytes
from tests.benchmarks.repair import cpu_of
from tests.bridge.client import host
from tests.factory import documents

RECTANGLES = 5


def whole_file(scans, folder):
    joined = pymupdf.open()
    for scan in scans:
        joined.insert_pdf(pymupdf.open(scan))
    joined.save(pdf := folder / "joined.pdf")
    ours, _ = cpu_of(sys.executable, "-m", "clearcopy", "text", pdf)
    theirs, _ = cpu_of("ocrmypdf", "--force-ocr", pdf, folder / "read.pdf")
    print(f"{len(joined)} pages: {ours:.1f} s; OCRmyPDF {theirs:.1f} s; ratio {ours / theirs:.2f}", flush=True)


def rectangles(scans, folder):
    """Each scan is a new document, of which nothing is remembered."""
    ours, theirs = [], []
    with host() as client:
        client.ask("hello")
        warm_up = {"page": 1, "box": [0, 0, documents.WIDTH, documents.HEIGHT]}
        client.ask("read-areas", document=client.open(documents.scanned(documents.PARAGRAPHS * 7)), areas=[warm_up])
        (worker,) = psutil.Process(client.process.pid).children()
        for scan in scans[:: max(len(scans) // RECTANGLES, 1)]:
            page = pymupdf.open(scan)[0]
            box = [0, page.rect.height / 3, page.rect.width, page.rect.height * (1 / 3 + 1 / 5)]
            before = sum(worker.cpu_times()[:4])
            client.ask("read-areas", document=client.open(scan.read_bytes()), areas=[{"page": 1, "box": box}])
            ours.append(sum(worker.cpu_times()[:4]) - before)
            page.get_pixmap(dpi=300, colorspace="gray").save(folder / "page.png")
            theirs.append(cpu_of("tesseract", folder / "page.png", "-")[0])
        peak = peak_megabytes(worker)
    mean, peer = statistics.mean(ours), statistics.mean(theirs)
    print(f"a rectangle: {mean:.2f} s; Tesseract, the page: {peer:.2f} s; ratio {mean / peer:.2f}; peak {peak:.0f} MB")


def main():
    os.environ.update(ONE_THREAD)
    scans = [Path(name) for name in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        whole_file(scans, Path(folder))
        rectangles(scans, Path(folder))


if __name__ == "__main__":
    main()
