"""Starts a browser on a throw-away profile, with the extension loaded and the host registered."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_downloads_path

from clearcopy.bridge.protocol import TRIAL_VARIABLE
from clearcopy.browsers import host_files, marionette, registration
from clearcopy.browsers.catalogue import Browser, Family, installed_browsers
from clearcopy.browsers.errors import BrowserError
from clearcopy.browsers.extension import built_extension, extension_id

# Seconds that a browser gets to quit before it is killed.
QUIT_TIMEOUT = 10
CHROMIUM_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-features=MediaRouter",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--use-mock-keychain",
)
# Nothing may cover the PDF, and a trial has no business on the network.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.aboutwelcome.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.search.suggest.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "browser.translations.automaticallyPopup": False,
    "browser.newtabpage.activity-stream.asrouter.userprefs.cfr.features": False,
    "browser.urlbar.suggest.topsites": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "termsofuse.bypassNotification": True,
}


def browser_for_trial(family: Family | None) -> Browser:
    for browser in installed_browsers():
        if family in (None, browser.family) and browser.loads_extensions and not browser.is_confined():
            return browser
    wanted = {None: "Chromium or Firefox", Family.CHROMIUM: "Chromium", Family.FIREFOX: "Firefox"}[family]
    raise BrowserError(
        f"A trial needs {wanted}, and not as a Snap (on Debian: `sudo apt install chromium firefox-esr`). "
        "For Google Chrome, run `clearcopy install` instead."
    )


def needs_registration(browser: Browser) -> bool:
    """Whether the browser looks for hosts only in the user's own settings, whatever the profile."""
    return sys.platform == "win32" or (sys.platform == "darwin" and browser.family is Family.FIREFOX)


@contextmanager
def running(browser: Browser, address: str, folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    """The browser, showing `address`. All that it writes goes into `folder`, and it is ended on the way out."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise BrowserError(
            "There is no display to show a browser on. Run this in a desktop session, or under xvfb-run."
        )
    profile = folder / "profile"
    (profile / "Default").mkdir(parents=True)
    _register(browser, folder, profile)
    is_firefox = browser.family is Family.FIREFOX
    arguments = _firefox_arguments(profile) if is_firefox else _chromium_arguments(profile, address)
    environment = {**os.environ, TRIAL_VARIABLE: "1", **(_firefox_home(folder) if is_firefox else {})}
    with (folder / "browser.log").open("wb") as log:
        command = [str(browser.program()), *arguments]
        process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        if is_firefox:
            marionette.load_add_on(process, profile, built_extension(browser.family), address)
        yield process
    finally:
        _end(process)


def _register(browser: Browser, folder: Path, profile: Path) -> None:
    if needs_registration(browser):
        registration.register(browser)
        return
    # The host keeps the user's own home, with their corrections and languages.
    launcher = host_files.write_launcher(folder, {"HOME": str(Path.home())})
    user_folder = folder / browser.linux_folder if browser.family is Family.FIREFOX else profile
    host_files.write_manifest(host_files.manifest_in(user_folder, browser.family), browser.family, launcher)


def _chromium_arguments(profile: Path, address: str) -> list[str]:
    ours = extension_id(Family.CHROMIUM)
    preferences = {
        "extensions": {"pinned_extensions": [ours], "settings": {ours: {"incognito": True}}},
        "search": {"suggest_enabled": False},
        "translate": {"enabled": False},
    }
    (profile / "Default/Preferences").write_text(json.dumps(preferences))
    # Chromium won't start its sandbox as root. --test-type only drops the bar that says so.
    as_root = ["--no-sandbox", "--test-type"] if sys.platform != "win32" and os.geteuid() == 0 else []
    extension = built_extension(Family.CHROMIUM)
    return [f"--user-data-dir={profile}", f"--load-extension={extension}", *CHROMIUM_FLAGS, *as_root, address]


def _firefox_arguments(profile: Path) -> list[str]:
    # What the user saves must outlive the throw-away home folder.
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(user_downloads_path())}
    preferences = FIREFOX_PREFERENCES | marionette.PREFERENCES | downloads
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    # On Windows the program only starts the browser, unless it is told to wait.
    waiting = ["--wait-for-browser"] if sys.platform == "win32" else []
    return ["--profile", str(profile), "--no-remote", "--marionette", *waiting]


def _firefox_home(folder: Path) -> Mapping[str, str]:
    """On Linux, Firefox looks for hosts in the home folder. The display's key must still be found in the real one."""
    if sys.platform != "linux":
        return {}
    return {"HOME": str(folder), "XAUTHORITY": os.environ.get("XAUTHORITY", str(Path.home() / ".Xauthority"))}


def _end(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(QUIT_TIMEOUT)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
