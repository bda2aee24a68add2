"""The server's port and the keys that open it. A file each, so that two processes need no lock to share them."""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from clearcopy.storage.folders import data_folder
from clearcopy.storage.saving import saving

CODE_MINUTES = 10
# No look-alikes. Sixteen of these are 80 bits, too many to guess even from an overheard proof.
CODE_SIGNS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
CODE_GROUPS, GROUP_LENGTH = 4, 4


class Stored(BaseModel):
    version: Literal[1] = 1


class Address(Stored):
    port: int


class Key(Stored):
    """A paired browser's secret or, if it expires, a pairing code."""

    text: str
    expires: float | None = None


Record = TypeVar("Record", bound=Stored)


def folder() -> Path:
    return data_folder() / "server"


def stored_port() -> int | None:
    """None while the server is off."""
    address = _read(folder() / "address.json", Address)
    return address.port if address else None


def store_port(port: int) -> None:
    _write("address.json", Address(port=port))


def new_code(port: int) -> str:
    """It names the port, and replaces any code that is still unused."""
    groups = ("".join(secrets.choice(CODE_SIGNS) for _ in range(GROUP_LENGTH)) for _ in range(CODE_GROUPS))
    code = "-".join([str(port), *groups])
    _write("code.key", Key(text=code, expires=time.time() + CODE_MINUTES * 60))
    return code


def redeem_code(secret: str) -> bool:
    """Trades the code for a lasting secret. False if another browser was quicker."""
    try:
        (folder() / "code.key").unlink()
    except FileNotFoundError:
        return False
    _write(f"{secrets.token_hex(8)}.key", Key(text=secret))
    return True


def valid_keys() -> list[Key]:
    keys = (_read(path, Key) for path in folder().glob("[!.]*.key"))
    return [key for key in keys if key and (key.expires is None or key.expires > time.time())]


def forget_all() -> None:
    """A running server notices, and stops."""
    with suppress(FileNotFoundError):
        shutil.rmtree(folder())


def _read(path: Path, kind: type[Record]) -> Record | None:
    """A file that is damaged or of another version opens nothing, and pairing again mends that."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None


def _write(name: str, record: Stored) -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    with saving(folder() / name, replace=True) as draft:
        draft.chmod(0o600)
        draft.write_text(record.model_dump_json())
