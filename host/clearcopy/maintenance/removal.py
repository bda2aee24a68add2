"""Takes away all that Clearcopy has put on this computer."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL

from clearcopy.browsers import registration
from clearcopy.browsers.catalogue import Browser
from clearcopy.browsers.errors import BrowserError
from clearcopy.server import login, pairings
from clearcopy.storage.corrections import Corrections
from clearcopy.storage.folders import cache_folder, languages_folder

# The installers leave this beside the Python that they set up: its format's version, then the command's path.
RECEIPT = "clearcopy-receipt.txt"
RECEIPT_VERSION = "1"
# Clearcopy-Setup.exe leaves this instead.
UNINSTALLER = Path(sys.prefix).parent / "Uninstall Clearcopy.exe"
# Windows deletes no running program. The paths come as variables, so that none is ever read as code.
REMOVE_LATER = (
    "Wait-Process -Id $env:CLEARCOPY_PROCESS; Start-Sleep 2; "
    "$env:CLEARCOPY_PATHS.Split('|') | ForEach-Object { Remove-Item -LiteralPath $_ -Recurse -Force }"
)


@dataclass(frozen=True, slots=True)
class Removed:
    browsers: list[Browser]
    program: bool


def remove_everything(also_corrections: bool) -> Removed:
    corrections, program = Corrections().path, _installed_program()
    try:
        browsers = registration.unregister_all()
        login.remove()
        pairings.forget_all()
        _delete(languages_folder())
        _delete(cache_folder())
        if also_corrections:
            _delete(corrections)
        if has_uninstaller := UNINSTALLER.is_file():
            subprocess.Popen([UNINSTALLER, "/S"], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
        _delete_program(program)
    except OSError as error:
        raise BrowserError(f"Can't remove everything: {error}. Close the browsers and try again.") from None
    with suppress(OSError):
        corrections.parent.rmdir()
    return Removed(browsers, bool(program) or has_uninstaller)


def _installed_program() -> list[Path]:
    """Nothing, unless an installer put this very program there."""
    folder = Path(sys.prefix).parent
    if not (folder / RECEIPT).is_file():
        return []
    version, *commands = (folder / RECEIPT).read_text("utf-8-sig").splitlines() or [""]
    if version != RECEIPT_VERSION:
        raise BrowserError(f"{folder / RECEIPT} is damaged. Run the installer again, and then this.")
    # On Windows the command is a copy. Elsewhere it is a link, which pipx may have taken over since.
    ours = [path for path in map(Path, commands) if path.suffix or path.resolve().is_relative_to(folder.resolve())]
    return [*ours, folder]


def _delete_program(paths: list[Path]) -> None:
    if sys.platform == "win32" and paths:
        variables = {"CLEARCOPY_PROCESS": str(os.getpid()), "CLEARCOPY_PATHS": "|".join(map(str, paths))}
        powershell = Path(os.environ["SYSTEMROOT"], "System32/WindowsPowerShell/v1.0/powershell.exe")
        command = [str(powershell), "-NoProfile", "-Command", REMOVE_LATER]
        subprocess.Popen(command, env=os.environ | variables, creationflags=subprocess.CREATE_NO_WINDOW)
    else:
        for path in paths:
            _delete(path)


def _delete(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
