"""Reads the PDF behind a tab's file: address."""

import re
import stat
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from clearcopy.bridge.errors import BadRequestError, FileChangedError
from clearcopy.errors import UnreadableFileError
from clearcopy.messages.translation import say

# A file up to this size is held in memory, so that it stays what the viewer shows even if it changes on disk.
SNAPSHOT_BYTES = 64 * 2**20


def local_source(address: str, earlier_stamp: str | None) -> tuple[Path | bytes, str]:
    """The file, and a stamp that changes when it does."""
    path = path_of(address)
    try:
        status = path.stat()
    except PermissionError as error:
        raise _unreadable(path, error) from error
    except (OSError, ValueError):
        status = None
    if not status or not stat.S_ISREG(status.st_mode):
        raise UnreadableFileError(
            say("{name} is no longer where the browser opened it. Open it again.", name=path.name)
        )
    stamp = f"{status.st_size}:{status.st_mtime_ns}"
    if earlier_stamp not in (None, stamp):
        raise FileChangedError(say("{name} has changed since the browser opened it. Reload its tab.", name=path.name))
    if status.st_size <= SNAPSHOT_BYTES:
        return contents(path), stamp
    contents(path, 1)  # a refusal should come now, and not from the worker
    return path, stamp


def path_of(address: str) -> Path:
    parts = urlsplit(address)
    if parts.scheme != "file":
        raise BadRequestError("The host opens only file: addresses, and fetches nothing.")
    server = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    # Firefox writes a network share as file://///server/share.
    return Path(url2pathname(server + re.sub("^///+", "//", parts.path)))


def contents(source: Path | bytes, size: int = -1) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        with source.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise _unreadable(source, error) from error


def _unreadable(path: Path, error: OSError) -> UnreadableFileError:
    if sys.platform == "darwin" and isinstance(error, PermissionError):
        return UnreadableFileError(
            say(
                "macOS keeps {name} from Clearcopy. In System Settings, open Privacy & Security, then Files & Folders, "
                "and allow that folder for your browser and for Python. Or move the file to your home folder.",
                name=path.name,
            )
        )
    return UnreadableFileError(say("{name} can't be read: {cause}.", name=path.name, cause=error.strerror))
