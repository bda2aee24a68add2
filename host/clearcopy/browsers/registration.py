"""Registers the host with the user's own browsers, and takes it away again. Neither needs an administrator."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from clearcopy.browsers import host_files
from clearcopy.browsers.catalogue import BROWSERS, Browser, Family
from clearcopy.browsers.errors import BrowserError
from clearcopy.browsers.extension import built_extension


def own_folder() -> Path:
    """Beside the corrections, which outlive it."""
    return user_data_path("clearcopy", appauthor=False) / "browsers"


def extension_folder(family: Family) -> Path:
    """A browser loads the extension from here, so that it survives an upgrade that moves the package."""
    return own_folder() / f"{family}-extension"


def manifest_path(browser: Browser) -> Path:
    if sys.platform == "win32":
        return own_folder() / browser.name / host_files.MANIFEST_NAME
    return host_files.manifest_in(browser.user_folder(), browser.family)


def register(browser: Browser) -> None:
    extension = extension_folder(browser.family)
    try:
        # A browser started from the desktop may have a shorter PATH, without Tesseract.
        launcher = host_files.write_launcher(own_folder(), {"PATH": os.environ.get("PATH", os.defpath)})
        host_files.write_manifest(manifest_path(browser), browser.family, launcher)
        shutil.rmtree(extension, ignore_errors=True)
        shutil.copytree(built_extension(browser.family), extension)
        if sys.platform == "win32":
            import winreg

            winreg.SetValue(winreg.HKEY_CURRENT_USER, _key(browser), winreg.REG_SZ, str(manifest_path(browser)))
    except OSError as error:
        raise BrowserError(f"Can't register with {browser.name}: {error}. Check that folder's permissions.") from None


def unregister_all() -> list[Browser]:
    """The browsers that had the host."""
    registered = [browser for browser in BROWSERS if manifest_path(browser).exists()]
    try:
        for browser in registered:
            _unregister(browser)
        if own_folder().exists():
            shutil.rmtree(own_folder())
    except OSError as error:
        raise BrowserError(f"Can't remove everything: {error}. Close the browsers and try again.") from None
    return registered


def _unregister(browser: Browser) -> None:
    manifest_path(browser).unlink()
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _key(browser))
    # Other programs' hosts may be registered there too.
    with suppress(OSError):
        manifest_path(browser).parent.rmdir()


def _key(browser: Browser) -> str:
    return rf"Software\{browser.registry_key}\NativeMessagingHosts\{host_files.HOST_NAME}"


def last_step(browser: Browser) -> str:
    """What the user has to do in the browser."""
    folder = extension_folder(browser.family)
    if browser.family is Family.FIREFOX:
        return (
            f"Open about:debugging, choose This Firefox, then Load Temporary Add-on, "
            f"and pick {folder / 'manifest.json'}. Firefox keeps an unsigned add-on only until it quits."
        )
    return f"Open chrome://extensions, turn on Developer mode, choose Load unpacked, and pick {folder}."
