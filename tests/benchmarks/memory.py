"""The resident memory of the host and of its worker, as a browser uses them. Linux only.

python -m tests.benchmarks.memory
"""

from pathlib import Path

import psutil

from tests.bridge.client import host
from tests.factory import documents

FULL_PAGE = documents.PARAGRAPHS * 7
WHOLE_PAGE = {"page": 1, "box": [0, 0, documents.WIDTH, documents.HEIGHT]}


def megabytes(process):
    return process.memory_info().rss / 1e6


def peak_megabytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def main():
    with host() as client:
        process = psutil.Process(client.process.pid)
        client.ask("hello")
        print(f"idle host: {megabytes(process):.0f} MB")
        for make in (documents.healthy, documents.broken, documents.scanned):
            client.ask("read-areas", document=client.open(make(FULL_PAGE)), areas=[WHOLE_PAGE])
            (worker,) = process.children()
            print(
                f"after a {make.__name__} page as well: host {megabytes(process):.0f} MB, "
                f"worker {megabytes(worker):.0f} MB (peak {peak_megabytes(worker):.0f} MB)"
            )


if __name__ == "__main__":
    main()
