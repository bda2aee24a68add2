"""The two files by which a browser starts the host: a manifest that names a launcher, and the launcher."""

import json
import os
import shlex
import sys
import zlib
from collections.abc import Mapping
from pathlib import Path

from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.extension import chromium_origins, extension_id

HOST_NAME = "clearcopy"
LAUNCHER_NAME = "clearcopy-host"
MANIFEST_NAME = f"{HOST_NAME}.json"


def write_launcher(folder: Path, environment: Mapping[str, str]) -> Path:
    """-P keeps the browser's current folder off the import path."""
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        return _write_windows_launcher(folder)
    launcher = folder / LAUNCHER_NAME
    exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in environment.items())
    script = f"#!/bin/sh\n{exports}exec {shlex.quote(sys.executable)} -P -m clearcopy.bridge\n"
    launcher.write_text(script, encoding="utf-8")
    launcher.chmod(0o755)
    return launcher


def _write_windows_launcher(parent: Path) -> Path:
    """One that is running can't be replaced. So each Python has its own, and one that runs is right as it is."""
    launcher = parent / f"launcher-{zlib.crc32(os.fsencode(sys.executable)):08x}" / f"{LAUNCHER_NAME}.exe"
    try:
        write_exe(launcher.with_suffix(""), "clearcopy.bridge.__main__:main")
    except PermissionError:
        if not launcher.exists():
            raise
    return launcher


def write_exe(path: Path, function: str) -> None:
    """A batch file would need cmd.exe, which firms forbid and which misreads names outside its code page."""
    from distlib.scripts import ScriptMaker

    maker = ScriptMaker(None, str(path.parent))
    maker.variants, maker.clobber = {""}, True
    path.parent.mkdir(parents=True, exist_ok=True)
    maker.make(f"{path.name} = {function}", {"interpreter_args": ["-P"]})


def allowed_callers(family: Family) -> dict[str, list[str]]:
    if family is Family.FIREFOX:
        return {"allowed_extensions": [extension_id(family)]}
    return {"allowed_origins": [f"{origin}/" for origin in chromium_origins()]}


def manifest_in(user_folder: Path, family: Family) -> Path:
    lower_case = family is Family.FIREFOX and sys.platform != "darwin"
    return user_folder / ("native-messaging-hosts" if lower_case else "NativeMessagingHosts") / MANIFEST_NAME


def write_manifest(path: Path, family: Family, launcher: Path) -> None:
    manifest = {"name": HOST_NAME, "description": "Reads PDFs for Clearcopy", "path": str(launcher), "type": "stdio"}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(manifest | allowed_callers(family), indent=2), encoding="utf-8")
