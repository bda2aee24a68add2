"""`install`, `doctor`, `uninstall` and `try`'s refusals, in a home of their own with stand-ins for the browsers."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.running import serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the folders are Linux's")

MANIFESTS = {
    "Chromium": ".config/chromium/NativeMessagingHosts/clearcopy.json",
    "Firefox": ".mozilla/native-messaging-hosts/clearcopy.json",
}
OWN = ".local/share/clearcopy/browsers"
FLATPAK = ".var/app/com.brave.Browser/data/clearcopy"


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "Zoë's home"
    (home / "bin").mkdir(parents=True)
    for name in ("chromium", "firefox"):
        (home / "bin" / name).write_text("#!/bin/sh\necho 'no luck today' >&2\nexit 3\n")
        (home / "bin" / name).chmod(0o755)
    return home


def clearcopy(home, *arguments, **variables):
    environment = {"HOME": str(home), "PATH": str(home / "bin"), "LANG": "C.UTF-8", **variables}
    command = [Path(sys.executable).with_name("clearcopy"), *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, cwd=home)


def findings(home):
    return {
        finding["subject"]: finding for finding in json.loads(clearcopy(home, "doctor", "--json").stdout)["findings"]
    }


def files(home):
    return {path for path in home.rglob("*") if path.is_file()}


def test_install_registers_a_host_that_answers_and_uninstall_removes_it(home):
    before = files(home)
    assert "clearcopy install" in findings(home)["Firefox"]["cure"]

    assert "Load unpacked" in clearcopy(home, "install").stdout
    found = findings(home)
    assert (found["Chromium"]["state"], found["Firefox"]["state"]) == ("ok", "ok")
    assert "Tesseract is not installed" in found["OCR"]["detail"]

    assert found["Reading"]["state"] == "ok"
    assert list(home.glob(".cache/clearcopy/*"))
    assert json.loads(clearcopy(home, "uninstall", "--json").stdout)["browsers"] == ["Chromium", "Firefox"]
    assert files(home) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (MANIFESTS["Chromium"], "chrome-extension://", "chrome-extension://x", "another extension id"),
        (MANIFESTS["Chromium"], "{", "", "damaged"),
        (f"{OWN}/clearcopy-host", "exec ", "exec /moved", "has moved"),
        ("Clearcopy extension/manifest.json", '"version": "', '"version": "7', "the extension 7"),
    ],
)
def test_doctor_names_the_broken_link(home, file, old, new, cause):
    clearcopy(home, "install")
    (home / file).write_text((home / file).read_text().replace(old, new, 1))
    finding = findings(home)["Chromium"]
    assert finding["state"] == "broken"
    assert cause in finding["detail"]


def test_an_extension_that_was_loaded_from_the_hidden_folder_is_upgraded_there_too(home):
    (earlier := home / OWN / "chromium-extension/manifest.json").parent.mkdir(parents=True)
    earlier.write_text('{"version": "0.1.0"}')
    clearcopy(home, "install")
    assert earlier.read_text() == (home / "Clearcopy extension/manifest.json").read_text()


def test_doctor_notices_that_chromium_withholds_local_files(home):
    clearcopy(home, "install")
    extension = json.loads((home / MANIFESTS["Chromium"]).read_text())["allowed_origins"][0].split("/")[2]
    preferences = home / ".config/chromium/Default/Preferences"
    preferences.parent.mkdir()
    preferences.write_text(json.dumps({"extensions": {"settings": {extension: {"newAllowFileAccess": False}}}}))
    assert "file URLs" in findings(home)["Chromium"]["cure"]


def test_uninstall_keeps_corrections_unless_asked(home):
    corrections = home / ".local/share/clearcopy/corrections.sqlite"
    corrections.parent.mkdir(parents=True)
    corrections.touch()
    clearcopy(home, "uninstall")
    assert corrections.exists()
    clearcopy(home, "uninstall", "--corrections")
    assert not corrections.exists()


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["missing.pdf"], {"DISPLAY": ":none"}, "missing.pdf"),
        ([], {}, "no display"),
        ([], {"DISPLAY": ":none", "PATH": os.devnull}, "needs Chromium or Firefox"),
        ([], {"DISPLAY": ":none"}, "no luck today"),
        (["--browser", "firefox"], {"DISPLAY": ":none"}, "Firefox did not start"),
    ],
)
def test_try_says_why_it_cannot_show_a_pdf(home, arguments, variables, cause):
    result = clearcopy(home, "try", *arguments, **variables)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_snap_and_a_flatpak_get_the_extension_where_they_may_read_it_and_are_told_to_pair(home):
    (home / "bin/firefox").write_text('#!/bin/sh\nexec /snap/bin/firefox "$@"\n')
    (home / ".local/share/flatpak/app/com.brave.Browser").mkdir(parents=True)
    before = files(home)
    steps = clearcopy(home, "install").stdout
    for extension in ("snap/firefox/common/clearcopy/firefox-extension.xpi", f"{FLATPAK}/chromium-extension"):
        assert str(home / extension) in steps
        assert (home / extension).exists()
    found = findings(home)
    assert "clearcopy serve" in found["Firefox (Snap)"]["cure"]
    assert "clearcopy serve" in found["Brave (Flatpak)"]["cure"]
    assert not {"Firefox", "Brave", "Server"} & set(found)
    clearcopy(home, "uninstall")
    assert files(home) == before


def test_doctor_notices_a_server_that_is_not_running(home):
    with serving({"HOME": str(home)}):
        assert findings(home)["Server"]["state"] == "ok"
    assert "not running" in findings(home)["Server"]["detail"]
    clearcopy(home, "uninstall")
    assert not (home / ".local/share/clearcopy").exists()


def test_doctor_notices_that_tesseract_has_no_language_data(home):
    (home / "bin/tesseract").write_text("#!/bin/sh\necho 'List of available languages (0):'\n")
    (home / "bin/tesseract").chmod(0o755)
    assert "no language data" in findings(home)["OCR"]["detail"]
