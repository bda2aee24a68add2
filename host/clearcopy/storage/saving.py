"""Writes an output file whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from clearcopy.errors import OutputError


@contextmanager
def saving(output: Path, *, replace: bool, source: Path | bytes | None = None) -> Iterator[Path]:
    """Gives a draft to write, which becomes `output` if the block ends well. Refuses before any work is done."""
    try:
        _check(output, replace, source)
        target = Path(os.path.realpath(output))  # a link stays, and the file that it leads to is replaced
        draft = target.parent / f".clearcopy-{secrets.token_hex(6)}{output.suffix}"
        try:
            draft.touch(0o600 if target.exists() else 0o666, exist_ok=False)
            yield draft
            _check(output, replace, source)  # long work leaves time for a file to appear
            _take_permissions(draft, target)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"Can't write {output}: {error.strerror}. Choose another place for it.") from None


@contextmanager
def filling(draft: Path) -> Iterator[BinaryIO]:
    """For a worker, whose other errors would be reported as internal ones."""
    try:
        with draft.open("wb") as file:
            yield file
    except OSError as error:
        raise OutputError(f"Can't write to {draft.parent}: {error.strerror}. Choose another place.") from None


def is_same_file(one: Path, other: Path) -> bool:
    """Neither need exist yet."""
    with suppress(OSError):
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _check(output: Path, replace: bool, source: Path | bytes | None) -> None:
    if not os.path.lexists(output):
        return
    if isinstance(source, Path) and is_same_file(output, source):
        raise OutputError(f"{output} is the input, which is never changed. Choose another name for the output.")
    if not output.is_file():
        raise OutputError(f"{output} is not a file. Give the output a file's name.")
    if not replace:
        raise OutputError(f"{output} exists already. Choose another name, or ask to replace it (--replace).")


def _take_permissions(draft: Path, replaced: Path) -> None:
    if sys.platform != "win32" and replaced.exists():
        status = replaced.stat()
        # Only root may give a file away, and some file systems know neither owners nor modes.
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(draft, owner, status.st_gid)
        with suppress(OSError):
            shutil.copymode(replaced, draft)
