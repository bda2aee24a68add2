"""CPU time of checking and deciphering, beside Tesseract and OCRmyPDF in one run.

    python -m tests.benchmarks.repair [FONT]

FONT is a TrueType or OpenType file to set the text in. One that is not among the reference faces is the harder case.
"""

import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pymupdf
from clearcopy.pipeline.jobs.text import read_text
from clearcopy.worker.supervisor import Pdf, Worker
from fontTools.ttLib import TTFont
from rapidfuzz.distance import Levenshtein

from tests.factory import fonts
from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, broken, healthy

REPEATS = 5
NAMES_AND_CODES = "Zurich Kiel Oslo Ibiza Quay (West) £48 €7.20 15% B8Z-Il05 “Vega” won’t"
WORDS = " ".join([*PARAGRAPHS, NAMES_AND_CODES]).split()


def page_of_text(seed):
    """About 3,000 characters."""
    choose = random.Random(seed).choices
    return [" ".join(choose(WORDS, k=275)) for _ in range(2)]


def cpu_of(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, check=True, capture_output=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout.decode()


def cpu_in_a_running_host(pdfs):
    """Each is a new document, of which nothing is remembered."""
    worker = Worker()
    worker.run(read_text, Pdf(broken(["Warm ⸎ up"])), [1])
    (process,) = psutil.Process().children()
    times = []
    for pdf in pdfs:
        before = sum(process.cpu_times()[:4])
        worker.run(read_text, Pdf(pdf), [1])
        times.append(sum(process.cpu_times()[:4]) - before)
    worker.close()
    return statistics.median(times)


def report(label, ours, peer, theirs):
    print(f"{label}: {ours:.2f} s, {peer} {theirs:.2f} s, {theirs / ours:.1f} times faster")


def main():
    if len(sys.argv) > 1:
        fonts.PREFERRED.append(TTFont(sys.argv[1]))
    pages = [page_of_text(seed) for seed in range(50)]
    with tempfile.TemporaryDirectory() as folder:
        picture, book = Path(folder, "page.pgm"), Path(folder, "book.pdf")
        pymupdf.open(stream=healthy(pages[0]))[0].get_pixmap(dpi=300, colorspace="gray").save(picture)
        tesseract = statistics.median(cpu_of("tesseract", picture, "-", "--dpi", "300")[0] for _ in range(3))
        print(f"{len(' '.join(pages[0]))} characters a page")
        report("Healthy page", cpu_in_a_running_host(map(healthy, pages[:REPEATS])), "Tesseract", tesseract)
        report(
            "First page in a broken font", cpu_in_a_running_host(map(broken, pages[:REPEATS])), "Tesseract", tesseract
        )

        paragraphs = [paragraph for page in pages for paragraph in (*page, PAGE_BREAK)][:-1]
        book.write_bytes(broken(paragraphs))
        ours, text = cpu_of(sys.executable, "-m", "clearcopy", "text", book)
        truth = " ".join(" ".join(paragraphs).split())
        errors = Levenshtein.distance(truth, " ".join(text.split()))
        print(f"{pymupdf.open(book).page_count} pages: {ours:.2f} s, {errors} wrong characters")
        if shutil.which("ocrmypdf"):
            sidecar = Path(folder, "book.txt")
            theirs, _ = cpu_of("ocrmypdf", "--force-ocr", "--output-type", "none", "--sidecar", sidecar, book, "-")
            report("The same pages", ours, "OCRmyPDF", theirs)


if __name__ == "__main__":
    main()
