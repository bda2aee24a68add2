"""Builds the browser extension and the translations into the package, for a wheel and for an editable install."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NO_NODE = (
    "Building Clearcopy's browser extension needs Node.js 20 or later, with npm, and none was found. "
    "Install it (on Debian: `sudo apt install nodejs npm`) and try again, or install Clearcopy from a wheel."
)


def compile_translations(root: Path) -> None:
    for source in root.glob("host/clearcopy/messages/locales/*/LC_MESSAGES/*.po"):
        with source.open("rb") as phrases, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(phrases, abort_invalid=True))


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations(Path(self.root))
        npm = shutil.which("npm")
        if not npm:
            raise SystemExit(NO_NODE)
        folder = Path(self.root, "extension")
        installed, locked = folder / "node_modules/.package-lock.json", folder / "package-lock.json"
        if not installed.exists() or installed.stat().st_mtime < locked.stat().st_mtime:
            subprocess.run([npm, "ci", "--include=dev", "--ignore-scripts", "--loglevel=error"], cwd=folder, check=True)
        subprocess.run([npm, "run", "--silent", "build"], cwd=folder, check=True)
