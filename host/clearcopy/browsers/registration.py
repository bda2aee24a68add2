"""Registers the host with the user's own browsers, and takes it away again. Neither needs an administrator."""

import os
import shutil
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from clearcopy.browsers import host_files
from clearcopy.browsers.catalogue import BRAVE, BROWSERS, CHROME, Browser, Family
from clearcopy.browsers.errors import BrowserError
from clearcopy.browsers.extension import built_extension
from clearcopy.storage.folders import data_folder

ADD_ON_NAME = "Clearcopy for Firefox"


def own_folder() -> Path:
    """Beside the corrections, which outlive it."""
    return data_folder() / "browsers"


def visible_folder() -> Path:
    """The user has to pick it in a dialog, which shows no hidden folder. It is also the extension for a Chromium."""
    return Path.home() / "Clearcopy extension"


def extension_path(family: Family, sandbox: Path | None = None) -> Path:
    """A browser loads the extension from here, so that it survives an upgrade that moves the package.

    Firefox keeps only a packed add-on, and holds that file open, so each version has a name of its own.
    """
    if sandbox:
        return _hidden_path(family, sandbox / "clearcopy")
    return visible_folder() / (f"{ADD_ON_NAME} {version('clearcopy')}.xpi" if family is Family.FIREFOX else "")


def _hidden_path(family: Family, parent: Path) -> Path:
    return parent / ("firefox-extension.xpi" if family is Family.FIREFOX else "chromium-extension")


def manifest_path(browser: Browser) -> Path:
    if sys.platform == "win32":
        return own_folder() / browser.name / host_files.MANIFEST_NAME
    return host_files.manifest_in(browser.user_folder(), browser.family)


def register(browser: Browser) -> None:
    try:
        # A browser started from the desktop may have a shorter PATH, without Tesseract.
        launcher = host_files.write_launcher(own_folder(), {"PATH": os.environ.get("PATH", os.defpath)})
        _announce(browser, launcher)
        # Off Linux, Brave looks where Chrome does.
        if browser is BRAVE and sys.platform != "linux":
            _announce(CHROME, launcher)
        for sandbox in (None, *browser.sandboxes().values()):
            _copy_extension(browser.family, extension_path(browser.family, sandbox))
        # Version 0.1 put it there, and a browser that has loaded it goes on looking there.
        if (earlier := _hidden_path(browser.family, own_folder())).exists():
            _copy_extension(browser.family, earlier)
    except OSError as error:
        raise BrowserError(f"Can't register with {browser.name}: {error}. Check that folder's permissions.") from None


def _announce(browser: Browser, launcher: Path) -> None:
    host_files.write_manifest(manifest_path(browser), browser.family, launcher)
    if sys.platform == "win32":
        import winreg

        winreg.SetValue(winreg.HKEY_CURRENT_USER, registry_key(browser), winreg.REG_SZ, str(manifest_path(browser)))


def _copy_extension(family: Family, target: Path) -> None:
    source = built_extension(family)
    if family is Family.CHROMIUM:
        for folder in filter(Path.is_dir, source.iterdir()):
            shutil.rmtree(target / folder.name, ignore_errors=True)
        shutil.copytree(source, target, dirs_exist_ok=True)
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    for older in (*target.parent.glob(f"{ADD_ON_NAME} *.xpi"), target):
        with suppress(OSError):  # it is not there, or Firefox has it open
            older.unlink()
    if not target.exists():
        Path(shutil.make_archive(str(target), "zip", source)).replace(target)


def is_registered(browser: Browser) -> bool:
    if sys.platform == "win32":
        import winreg

        try:
            if winreg.QueryValue(winreg.HKEY_CURRENT_USER, registry_key(browser)) != str(manifest_path(browser)):
                return False
        except FileNotFoundError:
            return False
    return manifest_path(browser).exists()


def unregister_all() -> list[Browser]:
    """The browsers that had the host."""
    registered = [browser for browser in BROWSERS if manifest_path(browser).exists()]
    sandboxes = [sandbox for browser in BROWSERS for sandbox in browser.sandboxes().values()]
    for browser in BROWSERS:
        _unregister(browser)
    for folder in (own_folder(), visible_folder(), *(sandbox / "clearcopy" for sandbox in sandboxes)):
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    return registered


def _unregister(browser: Browser) -> None:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, registry_key(browser))
    elif (manifest := manifest_path(browser)).exists():
        manifest.unlink()
        # These stay if the browser or another host has anything in them.
        with suppress(OSError):
            manifest.parent.rmdir()
            browser.user_folder().rmdir()


def registry_key(browser: Browser) -> str:
    return rf"Software\{browser.registry_key}\NativeMessagingHosts\{host_files.HOST_NAME}"
