"""The built extension, which the package carries."""

import base64
import hashlib
import json
import re
import zipfile
from pathlib import Path
from typing import Any

from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.errors import BrowserError

BUILT = Path(__file__).parent / "built"
STORE_IDS = Path(__file__).parent / "store_ids.txt"


def built_extension(family: Family) -> Path:
    if not (BUILT / family / "manifest.json").is_file():
        raise BrowserError("The browser extension is not built. Run `npm ci && npm run build` in extension/.")
    return BUILT / family


def manifest_of(extension: Path) -> Any:
    folder = zipfile.Path(extension) if extension.suffix == ".xpi" else extension
    return json.loads((folder / "manifest.json").read_bytes())


def chromium_origins() -> list[str]:
    """Each store gives the extension an id of its own."""
    stores = re.findall(r"(?m)^[a-p]{32}\b", STORE_IDS.read_text("utf-8"))
    return [f"chrome-extension://{each}" for each in (extension_id(Family.CHROMIUM), *stores)]


def extension_id(family: Family) -> str:
    manifest = manifest_of(built_extension(family))
    if family is Family.FIREFOX:
        return str(manifest["browser_specific_settings"]["gecko"]["id"])
    digest = hashlib.sha256(base64.b64decode(manifest["key"])).hexdigest()
    return digest[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))
