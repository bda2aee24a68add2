"""Whether all of Clearcopy's files are there. A virus scanner may take one away at any time."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from clearcopy.errors import InstallationError
from clearcopy.messages.translation import say


def damaged(cause: str) -> InstallationError:
    return InstallationError(
        say("Clearcopy's installation is damaged: {cause}. Run its installer again to mend it.", cause=cause)
    )


def failed_import(error: ImportError) -> InstallationError:
    return damaged(say("the library {name} does not load", name=error.name or str(error).strip().partition("\n")[0]))


def check_files() -> None:
    for package in _with_dependencies("clearcopy", set()):
        # Not `package.files`, which leaves out the missing ones from Python 3.12 on.
        for name, digest, _ in csv.reader((package.read_text("RECORD") or "").splitlines()):
            is_library_file = digest and not name.startswith("..")
            if is_library_file and not Path(str(package.locate_file(name))).exists():
                raise damaged(say("the file {name} is missing", name=name))


def _with_dependencies(name: str, seen: set[str]) -> Iterator[Distribution]:
    if name in seen:
        return
    seen.add(name)
    with suppress(PackageNotFoundError):  # it is for another system, or the Windows release does without it
        yield (package := distribution(name))
        for requirement in package.requires or ():
            if not re.search(r"\bextra *==", requirement):
                yield from _with_dependencies(re.split(r"[^\w.-]", requirement)[0], seen)
