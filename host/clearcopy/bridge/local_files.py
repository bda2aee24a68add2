"""Reads the PDF behind a tab's file: address."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from clearcopy.bridge.errors import BadRequestError
from clearcopy.errors import UnreadableFileError

# A file up to this size is held in memory, so that it stays what the viewer shows even if it changes on disk.
SNAPSHOT_BYTES = 64 * 2**20


def local_source(address: str) -> Path | bytes:
    parts = urlsplit(address)
    if parts.scheme != "file":
        raise BadRequestError("The host opens only file: addresses, and fetches nothing.")
    server = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    path = Path(url2pathname(server + parts.path))
    if not path.is_file():
        raise UnreadableFileError(f"{path.name} is no longer where the browser opened it. Open it again.")
    return path if path.stat().st_size > SNAPSHOT_BYTES else contents(path)


def contents(source: Path | bytes) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        return source.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"{source.name} can't be read: {error.strerror}.") from error
