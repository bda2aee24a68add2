"""Registers the host with the user's own browsers, and takes it away again. Neither needs an administrator."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from clearcopy.browsers import host_files
from clearcopy.browsers.catalogue import BRAVE, BROWSERS, CHROME, Browser, Family
from clearcopy.browsers.errors import BrowserError
from clearcopy.browsers.extension import built_extension
from clearcopy.folders import data_folder


def own_folder() -> Path:
    """Beside the corrections, which outlive it."""
    return data_folder() / "browsers"


def extension_folder(family: Family, sandbox: Path | None = None) -> Path:
    """A browser loads the extension from here, so that it survives an upgrade that moves the package."""
    return (sandbox / "clearcopy" if sandbox else own_folder()) / f"{family}-extension"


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
            _copy_extension(browser.family, extension_folder(browser.family, sandbox))
    except OSError as error:
        raise BrowserError(f"Can't register with {browser.name}: {error}. Check that folder's permissions.") from None


def _announce(browser: Browser, launcher: Path) -> None:
    host_files.write_manifest(manifest_path(browser), browser.family, launcher)
    if sys.platform == "win32":
        import winreg

        winreg.SetValue(winreg.HKEY_CURRENT_USER, _key(browser), winreg.REG_SZ, str(manifest_path(browser)))


def _copy_extension(family: Family, folder: Path) -> None:
    source = built_extension(family)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    # Firefox keeps only a packed add-on, and in a sandbox sees only the one file that was picked.
    if family is Family.FIREFOX:
        Path(shutil.make_archive(str(folder), "zip", folder)).replace(folder.with_suffix(".xpi"))


def is_registered(browser: Browser) -> bool:
    if sys.platform == "win32":
        import winreg

        try:
            if winreg.QueryValue(winreg.HKEY_CURRENT_USER, _key(browser)) != str(manifest_path(browser)):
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
    for folder in (own_folder(), *(sandbox / "clearcopy" for sandbox in sandboxes)):
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    return registered


def _unregister(browser: Browser) -> None:
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _key(browser))
    elif (manifest := manifest_path(browser)).exists():
        manifest.unlink()
        # These stay if the browser or another host has anything in them.
        with suppress(OSError):
            manifest.parent.rmdir()
            browser.user_folder().rmdir()


def _key(browser: Browser) -> str:
    return rf"Software\{browser.registry_key}\NativeMessagingHosts\{host_files.HOST_NAME}"
