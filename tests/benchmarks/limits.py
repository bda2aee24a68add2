"""Time and memory near the limits and past them, with each process capped: python -m tests.benchmarks.limits"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pymupdf

from tests.benchmarks.repair import page_of_text
from tests.factory.documents import PAGE_BREAK, broken, scanned
from tests.factory.reading import chromium_text
from tests.pdf.test_limits import with_forms_that_multiply, with_huge_picture

CAPS = {resource.RLIMIT_AS: 4 * 2**30, resource.RLIMIT_CPU: 300}


def measure(label, *arguments, stdin=""):
    """The memory is that of the largest process, which is the worker."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        given.write(stdin.encode())
        given.seek(0)
        command = subprocess.Popen(
            [sys.executable, "-m", "clearcopy", *arguments],
            stdin=given,
            stdout=output,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: [resource.setrlimit(limit, (cap, cap)) for limit, cap in CAPS.items()],
        )
        _, status, usage = os.wait4(command.pid, 0)
        outcome = command.stderr.read().decode().strip() if status else f"{output.seek(0, os.SEEK_END):,} bytes of text"
    print(f"{label}: {usage.ru_utime + usage.ru_stime:.1f} CPU s, {usage.ru_maxrss >> 10} MB. {outcome}", flush=True)


def book(path, pages):
    """In a broken font. Only the last page is unlike the first ten."""
    source = pymupdf.open(stream=broken([p for seed in range(11) for p in (*page_of_text(seed), PAGE_BREAK)][:-1]))
    last = chromium_text(source.tobytes(), 11)
    whole = pymupdf.open()
    for number in [*(number % 10 for number in range(pages - 1)), 10]:
        whole.insert_pdf(source, from_page=number, to_page=number, final=False)
    whole.save(path)
    return last


def heavy_scan(path, megabytes):
    """A page of text, then pages of noise that doesn't compress."""
    document = pymupdf.open(stream=scanned(page_of_text(0)))
    for seed in range(megabytes // 4):
        noise = np.random.default_rng(seed).bytes(2048 * 2048)
        page = document.new_page()
        page.insert_image(page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 2048, 2048, noise, False))
    document.save(path)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file.pdf")
        for pages in (100, 1000):
            book(path, pages)
            measure(f"All the text of {pages:,} pages", "text", path)
        last = book(path, 5000)
        measure("A copy from the last of 5,000 pages", "fix-copy", path, stdin=last[500:800])
        for label, pdf in (
            ("A picture of 3,600 megapixels", with_huge_picture()),
            ("Nested forms", with_forms_that_multiply(12)),
        ):
            path.write_bytes(pdf)
            measure(label, "text", path)
        os.truncate(path, 2**31)
        measure("A file of 2 GB", "text", path)
        subprocess.run(
            [sys.executable, "-c", f"from {__spec__.name} import heavy_scan; heavy_scan({str(path)!r}, 500)"],
            check=True,
        )
        measure(f"One page of a {path.stat().st_size >> 20} MB scan", "text", path, "--pages", "1")


if __name__ == "__main__":
    main()
