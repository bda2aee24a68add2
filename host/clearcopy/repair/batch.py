"""Repairs many files at once. One that fails doesn't stop the others."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from clearcopy.errors import ClearcopyError, OutputError, UnreadableFileError
from clearcopy.model.repair import Repair
from clearcopy.repair.file import Progress, Wishes, repair_file
from clearcopy.worker.sharing import share_out
from clearcopy.worker.sources import PICTURE_SUFFIXES, as_pdf, source_at
from clearcopy.worker.supervisor import Worker


class Errand(NamedTuple):
    source: Path
    output: Path
    sidecar: Path | None


def errands_for(sources: Sequence[Path], output: Path, sidecar: Path | None) -> list[Errand]:
    """For anything but one file, `output` and `sidecar` are folders, which get the sources' names and subfolders."""
    if len(sources) == 1 and not is_folder(sources[0]):
        return [Errand(sources[0], output, sidecar)]
    errands = [
        Errand(file, output / name.with_suffix(".pdf"), sidecar / name.with_suffix(".txt") if sidecar else None)
        for source in dict.fromkeys(sources)
        for file, name in _files_in(source, output)
    ]
    if not errands:
        raise UnreadableFileError("There are no PDFs or pictures in that folder.")
    taken = {errand.source.resolve(): errand for errand in errands}
    for errand in errands:
        if other := taken.get(errand.output.resolve()):
            clash = (
                "is one of the inputs" if other.output != errand.output or other is errand else "would be written twice"
            )
            raise OutputError(
                f"{errand.output} {clash}. Choose another folder for the output, or rename {errand.source}."
            )
        taken[errand.output.resolve()] = errand
    return errands


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (it never raises, and what can't be looked at is refused when it is read)


def repair_one(
    errand: Errand, source: Path | bytes, wishes: Wishes, password: str | None, progress: Progress
) -> Repair:
    with closing(Worker()) as worker:
        return _repair(worker, errand, source, wishes, password, progress)


def repair_all(
    errands: Sequence[Errand], wishes: Wishes, password: str | None, progress: Progress
) -> list[Repair | ClearcopyError]:
    workers = [Worker() for _ in range(min(wishes.processes, len(errands)))]
    shared = wishes._replace(processes=wishes.processes // len(workers))

    def attempt(worker: Worker, errand: Errand) -> Repair | ClearcopyError:
        try:
            _make_folders(errand)
            return _repair(worker, errand, source_at(errand.source), shared, password, progress)
        except ClearcopyError as error:
            return error

    try:
        return share_out(errands, workers, attempt)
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


def _make_folders(errand: Errand) -> None:
    for folder in (path.parent for path in (errand.output, errand.sidecar) if path):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make the folder {folder}: {error.strerror}. Choose another one.") from None


def _repair(
    worker: Worker, errand: Errand, source: Path | bytes, wishes: Wishes, password: str | None, progress: Progress
) -> Repair:
    pdf = as_pdf(worker, source, password, wishes.ocr)
    try:
        return repair_file(worker, pdf, source, errand.output, errand.sidecar, wishes, progress)
    finally:
        worker.forget(pdf)
