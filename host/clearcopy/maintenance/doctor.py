"""Follows the chain from each browser to a working host, and names the first broken link and its cure."""

import json
import subprocess
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal
from zipfile import BadZipFile

from clearcopy.bridge import framing
from clearcopy.browsers import last_steps, registration
from clearcopy.browsers.catalogue import Browser, Family, installed_browsers
from clearcopy.browsers.extension import extension_id, manifest_of
from clearcopy.browsers.host_files import allowed_callers
from clearcopy.errors import InstallationError
from clearcopy.server import listener, pairings
from clearcopy.worker.self_test import self_test

# Seconds for the host to start and answer, on a slow disk.
HOST_TIMEOUT = 30
REINSTALL = "Run the installer again, or `clearcopy install`."


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    state: Literal["ok", "note", "broken"]
    detail: str
    cure: str = ""


def examine() -> list[Finding]:
    browsers = [finding for browser in installed_browsers() for finding in _examine_builds(browser)]
    missing = Finding("Browsers", "broken", "None was found.", "Install Chrome, Chromium, Edge, Brave or Firefox.")
    reading = _examine_reading()
    return [*(browsers or [missing]), *_examine_server(), reading, *([_examine_ocr()] if reading.state == "ok" else [])]


def _examine_reading() -> Finding:
    try:
        self_test()
    except InstallationError as error:
        return Finding("Reading", "broken", str(error))
    return Finding("Reading", "ok", "A copy from the sample was fixed, and its scan was read.")


def _examine_builds(browser: Browser) -> Iterator[Finding]:
    if not browser.is_confined():
        yield _examine_browser(browser)
    for kind, sandbox in browser.sandboxes().items():
        subject = f"{browser.name} ({kind})"
        if fault := _extension_fault(browser.family, sandbox):
            yield Finding(subject, "broken", fault, REINSTALL)
        elif not any(key.expires is None for key in pairings.valid_keys()):
            yield Finding(subject, "broken", "It can't start the host, and no browser is paired.", last_steps.PAIRING)
        else:
            yield Finding(subject, "ok", "Once paired, it reaches the host through the server.")


def _examine_browser(browser: Browser) -> Finding:
    if fault := _registration_fault(browser) or _extension_fault(browser.family):
        return Finding(browser.name, "broken", fault, REINSTALL)
    if browser.family is Family.CHROMIUM and (profiles := list(_extension_settings(browser))):
        if not any(profiles):
            return Finding(browser.name, "note", "The extension is not loaded.", " ".join(last_steps.loading(browser)))
        if any(settings.get("newAllowFileAccess") is False for settings in profiles):
            cure = f"In {browser.extensions_page}, open Clearcopy's details and allow access to file URLs."
            return Finding(browser.name, "note", "Areas of local PDFs can't be copied.", cure)
    return Finding(browser.name, "ok", "The host is registered, and answers.")


def _examine_server() -> Iterator[Finding]:
    if (port := pairings.stored_port()) is None:
        return
    if listener.is_running(port):
        yield Finding("Server", "ok", f"It listens on {listener.LOOPBACK}:{port}.")
    else:
        cure = "Run `clearcopy serve --at-login`, or `clearcopy serve --off` if no browser needs it."
        yield Finding("Server", "broken", "It is not running.", cure)


def _extension_fault(family: Family, sandbox: Path | None = None) -> str | None:
    path = registration.extension_path(family, sandbox)
    try:
        copied_version = manifest_of(path)["version"]
    except (OSError, ValueError, KeyError, TypeError, BadZipFile):
        return f"The extension at {path} is missing or damaged."
    return _mismatch("extension", copied_version)


def _mismatch(part: str, its_version: str) -> str | None:
    ours = version("clearcopy")
    return None if its_version == ours else f"Versions differ: this program is {ours}, the {part} {its_version}."


def _registration_fault(browser: Browser) -> str | None:
    path = registration.manifest_path(browser)
    if not registration.is_registered(browser):
        return f"The host is not registered: the browser finds no manifest at {path}."
    try:
        manifest = json.loads(path.read_bytes())
        launcher = Path(manifest["path"])
    except (OSError, ValueError, KeyError, TypeError):
        return f"{path} is damaged."
    if any(manifest.get(key) != callers for key, callers in allowed_callers(browser.family).items()):
        return "The host is registered for another extension id."
    return _host_fault(launcher)


@cache
def _host_fault(launcher: Path) -> str | None:
    """Greets the host as a browser does."""
    try:
        reply = _greeting(launcher)
    except (OSError, StopIteration, framing.BrokenStreamError):
        return f"{launcher} does not start the host: the program has moved, is gone or hangs."
    return _mismatch("host", reply["result"]["version"] if reply["result"] else "of another protocol")


def _greeting(launcher: Path) -> Any:
    with subprocess.Popen([launcher], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
        assert host.stdin and host.stdout
        timer = threading.Timer(HOST_TIMEOUT, host.kill)
        timer.start()
        try:
            framing.write_frame(host.stdin, next(framing.split(framing.Message(1, b'{"type": "hello"}'))))
            return json.loads(next(framing.join(framing.read_frames(host.stdout))).body)
        finally:
            with suppress(OSError):
                host.stdin.close()
            host.wait()  # while the timer still runs, since a host may also hang as it ends
            timer.cancel()


def _extension_settings(browser: Browser) -> Iterator[dict[str, object]]:
    """Clearcopy's entry in each profile that can be read, empty where it is not loaded."""
    for path in browser.user_folder().glob("*/*Preferences"):
        try:
            yield json.loads(path.read_bytes())["extensions"]["settings"].get(extension_id(browser.family), {})
        except (OSError, ValueError, KeyError):
            continue


def _examine_ocr() -> Finding:
    from clearcopy.ocr.engines import tesseract

    built_in = "Latin, Chinese and Japanese are built in."
    if not tesseract.is_present():
        cure = f"For other scripts, run `{tesseract.install_command()}`."
        return Finding("OCR", "note", f"{built_in} Tesseract is not installed.", cure)
    if not (languages := sorted(tesseract.installed() - {"osd"})):
        return Finding("OCR", "note", f"{built_in} Tesseract has no language data.", "Run `clearcopy languages`.")
    return Finding("OCR", "ok", f"{built_in} Tesseract has {', '.join(languages)}.")
