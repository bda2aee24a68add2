"""`clearcopy repair` beside OCRmyPDF in one run: CPU time, size and errors; and how it grows with the page count.

python -m tests.benchmarks.repaired_pdf [fonts] [scans] [growth]
"""

import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
import pymupdf
import pypdfium2
from clearcopy.repair.file import RepairOptions, repair_file
from clearcopy.worker.supervisor import Pdf, Worker
from rapidfuzz.distance import Levenshtein

from tests.benchmarks.repair import cpu_of, page_of_text
from tests.factory import pictures
from tests.factory.documents import PAGE_BREAK, broken, healthy

CLEARCOPY = (sys.executable, "-c", "from clearcopy.cli.main import main; main()")


def book(pages, share=1.0):
    """Pages with this share of about 3,000 characters."""
    texts = [page_of_text(seed) for seed in range(pages)]
    return [part for text in texts for part in (*text[: round(len(text) * share)], PAGE_BREAK)][:-1]


def worn_scan(paragraphs):
    scan = pymupdf.open()
    for page in pymupdf.open(stream=healthy(paragraphs)):
        picture = pictures.worn(pictures.of_page(page, 250), tilt=0.7)
        pixmap = pymupdf.Pixmap(pymupdf.csGRAY, *picture.shape[::-1], picture.tobytes(), False)
        scan.new_page().insert_image(page.rect, stream=pixmap.tobytes("jpg", 60))
    return scan.tobytes()


def errors_in(pdf, paragraphs):
    truth = " ".join(" ".join(paragraphs).split())
    with pypdfium2.PdfDocument(pdf) as document:
        copied = " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())
    return Levenshtein.distance(truth, copied) / len(truth)


def compare(label, pdf, paragraphs, folder):
    source, output = folder / "in.pdf", folder / "out.pdf"
    source.write_bytes(pdf)
    commands = {"clearcopy": (*CLEARCOPY, "repair", source, "-o", output, "--jobs", "1", "--replace")}
    if shutil.which("ocrmypdf"):
        commands["ocrmypdf"] = ("ocrmypdf", "--force-ocr", "--jobs", "1", source, output)
    for name, command in commands.items():
        seconds, _ = cpu_of(*command)
        size, errors = output.stat().st_size / len(pdf), errors_in(output, paragraphs)
        print(f"{label:<28}{name:<10}{seconds:7.1f} CPU s  size {size:6.2f}x  errors {errors:.2%}", flush=True)


def growth(pages, folder):
    source = folder / f"{pages}.pdf"
    source.write_bytes(broken(book(pages)))
    peaks = []

    def usage():
        (process,) = psutil.Process().children()
        return sum(process.cpu_times()[:2]), process.memory_info().rss

    with closing(Worker()) as worker:
        start = time.process_time()
        repair_file(
            worker, Pdf(source), folder / "out.pdf", None, RepairOptions(replace=True), lambda _: peaks.append(usage())
        )
        seconds, memory = map(max, zip(*peaks, usage(), strict=True))
    print(f"{pages:>5} pages {seconds + time.process_time() - start:7.1f} CPU s  worker {memory / 2**20:.0f} MB")


def main():
    wanted = sys.argv[1:] or ["fonts", "scans", "growth"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "fonts" in wanted:
            compare("30 pages, broken font", broken(book(30)), book(30), folder)
        for label, share in (("light", 0.35), ("full", 1)) if "scans" in wanted else ():
            compare(f"4 {label} scanned pages", worn_scan(book(4, share)), book(4, share), folder)
        for pages in (100, 1000) if "growth" in wanted else ():
            growth(pages, folder)


if __name__ == "__main__":
    main()
