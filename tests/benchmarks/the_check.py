"""What the check adds to a healthy page, and a whole Type 3 paper beside OCRmyPDF in one run. Times are CPU seconds.

python -m tests.benchmarks.the_check [PAPER.pdf ...]
"""

import sys
import tempfile
import time
from pathlib import Path

from clearcopy.pipeline.reader import Reader
from clearcopy.recover.page import Recoverer

from tests.benchmarks.repair import cpu_of, page_of_text, report
from tests.factory.bitmaps import in_bitmaps
from tests.factory.documents import PAGE_BREAK, healthy


def share_of_the_check(pages):
    """Each is a PDF and a page of it, read as the first of a new document."""
    spent = [0.0]

    def timed(method):
        def run(*arguments):
            start = time.process_time()
            result = method(*arguments)
            spent[0] += time.process_time() - start
            return result

        return run

    Reader(healthy()).text([1])
    Recoverer._failing, Reader._judged = timed(Recoverer._failing), timed(Reader._judged)
    start = time.process_time()
    for pdf, number in pages:
        Reader(pdf).text([number])
    return spent[0] / (time.process_time() - start - spent[0])


def main():
    pages = [page_of_text(seed) for seed in range(20)]
    print(f"The check adds {share_of_the_check([(healthy(page), 1) for page in pages]):.1%} to a healthy page")
    with tempfile.TemporaryDirectory() as folder:
        papers = [Path(name) for name in sys.argv[1:]] or [Path(folder, "paper.pdf")]
        if not sys.argv[1:]:
            papers[0].write_bytes(in_bitmaps(healthy([each for page in pages for each in (*page, PAGE_BREAK)][:-1])))
        for paper in papers:
            ours, _ = cpu_of(sys.executable, "-m", "clearcopy", "text", paper)
            theirs, _ = cpu_of("ocrmypdf", "--force-ocr", paper, Path(folder, "read.pdf"))
            report(f"{paper.name}, {Reader(paper).page_count} pages", ours, "OCRmyPDF", theirs)


if __name__ == "__main__":
    main()
