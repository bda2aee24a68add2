"""A browser as a user has it after `clearcopy install`: its own profile in its home, and the extension just added."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from clearcopy.browsers import trial
from clearcopy.browsers.catalogue import CHROMIUM, FIREFOX
from clearcopy.browsers.extension import extension_id

from tests.browser.session import CLEARCOPY, FIREFOX_SETTINGS, Session, as_user_js

DEBIANS_DATA = Path("/usr/share/tesseract-ocr/5/tessdata")
NO_NAMES = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Only ESR, Developer Edition and Nightly heed the first.
KEEP_UNSIGNED = {"xpinstall.signatures.required": False, "extensions.autoDisableScopes": 0}


@contextmanager
def installed(desktop, name, home):
    inherited = {key: value for key, value in desktop.environment.items() if not key.startswith("XDG_")}
    environment = inherited | {"HOME": str(home)} | _without_languages(home / "tessdata")
    subprocess.run([CLEARCOPY, "install"], env=environment, check=True, stdout=subprocess.DEVNULL)
    extension = home / "Clearcopy extension"
    command = _firefox(extension, home / "profile") if name == "firefox" else _chromium(extension, home)
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            session = Session(desktop, name, process, home)
            session.environment = environment
            yield session
        finally:
            process.terminate()


def _without_languages(folder):
    """Tesseract can only tell scripts apart, and Debian's data stands in for the download."""
    folder.mkdir()
    (folder / "osd.traineddata").symlink_to(DEBIANS_DATA / "osd.traineddata")
    return {"TESSDATA_PREFIX": str(folder), "CLEARCOPY_LANGUAGE_MIRROR": str(DEBIANS_DATA)}


def _chromium(extension, home):
    """Without access to file URLs, as a store's extension starts."""
    profile = home / ".config/chromium/Default"
    profile.mkdir(parents=True)
    settings = {extension_id(CHROMIUM.family): {"newAllowFileAccess": False}}
    (profile / "Preferences").write_text(json.dumps({"extensions": {"settings": settings}}))
    as_root = ["--no-sandbox", "--test-type"] if os.geteuid() == 0 else []
    flags = [*trial.CHROMIUM_FLAGS, *as_root, NO_NAMES, "--start-maximized"]
    return [CHROMIUM.program(), f"--load-extension={extension}", *flags, "about:blank"]


def _firefox(extension, profile):
    (profile / "extensions").mkdir(parents=True)
    shutil.copy(*extension.glob("*.xpi"), profile / f"extensions/{extension_id(FIREFOX.family)}.xpi")
    preferences = trial.FIREFOX_PREFERENCES | KEEP_UNSIGNED | FIREFOX_SETTINGS
    (profile / "user.js").write_text(as_user_js(preferences))
    return [FIREFOX.program(), "--profile", profile, "--no-remote"]
