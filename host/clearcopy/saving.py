"""Writes an output file whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clearcopy.errors import OutputError


@contextmanager
def saving(output: Path, *, replace: bool, source: Path | bytes | None = None) -> Iterator[Path]:
    """Gives a draft to write, which becomes `output` if the block ends well. Refuses before any work is done."""
    draft = output.parent / f".clearcopy-{secrets.token_hex(6)}{output.suffix}"
    try:
        _check(output, replace, source)
        draft.touch(exist_ok=False)
        try:
            yield draft
            _check(output, replace, source)  # long work leaves time for a file to appear
            draft.replace(output)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(f"Can't write {output}: {error.strerror}. Choose another place for it.") from None


def _check(output: Path, replace: bool, source: Path | bytes | None) -> None:
    if not os.path.lexists(output):
        return
    if isinstance(source, Path) and output.exists() and output.samefile(source):
        raise OutputError(f"{output} is the input, which is never changed. Choose another name for the output.")
    if not output.is_file():
        raise OutputError(f"{output} is not a file. Give the output a file's name.")
    if not replace:
        raise OutputError(f"{output} exists already. Choose another name, or ask to replace it (--replace).")
