"""Repairs many files at once. One that fails doesn't stop the others."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from clearcopy.errors import ClearcopyError, OutputError, UnreadableFileError
from clearcopy.model.repair import Repair
from clearcopy.repair.file import Progress, RepairOptions, repair_file
from clearcopy.worker.sharing import share_out
from clearcopy.worker.sources import PICTURE_SUFFIXES, as_pdf, source_at
from clearcopy.worker.supervisor import Worker


class RepairTask(NamedTuple):
    source: Path
    output: Path
    sidecar: Path | None


def tasks_for(sources: Sequence[Path], output: Path, sidecar: Path | None) -> list[RepairTask]:
    """For anything but one file, `output` and `sidecar` are folders, which get the sources' names and subfolders."""
    if len(sources) == 1 and not is_folder(sources[0]):
        return [RepairTask(sources[0], output, sidecar)]
    tasks = [
        RepairTask(file, output / name.with_suffix(".pdf"), sidecar / name.with_suffix(".txt") if sidecar else None)
        for source in dict.fromkeys(sources)
        for file, name in _files_in(source, output)
    ]
    if not tasks:
        raise UnreadableFileError("There are no PDFs or pictures in that folder.")
    taken = {task.source.resolve(): task for task in tasks}
    for task in tasks:
        if other := taken.get(task.output.resolve()):
            clash = "is one of the inputs" if other.output != task.output or other is task else "would be written twice"
            raise OutputError(f"{task.output} {clash}. Choose another folder for the output, or rename {task.source}.")
        taken[task.output.resolve()] = task
    return tasks


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (it never raises, and what can't be looked at is refused when it is read)


def repair_one(
    task: RepairTask, source: Path | bytes, options: RepairOptions, password: str | None, progress: Progress
) -> Repair:
    with closing(Worker()) as worker:
        return _repair(worker, task, source, options, password, progress)


def repair_all(
    tasks: Sequence[RepairTask], options: RepairOptions, password: str | None, progress: Progress
) -> list[Repair | ClearcopyError]:
    workers = [Worker() for _ in range(min(options.processes, len(tasks)))]
    shared = options._replace(processes=options.processes // len(workers))

    def attempt(worker: Worker, task: RepairTask) -> Repair | ClearcopyError:
        try:
            _make_folders(task)
            return _repair(worker, task, source_at(task.source), shared, password, progress)
        except ClearcopyError as error:
            return error

    try:
        return share_out(tasks, workers, attempt)
    finally:
        for worker in workers:
            worker.close()


def _files_in(source: Path, output: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, with its name within the output folder. What an earlier run wrote there is not read again."""
    if not is_folder(source):
        yield source, Path(source.name)
        return
    is_within = output.resolve() != source.resolve() and output.resolve().is_relative_to(source.resolve())
    for file in sorted(source.rglob("*")):
        is_wanted = file.suffix.lower() in (".pdf", *PICTURE_SUFFIXES) and not file.name.startswith(".")
        if is_wanted and file.is_file() and not (is_within and file.resolve().is_relative_to(output.resolve())):
            yield file, file.relative_to(source)


def _make_folders(task: RepairTask) -> None:
    for folder in (path.parent for path in (task.output, task.sidecar) if path):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make the folder {folder}: {error.strerror}. Choose another one.") from None


def _repair(
    worker: Worker,
    task: RepairTask,
    source: Path | bytes,
    options: RepairOptions,
    password: str | None,
    progress: Progress,
) -> Repair:
    pdf = as_pdf(worker, source, password, options.ocr)
    try:
        return repair_file(worker, pdf, source, task.output, task.sidecar, options, progress)
    finally:
        worker.forget(pdf)
