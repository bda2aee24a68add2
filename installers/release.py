"""Builds all that is handed out: the wheel, with the installers beside it, and a package for each store.

python installers/release.py [FOLDER]
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]
BUILT = ROOT / "host/clearcopy/browsers/built"


def store_manifest(browser: str) -> dict[str, Any]:
    manifests = {each.name: json.loads((each / "manifest.json").read_bytes()) for each in BUILT.iterdir()}
    manifest: dict[str, Any] = manifests[browser]
    if browser == "chromium":
        # Chrome's store gives out keys itself, and refuses a package that has one.
        del manifest["key"]
        # Chromium ignores these two, and web-ext fails any package without them.
        manifest["background"] |= manifests["firefox"]["background"]
        manifest["browser_specific_settings"] = manifests["firefox"]["browser_specific_settings"]
    return manifest


def pack(browser: str, output: Path) -> Path:
    manifest = store_manifest(browser)
    package = output / f"clearcopy-{manifest['version']}-{browser}.zip"
    with ZipFile(package, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=2))
        for file in sorted((BUILT / browser).rglob("*")):
            if file.is_file() and file.name != "manifest.json":
                archive.write(file, file.relative_to(BUILT / browser))
    return package


def main() -> None:
    output = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist"
    # Building the wheel builds the extension too.
    wheels = list(WheelBuilder(str(ROOT)).build(directory=str(output.resolve()), versions=["standard"]))
    packages = [pack(browser, output) for browser in ("chromium", "firefox")]
    installers = [shutil.copy(ROOT / "installers" / name, output) for name in ("install.sh", "install.ps1")]
    print(*wheels, *packages, *installers, sep="\n")


if __name__ == "__main__":
    main()
