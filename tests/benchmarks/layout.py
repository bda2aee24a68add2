"""What layout and export add to a page, and how that grows. Run `python -m tests.benchmarks.layout`."""

import gc
import sys
import time
from statistics import median

from clearcopy.export.passage import to_passage
from clearcopy.layout.flow.blocks import flow
from clearcopy.layout.page import lay_out
from clearcopy.model.page import Page
from clearcopy.worker.__main__ import COLLECT_EVERY

from tests.factory.glyphs import PROSE, line, row_by_row, wrapped

MOST_MILLISECONDS = 30
MOST_GROWTH = 15  # for ten times the glyphs
REPEATS = 9


def prose(columns: int, paragraphs: int) -> Page:
    glyphs = [
        glyph
        for column in range(columns)
        for row in range(paragraphs)
        for glyph in wrapped(f"Part {row} of {PROSE}", 48, 60 + 250 * column, 60 + 68 * row)
    ]
    return Page(1, 100 + 250 * columns, 120 + 68 * paragraphs, tuple(row_by_row(glyphs)))


def figures(rows: int) -> Page:
    cells = (line(f"{row * col:06}", 60 + 50 * col, 60 + 12 * row) for row in range(rows) for col in range(10))
    return Page(1, 600, 120 + 12 * rows, tuple(glyph for cell in cells for glyph in cell))


def milliseconds(page: Page) -> float:
    times = []
    for _ in range(REPEATS):
        gc.collect()
        start = time.process_time()
        to_passage(flow([(lay_out(page), None)]))
        times.append(1000 * (time.process_time() - start))
    return median(times)


def main() -> int:
    gc.set_threshold(COLLECT_EVERY)  # as the worker does
    is_met = True
    for name, ordinary, tenfold in (
        ("two columns", prose(2, 10), prose(4, 50)),
        ("figures", figures(50), figures(500)),
    ):
        small, large = milliseconds(ordinary), milliseconds(tenfold)
        print(f"{name}: {len(ordinary.glyphs)} glyphs {small:.1f} ms, {len(tenfold.glyphs)} glyphs {large:.1f} ms")
        is_met &= small <= MOST_MILLISECONDS and large <= MOST_GROWTH * small
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
