"""What a page with twenty formulas costs, beside another checkout that doesn't parse them.

Run `python -m tests.benchmarks.formulas OTHER/host [PDF ...]`. Without PDFs it sets a page of its own.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.factory.formulas import BEFORE, Sheet, fraction, limits, root, row, scripts

MOST_GROWTH = 4 / 3
ROUNDS = 3
# Each reading has a new reader, as a newly opened PDF has. The first only warms the process up.
TIMER = """
import gc, sys, time
from pathlib import Path
from clearcopy.pipeline.reader import Reader
from clearcopy.worker.__main__ import COLLECT_EVERY
gc.set_threshold(COLLECT_EVERY)
for name in sys.argv[1:]:
    times = []
    for _ in range(4):
        start = time.process_time()
        Reader(Path(name)).text([1])
        times.append(time.process_time() - start)
    print(1000 * min(times[1:]))
"""


def own_page() -> bytes:
    sheet = Sheet()
    sheet.y = 40
    for number in range(10):
        sheet.line(BEFORE).line("and so for each ", row(scripts("x", "i"), f"≤{number}"), " it has been found that")
        sheet.display(row("y=", limits("∑", "i=1", "n"), fraction(root("a+b"), scripts("x", "i", "2"))), f"({number})")
    return sheet.pdf


def milliseconds(host: Path, files: list[str]) -> list[float]:
    environment = os.environ | {"PYTHONPATH": str(host)}
    done = subprocess.run([sys.executable, "-c", TIMER, *files], env=environment, capture_output=True, check=True)
    return list(map(float, done.stdout.split()))


def main() -> int:
    if len(sys.argv) < 2:
        print(__doc__, file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory() as folder:
        own = Path(folder, "twenty.pdf")
        own.write_bytes(own_page())
        files, hosts = sys.argv[2:] or [str(own)], (Path(sys.argv[1]), Path(__file__).parents[2] / "host")
        rounds = [[milliseconds(host, files) for host in hosts] for _ in range(ROUNDS)]
    is_met = True
    for at, name in enumerate(files):
        other, ours = (median(each[side][at] for each in rounds) for side in (0, 1))
        print(f"{Path(name).name}: {ours:.0f} ms of CPU, against {other:.0f} ms ({ours / other:.2f} times)")
        is_met &= ours <= MOST_GROWTH * other
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
