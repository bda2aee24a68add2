"""Starts the WebSocket server with the desktop session. Only Linux has browsers that need it."""

import re
import subprocess
import sys
from pathlib import Path

from platformdirs import user_config_path

from clearcopy.browsers.errors import BrowserError

COMMAND = (sys.executable, "-P", "-m", "clearcopy.server")


def entry_path() -> Path:
    return user_config_path() / "autostart/clearcopy.desktop"


def add() -> None:
    if sys.platform != "linux":
        raise BrowserError("Only Linux's Snap and Flatpak browsers need the server. Run `clearcopy install` instead.")
    lines = ["[Desktop Entry]", "Type=Application", "Name=Clearcopy", f"Exec={' '.join(map(quoted, COMMAND))}"]
    entry_path().parent.mkdir(parents=True, exist_ok=True)
    entry_path().write_text("\n".join([*lines, ""]), encoding="utf-8")


def remove() -> None:
    entry_path().unlink(missing_ok=True)


def start_now() -> None:
    quiet = subprocess.DEVNULL
    subprocess.Popen(COMMAND, stdin=quiet, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True)


def quoted(argument: str) -> str:
    """A desktop entry is unescaped twice: as a string, then as a command line."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("\\", "\\\\").replace("%", "%%")
    return f'"{escaped}"'
