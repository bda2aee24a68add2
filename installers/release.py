"""Builds all that is handed out: Clearcopy-Setup.exe, the wheel with its installers, and a package for each store."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder
from windows.setup import build_setup, missing_tools

ROOT = Path(__file__).resolve().parents[1]
BUILT = ROOT / "host/clearcopy/browsers/built"
# Which build each store gets.
STORES = {"chromium": "chromium", "edge": "chromium", "firefox": "firefox"}
# All that the extension is built from. Its README says how.
EXTENSION_SOURCES = ("extension", "pyproject.toml", "LICENSE")


def store_manifest(store: str) -> dict[str, Any]:
    manifest: dict[str, Any] = json.loads((BUILT / STORES[store] / "manifest.json").read_bytes())
    # The stores of Chrome and Edge give out keys themselves, and refuse a package that has one.
    manifest.pop("key", None)
    return manifest


def pack(store: str, output: Path) -> Path:
    manifest, built = store_manifest(store), BUILT / STORES[store]
    package = output / f"clearcopy-{manifest['version']}-{store}.zip"
    with ZipFile(package, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=2))
        for file in sorted(built.rglob("*")):
            if file.is_file() and file.name != "manifest.json":
                archive.write(file, file.relative_to(built))
    return package


def pack_source(version: str, output: Path) -> Path:
    """Mozilla's reviewers build a bundled extension again, and compare."""
    package = output / f"clearcopy-{version}-source.zip"
    tracked = subprocess.check_output(["git", "ls-files", "-z", *EXTENSION_SOURCES], cwd=ROOT, encoding="utf-8")
    with ZipFile(package, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(ROOT / "installers/source_readme.md", "README.md")
        for name in filter(None, tracked.split("\0")):
            archive.write(ROOT / name, name)
    return package


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    parser.add_argument("--no-windows", action="store_true", help="leave Clearcopy-Setup.exe out")
    parser.add_argument("--quick", action="store_true", help="compress it less, which saves some minutes")
    arguments = parser.parse_args()
    output = arguments.folder.resolve()
    # Building the wheel builds the extension too.
    builder = WheelBuilder(str(ROOT))
    (wheel,) = map(Path, builder.build(directory=str(output), versions=["standard"]))
    version = builder.metadata.version
    packages = [*(pack(store, output) for store in STORES), pack_source(version, output)]
    installers = [shutil.copy(ROOT / "installers" / name, output) for name in ("install.sh", "install.ps1")]
    print(wheel, *packages, *installers, sep="\n", flush=True)
    if arguments.no_windows:
        return
    if missing := missing_tools():
        print(f"Clearcopy-Setup.exe is left out: building it needs {', '.join(missing)}.", file=sys.stderr)
    else:
        print(build_setup(wheel, version, output, arguments.quick))


if __name__ == "__main__":
    main()
