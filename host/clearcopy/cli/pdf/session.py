"""What the page tools have in common: a worker, and outputs that all appear or none does."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from clearcopy.cli.inputs import source_of, stem_of
from clearcopy.cli.options import with_password
from clearcopy.cli.output import print_json, tell
from clearcopy.errors import OutputError
from clearcopy.pipeline.jobs.page_tools import damage, describe, needs_password
from clearcopy.storage.saving import is_same_file, saving
from clearcopy.worker.sources import as_pdf
from clearcopy.worker.supervisor import Pdf, Worker

Output = Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.", show_default=False)]
Replace = Annotated[bool, typer.Option("--replace", help="Replace outputs that exist.")]


class Input(NamedTuple):
    pdf: Pdf
    facts: dict[str, Any]
    password: str | None  # None if the file opens without one, whatever the environment offers

    @property
    def page_count(self) -> int:
        return int(self.facts["pages"])


@dataclass
class PageToolSession:
    worker: Worker
    drafts: ExitStack
    replace: bool
    inputs: list[Path] = field(default_factory=list)
    outputs: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def open(self, file: Path) -> Input:
        self.inputs.append(file)
        return read_facts(self.worker, file)

    def open_to_rewrite(self, file: Path) -> Input:
        opened = self.open(file)
        if opened.facts["signed"]:
            self.warnings.append(f"The signature in {file.name} does not hold for the new file. Keep the original.")
        self.warn_of(file, self.worker.run(damage, opened.pdf))
        return opened

    def warn_of(self, file: Path, losses: Iterable[str]) -> None:
        self.warnings += [f"{file.name}: {loss}" for loss in losses]

    def draft(self, output: Path) -> Path:
        source = next((file for file in self.inputs if is_same_file(output, file)), None)
        self.outputs.append(output)
        return self.drafts.enter_context(saving(output, replace=self.replace, source=source))

    def numbered_draft(self, folder: Path, label: str, suffix: str) -> Path:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make the folder {folder}: {error.strerror}. Choose another.") from None
        return self.draft(folder / f"{stem_of(self.inputs[0])}-{label}{suffix}")


@contextmanager
def page_tool_session(replace: bool, as_json: bool) -> Iterator[PageToolSession]:
    with ExitStack() as drafts, closing(Worker()) as worker:
        yield (done := PageToolSession(worker, drafts, replace))
    for warning in done.warnings:
        tell(f"warning: {warning}")
    if as_json:
        print_json({"outputs": list(map(str, done.outputs)), "warnings": done.warnings})
    elif done.outputs:
        print(*done.outputs, sep="\n")


def read_facts(worker: Worker, file: Path) -> Input:
    source = source_of(file)

    def attempt(password: str | None) -> Input:
        pdf = as_pdf(worker, source, password)
        return Input(pdf, worker.run(describe, pdf), password if worker.run(needs_password, pdf) else None)

    return with_password(file, attempt)


def padded(number: int, last: int) -> str:
    """So that the files sort in the pages' order."""
    return str(number).zfill(len(str(last)))
