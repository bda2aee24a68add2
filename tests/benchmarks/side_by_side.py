"""What a page of prose, of tables and of formulas costs, beside another checkout in the same run.

Run `python -m tests.benchmarks.side_by_side OTHER/host [PDF ...]`. Without PDFs it sets pages of its own.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from clearcopy.worker.process import ONE_THREAD

from tests.benchmarks.memory import FULL_PAGE
from tests.benchmarks.tables import LONG_TABLE
from tests.factory import documents, tables
from tests.factory.formulas import BEFORE, Sheet, fraction, limits, root, row, scripts

# The checkouts take turns, so that both meet the same load. The quickest reading counts.
ROUNDS = 5
# Each reading has a new reader, as a newly opened PDF has.
TIMER = """
import gc, sys, time
from pathlib import Path
from clearcopy.pipeline.reader import Reader
from clearcopy.worker.__main__ import COLLECT_EVERY
gc.set_threshold(COLLECT_EVERY)
for name in sys.stdin:
    start = time.process_time()
    Reader(Path(name.strip())).text([1])
    print(1000 * (time.process_time() - start), flush=True)
"""


def twenty_formulas() -> bytes:
    sheet = Sheet()
    sheet.y = 40
    for number in range(10):
        sheet.line(BEFORE).line("and so for each ", row(scripts("x", "i"), f"≤{number}"), " it has been found that")
        sheet.display(row("y=", limits("∑", "i=1", "n"), fraction(root("a+b"), scripts("x", "i", "2"))), f"({number})")
    return sheet.pdf


def own_pages(folder: Path) -> list[Path]:
    pages = {"prose": documents.healthy(FULL_PAGE), "table": tables.pdf(LONG_TABLE), "formulas": twenty_formulas()}
    for name, pdf in pages.items():
        (folder / name).write_bytes(pdf)
    return [folder / name for name in pages]


def timer(host: Path) -> subprocess.Popen:
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": str(host)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", TIMER], env=environment, text=True, **pipes)


def milliseconds(process: subprocess.Popen, file: Path) -> float:
    print(file, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    own_host = Path(__file__).parents[2] / "host"
    with tempfile.TemporaryDirectory() as folder, timer(Path(sys.argv[1])) as other, timer(own_host) as own:
        for file in list(map(Path, sys.argv[2:])) or own_pages(Path(folder)):
            rounds = [(milliseconds(other, file), milliseconds(own, file)) for _ in range(ROUNDS)]
            theirs, ours = map(min, zip(*rounds, strict=True))
            print(f"{file.name}: {ours:.0f} ms of CPU, against {theirs:.0f} ms ({ours / theirs:.2f} times)")


if __name__ == "__main__":
    main()
