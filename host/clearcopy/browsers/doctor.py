"""Follows the chain from each browser to a working host, and names the first broken link and its cure."""

import json
import subprocess
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from clearcopy.bridge import framing
from clearcopy.browsers import registration
from clearcopy.browsers.catalogue import Browser, Family, installed_browsers
from clearcopy.browsers.extension import extension_id, manifest_of
from clearcopy.browsers.host_files import allowed_callers

# Seconds for the host to start and answer, on a slow disk.
HOST_TIMEOUT = 30
REINSTALL = "Run `clearcopy install`."


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    state: Literal["ok", "note", "broken"]
    detail: str
    cure: str = ""


def examine() -> list[Finding]:
    browsers = [_examine_browser(browser) for browser in installed_browsers()]
    missing = Finding("Browsers", "broken", "None was found.", "Install Chromium, Chrome, Brave or Firefox.")
    return [*(browsers or [missing]), _examine_ocr()]


def _examine_browser(browser: Browser) -> Finding:
    if browser.is_confined():
        cure = "Install it from its maker's own package."
        return Finding(browser.name, "broken", "It is a Snap, which can't start a native host.", cure)
    if fault := _registration_fault(browser):
        return Finding(browser.name, "broken", fault, REINSTALL)
    if browser.family is Family.CHROMIUM and (profiles := list(_extension_settings(browser))):
        if not any(profiles):
            return Finding(browser.name, "note", "The extension is not loaded yet.", registration.last_step(browser))
        if any(settings.get("newAllowFileAccess") is False for settings in profiles):
            cure = "In chrome://extensions, open Clearcopy's details and allow access to file URLs."
            return Finding(browser.name, "note", "Areas of local PDFs can't be copied.", cure)
    return Finding(browser.name, "ok", "The host is registered, and answers.")


def _registration_fault(browser: Browser) -> str | None:
    path = registration.manifest_path(browser)
    if not path.exists():
        return "The host is not registered."
    try:
        manifest = json.loads(path.read_bytes())
        launcher = Path(manifest["path"])
        copied_version = manifest_of(registration.extension_folder(browser.family))["version"]
    except (OSError, ValueError, KeyError, TypeError):
        return f"{path} or the extension's folder is damaged."
    if any(manifest.get(key) != callers for key, callers in allowed_callers(browser.family).items()):
        return "The host is registered for another extension id."
    host_version = _host_version(launcher)
    if host_version is None:
        return f"{launcher} does not start the host: the program has moved or is gone."
    if {host_version, copied_version} != {version("clearcopy")}:
        return (
            f"This is version {version('clearcopy')}, but the host is {host_version}, the extension {copied_version}."
        )
    return None


def _host_version(launcher: Path) -> str | None:
    """Greets the host as a browser does."""
    try:
        with subprocess.Popen(
            [launcher], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as host:
            assert host.stdin and host.stdout
            timer = threading.Timer(HOST_TIMEOUT, host.kill)
            timer.start()
            try:
                framing.write_frame(host.stdin, next(framing.split(framing.Message(1, b'{"type": "hello"}'))))
                reply = json.loads(next(framing.join(framing.read_frames(host.stdout))).body)
            finally:
                timer.cancel()
    except (OSError, StopIteration, framing.BrokenStreamError):
        return None
    return str(reply["result"]["version"]) if reply["result"] else "of another protocol"


def _extension_settings(browser: Browser) -> Iterator[dict[str, object]]:
    """Clearcopy's entry in each profile that can be read, empty where it is not loaded."""
    for path in browser.user_folder().glob("*/*Preferences"):
        try:
            yield json.loads(path.read_bytes())["extensions"]["settings"].get(extension_id(browser.family), {})
        except (OSError, ValueError, KeyError):
            continue


def _examine_ocr() -> Finding:
    from clearcopy.ocr import tesseract

    built_in = "Latin, Chinese and Japanese are built in."
    if not tesseract.program():
        cure = f"For other scripts, run `{tesseract.install_command()}`."
        return Finding("OCR", "note", f"{built_in} Tesseract is not installed.", cure)
    if not (languages := sorted(tesseract.installed() - {"osd"})):
        return Finding("OCR", "note", f"{built_in} Tesseract has no language data.", "See `clearcopy languages`.")
    return Finding("OCR", "ok", f"{built_in} Tesseract has {', '.join(languages)}.")
