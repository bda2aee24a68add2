"""Repairs one file, with its pages shared among workers."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from clearcopy.errors import OutputError
from clearcopy.model.page import Ocr
from clearcopy.model.page_ranges import Pages, page_numbers
from clearcopy.model.repair import PageRepair, Repair
from clearcopy.pipeline.jobs.text import page_count
from clearcopy.repair import jobs as jobs
from clearcopy.storage.saving import is_same_file, saving
from clearcopy.worker.sharing import share_out
from clearcopy.worker.supervisor import Pdf, Worker

# Is told of each finished page, with the number of pages in all.
Progress = Callable[[int], None]


class RepairOptions(NamedTuple):
    pages: Pages = None
    replace: bool = False
    remove_signature: bool = False
    processes: int = 1  # the most that may read pages at once
    ocr: Ocr = Ocr.AUTO  # for a file that is not open yet


def repair_file(
    worker: Worker,
    pdf: Pdf,
    original: Path | bytes,
    output: Path,
    sidecar: Path | None,
    options: RepairOptions,
    progress: Progress = lambda _: None,
) -> Repair:
    """`original` is the PDF's file, or the picture that it was made of."""
    if sidecar and is_same_file(sidecar, output):
        raise OutputError(f"{output} can't hold both the PDF and its text. Choose another name for the sidecar.")
    with ExitStack() as drafts:
        draft, *text_draft = (
            drafts.enter_context(saving(path, replace=options.replace, source=original))
            for path in (output, sidecar)
            if path
        )
        pages = sorted(page_numbers(options.pages, worker.run(page_count, pdf)))
        worker.run(jobs.prepare, pdf, pages, options.remove_signature)

        def plan(by: Worker, number: int) -> tuple[PageRepair, str]:
            planned = by.run(jobs.plan, pdf, number, bool(sidecar))
            progress(len(pages))
            return planned

        page_repairs, texts = zip(*_planned(worker, pages, plan, options.processes), strict=True)
        done = worker.run(jobs.write, pdf, page_repairs, draft)
        for path in text_draft:
            path.write_text("\n\f".join(texts) + "\n", encoding="utf-8", errors="replace")
        return done


def _planned(
    worker: Worker, pages: Sequence[int], plan: Callable[[Worker, int], tuple[PageRepair, str]], processes: int
) -> list[tuple[PageRepair, str]]:
    """More workers pay only for OCR. A broken font is better solved once, by one."""
    planned: list[tuple[PageRepair, str]] = []
    while len(planned) < len(pages) and not (processes > 1 and planned and planned[-1][0].layer):
        planned.append(plan(worker, pages[len(planned)]))
    rest = pages[len(planned) :]
    others = [Worker() for _ in range(min(processes, len(rest)) - 1)]
    try:
        return planned + share_out(rest, [worker, *others], plan)
    finally:
        for other in others:
            other.close()
