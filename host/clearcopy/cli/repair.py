"""`clearcopy repair`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.inputs import STANDARD_INPUT, source_of
from clearcopy.cli.options import PASSWORD_VARIABLE, Json, PagesOption, WhenOcr, with_password
from clearcopy.cli.output import print_json, printable, tell
from clearcopy.errors import ClearcopyError, UnreadableFileError
from clearcopy.model.page import Ocr
from clearcopy.model.repair import Repair
from clearcopy.repair.batch import RepairTask, is_folder, repair_all, repair_one, tasks_for
from clearcopy.repair.file import RepairOptions

WORKER_MEMORY = 600 * 2**20  # bytes

Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="PDFs, pictures (PNG, JPEG, TIFF) or folders of them.", readable=False),
]
OutputOrFolder = Annotated[
    Path, typer.Option("--output", "-o", help="The PDF to write; for several files, a folder.", show_default=False)
]
Sidecar = Annotated[
    Path | None, typer.Option(help="Write the text here too; for several files, a folder.", show_default=False)
]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", min=1, help="Processes to use.", show_default="all cores")]


def repair(
    files: Files,
    output: OutputOrFolder,
    pages: PagesOption = None,
    sidecar: Sidecar = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace outputs that exist.")] = False,
    remove_signature: Annotated[bool, typer.Option("--remove-signature", help="Accept losing a signature.")] = False,
    jobs: Jobs = None,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
) -> None:
    """Write a PDF that looks the same, and copies and searches rightly in any viewer."""
    from rich.console import Console
    from rich.progress import Progress

    options = RepairOptions(pages, replace, remove_signature, jobs or _usable_cores(), ocr)
    tasks = tasks_for(files, output, sidecar)
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task("Repairing", total=len(tasks))

    def advance(pages_in_file: int) -> None:
        bar.advance(task, 1 / pages_in_file)

    def repair_only_file(password: str | None) -> Repair:
        with bar:  # gone again while a password is asked for
            return repair_one(tasks[0], source, options, password, advance)

    if len(files) == 1 and not is_folder(files[0]):
        source = source_of(files[0])
        _report_one(tasks[0], with_password(files[0], repair_only_file), as_json)
        return
    if STANDARD_INPUT in files:
        raise UnreadableFileError("Standard input (-) has no name for its output. Repair it by itself.")
    with bar:
        results = repair_all(tasks, options, os.environ.get(PASSWORD_VARIABLE), advance)
    _report_all(dict(zip(tasks, results, strict=True)), as_json)


def _usable_cores() -> int:
    """Fewer where there isn't memory for a worker on each."""
    import psutil

    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return max(min(cores, int(psutil.virtual_memory().available) // WORKER_MEMORY), 1)


def _record(task: RepairTask, result: Repair | ClearcopyError) -> dict[str, object]:
    if isinstance(result, ClearcopyError):
        return {"file": str(task.source), "error": {"code": result.code, "message": str(result)}}
    counts = {"pages": result.pages, "doubtful_characters": result.doubtful_characters, "warnings": result.warnings}
    return {"file": str(task.source), "output": str(task.output), **counts}


def _report_one(task: RepairTask, done: Repair, as_json: bool) -> None:
    for warning in done.warnings:
        tell(f"warning: {warning}")
    if as_json:
        print_json(_record(task, done))
        return
    count, doubtful = len(done.pages), done.doubtful_characters
    tell(f"Wrote {task.output}: {count or 'no'} page{'s' * (count > 1)} repaired.")
    if doubtful:
        tell(f"{doubtful} character{'s' * (doubtful > 1)} may be wrong: `clearcopy text --json` says where.")


def _report_all(results: dict[RepairTask, Repair | ClearcopyError], as_json: bool) -> None:
    failed = sum(isinstance(result, ClearcopyError) for result in results.values())
    for task, result in results.items():
        notes = (
            [f"warning: {each}" for each in result.warnings] if isinstance(result, Repair) else [f"failed: {result}"]
        )
        for note in notes:
            tell(f"{printable(str(task.source))}: {note}")
    tell(f"Wrote {len(results) - failed} of {len(results)} files.")
    if as_json:
        print_json({"files": [_record(*each) for each in results.items()]})
    if failed:
        raise typer.Exit(1)
