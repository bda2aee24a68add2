"""One user's story with Clearcopy-Setup.exe, under Wine. Each test goes on from the one before."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
from clearcopy.browsers.catalogue import BROWSERS
from clearcopy.browsers.registration import registry_key

from tests.bridge.client import host
from tests.browser.conftest import require
from tests.browser.desktop import wait_for
from tests.factory import documents, pictures, tables
from tests.installers.wine import PATIENCE, PROGRAMS, WINE, new_computer

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="it needs Wine"), pytest.mark.xdist_group("windows")]

INSTALLED_APP = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Clearcopy"
DEBIANS_DATA = r"Z:\usr\share\tesseract-ocr\5\tessdata"
TEXT = "\n".join(documents.PARAGRAPHS)
RUSSIAN = "Поставщик передаёт покупателю насосы модели QL-2047 по цене 18,450 рублей за каждую штуку."


@pytest.fixture(scope="module")
def setup(checkout, tmp_path_factory):
    for program in PROGRAMS:
        require(shutil.which(program), program)
    folder = tmp_path_factory.mktemp("release")
    command = [sys.executable, checkout / "installers/release.py", folder, "--quick"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return folder / "Clearcopy-Setup.exe"


@pytest.fixture(scope="module")
def windows(setup, tmp_path_factory):
    with new_computer(folder := tmp_path_factory.mktemp("windows")) as windows:
        windows.environment["CLEARCOPY_LANGUAGE_MIRROR"] = DEBIANS_DATA
        (edge := windows.drive / "Program Files/Microsoft/Edge/Application/msedge.exe").parent.mkdir(parents=True)
        edge.touch()
        windows.run_silently(setup)
        yield windows
    shutil.rmtree(folder)


def clearcopy(windows, *arguments, **options):
    return windows.run(windows.local / "Microsoft/WindowsApps/clearcopy.exe", *arguments, **options)


def doctor(windows):
    return {each["subject"]: each for each in json.loads(clearcopy(windows, "doctor", "--json"))["findings"]}


def program_folder(windows):
    (folder,) = windows.local.glob("Programs/Clearcopy/app-*")
    return folder


@contextmanager
def as_a_browser(windows, browser=BROWSERS[0]):
    manifest = json.loads(windows.path(windows.registry(registry_key(browser))).read_bytes())
    # Wine gives a program no usable stream but a pipe.
    options = {"env": windows.environment, "stderr": subprocess.PIPE}
    with host([*WINE[1:], manifest["path"], "chrome-extension://id/"], WINE[0], **options) as client:
        (timer := threading.Timer(PATIENCE, client.process.kill)).start()
        try:
            yield client
        finally:
            timer.cancel()


def test_the_installation_is_under_500_megabytes(windows):
    assert sum(file.stat().st_size for file in windows.home.rglob("*") if file.is_file()) < 500e6


def test_it_is_an_installed_app_and_doctor_finds_it_sound(windows):
    assert windows.registry(INSTALLED_APP, "DisplayName") == "Clearcopy"
    assert (windows.home / "Clearcopy extension/manifest.json").exists()
    found = doctor(windows)
    assert (found["Edge"]["state"], found["Reading"]["state"]) == ("ok", "ok")


@pytest.mark.parametrize("make", [documents.broken, documents.scanned])
def test_the_command_reads(windows, make):
    (windows.drive / "счёт 1.pdf").write_bytes(make())
    assert clearcopy(windows, "text", "счёт 1.pdf").strip().replace("\n\n", "\n") == TEXT


def test_the_command_writes_each_kind_of_file(windows):
    (windows.drive / "fares.pdf").write_bytes(tables.pdf(tables.FARES))
    assert clearcopy(windows, "tables", "fares.pdf", "--format", "tsv") == tables.as_tsv(tables.FARES) + "\n"
    for command, output in (("tables", "a.xlsx"), ("convert", "a.docx"), ("repair", "a.pdf")):
        clearcopy(windows, command, "fares.pdf", "--output", output)
        assert (windows.drive / output).stat().st_size > 1000
    clearcopy(windows, "pdf", "merge", "fares.pdf", "a.pdf", "--output", "both.pdf")
    assert clearcopy(windows, "text", "both.pdf", "--pages", "2") == clearcopy(windows, "text", "fares.pdf")


def test_a_browser_has_a_copy_from_a_local_file_fixed(windows):
    (windows.drive / "счёт 2.pdf").write_bytes(documents.broken(fault="digits-swapped"))
    with as_a_browser(windows, BROWSERS[1]) as client:
        document = client.open(b"", address="file:///C:/%D1%81%D1%87%D1%91%D1%82%202.pdf")
        assert client.ask("fix", document=document, copied="Invoice 2081-436")["text"] == "Invoice 2031-486"


def test_each_browsers_address_for_a_network_share_is_understood(windows):
    code = "import sys; from clearcopy.bridge.local_files import path_of; print(*map(path_of, sys.argv[1:]))"
    addresses = [f"file:{'/' * count}server/share/a.pdf" for count in (2, 4, 5)]
    assert windows.run(program_folder(windows) / "python.exe", "-c", code, *addresses).split() == [
        r"\\server\share\a.pdf"
    ] * len(addresses)


def test_a_russian_scan_asks_for_its_language_and_is_read_once_that_is_added(windows):
    scan = pictures.as_pdf(pictures.printed(f"{RUSSIAN} {RUSSIAN}"))
    with as_a_browser(windows) as client:
        request = {"document": client.open(scan), "areas": [{"page": 1, "box": [0, 0, 330, 110]}]}
        refusal = client.reply("read-areas", **request)["error"]
        assert refusal["missing_languages"][0] == "rus"
        assert "clearcopy" not in refusal["message"]
        client.ask("add-language", code="rus")
        assert client.ask("read-areas", **request)["text"].split() == RUSSIAN.split() * 2


def test_setup_mends_a_missing_runtime_and_upgrades_under_an_open_browser(windows, setup):
    code = "from clearcopy.storage.corrections import Corrections; Corrections().add('shape', 'ø')"
    windows.run((old := program_folder(windows)) / "python.exe", "-c", code)
    (old / "msvcp140.dll").unlink()
    assert doctor(windows)["Reading"]["state"] == "broken"
    with as_a_browser(windows) as client:
        assert client.reply("open", documents.broken(), viewer="pdfium")["error"]["code"] == "installation"
        windows.run_silently(setup)
        assert wait_for(lambda: client.process.poll() is not None)
    assert program_folder(windows) != old
    with as_a_browser(windows) as client:
        client.ask("self-test")
        assert [each["text"] for each in client.ask("list-corrections")["corrections"]] == ["ø"]
        assert client.ask("list-languages")["languages"] == ["rus"]


def test_the_uninstaller_needs_no_python_and_leaves_only_the_corrections(windows):
    with as_a_browser(windows) as client:
        client.open(documents.healthy())
        shutil.rmtree(program_folder(windows) / "Lib/site-packages/clearcopy")
        windows.run_silently(windows.registry(INSTALLED_APP, "UninstallString").strip('"'))
        assert wait_for(lambda: not windows.registry(INSTALLED_APP, "DisplayName"), pause=1)
    assert [windows.registry(registry_key(browser)) for browser in BROWSERS] == [None] * len(BROWSERS)
    ours = [path for path in windows.home.rglob("*") if "clearcopy" in str(path.relative_to(windows.home)).lower()]
    assert [path.name for path in ours] == ["clearcopy", "corrections.sqlite"]
