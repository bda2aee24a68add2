"""The two files by which a browser starts the host: a manifest that names a launcher, and the launcher."""

import json
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path

from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.extension import extension_id

HOST_NAME = "clearcopy"
MANIFEST_NAME = f"{HOST_NAME}.json"


def launcher_in(folder: Path) -> Path:
    return folder / ("clearcopy-host.bat" if sys.platform == "win32" else "clearcopy-host")


def write_launcher(folder: Path, environment: Mapping[str, str]) -> Path:
    """-P keeps the browser's current folder off the import path."""
    if sys.platform == "win32":
        python = sys.executable.replace("%", "%%")
        script = f'@echo off\nchcp 65001 >nul <nul\n"{python}" -P -m clearcopy.bridge\n'
    else:
        exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in environment.items())
        script = f"#!/bin/sh\n{exports}exec {shlex.quote(sys.executable)} -P -m clearcopy.bridge\n"
    launcher = launcher_in(folder)
    folder.mkdir(parents=True, exist_ok=True)
    launcher.write_text(script, encoding="utf-8")
    launcher.chmod(0o755)
    return launcher


def allowed_callers(family: Family) -> dict[str, list[str]]:
    if family is Family.FIREFOX:
        return {"allowed_extensions": [extension_id(family)]}
    return {"allowed_origins": [f"chrome-extension://{extension_id(family)}/"]}


def manifest_in(user_folder: Path, family: Family) -> Path:
    lower_case = family is Family.FIREFOX and sys.platform != "darwin"
    return user_folder / ("native-messaging-hosts" if lower_case else "NativeMessagingHosts") / MANIFEST_NAME


def write_manifest(path: Path, family: Family, launcher: Path) -> None:
    manifest = {"name": HOST_NAME, "description": "Reads PDFs for Clearcopy", "path": str(launcher), "type": "stdio"}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(manifest | allowed_callers(family), indent=2), encoding="utf-8")
