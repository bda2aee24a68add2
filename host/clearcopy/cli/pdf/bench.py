"""What the page tools have in common: a worker, and outputs that all appear or none does."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from clearcopy.cli.options import with_password
from clearcopy.cli.output import print_json, tell
from clearcopy.errors import OutputError
from clearcopy.jobs.page_tools import describe
from clearcopy.saving import saving
from clearcopy.worker.supervisor import Pdf, Worker

Output = Annotated[Path, typer.Option("--output", "-o", help="The PDF to write.", show_default=False)]
Replace = Annotated[bool, typer.Option("--replace", help="Replace outputs that exist.")]


class Input(NamedTuple):
    pdf: Pdf
    facts: dict[str, Any]

    @property
    def page_count(self) -> int:
        return int(self.facts["pages"])

    @property
    def password(self) -> str | None:
        """None if the file is not encrypted, whatever the environment offers."""
        return self.pdf.password if self.facts["encryption"] else None


@dataclass
class Bench:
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
        return opened

    def draft(self, output: Path) -> Path:
        source = next((file for file in self.inputs if output.exists() and output.samefile(file)), None)
        self.outputs.append(output)
        return self.drafts.enter_context(saving(output, replace=self.replace, source=source)).absolute()

    def numbered_draft(self, folder: Path, label: str, suffix: str) -> Path:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OutputError(f"Can't make the folder {folder}: {error.strerror}. Choose another.") from None
        return self.draft(folder / f"{self.inputs[0].stem}-{label}{suffix}")


@contextmanager
def bench(replace: bool, as_json: bool) -> Iterator[Bench]:
    with ExitStack() as drafts, closing(Worker()) as worker:
        yield (done := Bench(worker, drafts, replace))
    for warning in done.warnings:
        tell(f"warning: {warning}")
    if as_json:
        print_json({"outputs": list(map(str, done.outputs)), "warnings": done.warnings})
    elif done.outputs:
        print(*done.outputs, sep="\n")


def read_facts(worker: Worker, file: Path) -> Input:
    def attempt(password: str | None) -> Input:
        pdf = Pdf(file.absolute(), password)
        return Input(pdf, worker.run(describe, pdf))

    return with_password(file, attempt)


def padded(number: int, last: int) -> str:
    """So that the files sort in the pages' order."""
    return str(number).zfill(len(str(last)))
