"""Reads the PDF behind a tab's file: address."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from clearcopy.bridge.errors import BadRequestError, FileChangedError
from clearcopy.errors import UnreadableFileError
from clearcopy.translation import say

# A file up to this size is held in memory, so that it stays what the viewer shows even if it changes on disk.
SNAPSHOT_BYTES = 64 * 2**20


def local_source(address: str, earlier_stamp: str | None) -> tuple[Path | bytes, str]:
    """The file, and a stamp that changes when it does."""
    parts = urlsplit(address)
    if parts.scheme != "file":
        raise BadRequestError("The host opens only file: addresses, and fetches nothing.")
    server = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    path = Path(url2pathname(server + parts.path))
    if not path.is_file():
        raise UnreadableFileError(
            say("{name} is no longer where the browser opened it. Open it again.", name=path.name)
        )
    status = path.stat()
    stamp = f"{status.st_size}:{status.st_mtime_ns}"
    if earlier_stamp not in (None, stamp):
        raise FileChangedError(say("{name} has changed since the browser opened it. Reload its tab.", name=path.name))
    return path if status.st_size > SNAPSHOT_BYTES else contents(path), stamp


def contents(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        return source.read_bytes()
    except OSError as error:
        raise UnreadableFileError(
            say("{name} can't be read: {cause}.", name=source.name, cause=error.strerror)
        ) from error
