"""macOS's branches, as far as Linux can go: the system's name is changed."""

import sys
from types import SimpleNamespace

import pytest
from clearcopy import UnreadableFileError
from clearcopy.bridge import local_files
from clearcopy.browsers import catalogue, extension, host_files, registration
from clearcopy.browsers.catalogue import BRAVE, EDGE, FIREFOX, installed_browsers
from clearcopy.browsers.errors import BrowserError
from clearcopy.maintenance import removal
from clearcopy.server import login

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere they would change the real system")


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's home"
    for name in ("HOME", "PATH", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home))
    return home


def pretend(monkeypatch, platform, **more):
    for module in (catalogue, host_files, login, registration, removal):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, **more))


def add_program(path):
    path.parent.mkdir(parents=True)
    path.touch()


def test_on_a_mac_each_browser_finds_a_manifest_where_it_looks(home, monkeypatch):
    pretend(monkeypatch, "darwin", executable=sys.executable)
    for browser in (FIREFOX, BRAVE):
        add_program(home / "Applications" / browser.mac_program)
    for browser in installed_browsers():
        registration.register(browser)
    support = home / "Library/Application Support"
    folders = {str(path.parents[1].relative_to(support)) for path in support.rglob("NativeMessagingHosts/*.json")}
    assert folders == {"Mozilla", "BraveSoftware/Brave-Browser", "Google/Chrome"}
    with pytest.raises(BrowserError, match="Only Linux"):
        login.add()
    registration.unregister_all()
    assert not list(support.rglob("*.json"))


def test_on_a_mac_a_file_in_a_protected_folder_says_what_to_allow(monkeypatch, tmp_path):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    (file := tmp_path / "lease.pdf").touch()
    monkeypatch.setattr(local_files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(type(file), "open", refuse)
    with pytest.raises(UnreadableFileError, match=r"lease\.pdf.*Files & Folders"):
        local_files.local_source(file.as_uri(), None)


def test_the_host_admits_the_id_of_each_store(monkeypatch, tmp_path):
    monkeypatch.setattr(extension, "STORE_IDS", tmp_path / "ids")
    extension.STORE_IDS.write_text(f"# {'c' * 32}\n{'a' * 32} Chrome\n{'b' * 32} Edge\n")
    own, *stores = host_files.allowed_callers(EDGE.family)["allowed_origins"]
    assert extension.extension_id(EDGE.family) in own
    assert stores == [f"chrome-extension://{letter * 32}/" for letter in "ab"]
