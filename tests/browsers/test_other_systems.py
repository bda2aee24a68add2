"""Windows' and macOS's branches, as far as Linux can go: the system's name is changed, and the registry is a dict."""

import json
import sys
from types import SimpleNamespace

import pytest
from clearcopy.browsers import catalogue, host_files, login, registration, removal
from clearcopy.browsers.catalogue import BRAVE, EDGE, FIREFOX, installed_browsers
from clearcopy.browsers.errors import BrowserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere they would change the real system")


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's home"
    for name in ("HOME", "PATH", "XDG_CONFIG_HOME", "LOCALAPPDATA", "SYSTEMROOT"):
        monkeypatch.setenv(name, str(home))
    return home


def pretend(monkeypatch, platform, **more):
    for module in (catalogue, host_files, login, registration, removal):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, **more))


def add_program(path):
    path.parent.mkdir(parents=True)
    path.touch()


@pytest.fixture
def registry(monkeypatch):
    keys = {}

    def query(_, key):
        if key not in keys:
            raise FileNotFoundError
        return keys[key]

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER=None,
        REG_SZ=None,
        SetValue=lambda _, key, kind, value: keys.update({key: value}),
        QueryValue=query,
        DeleteKey=lambda root, key: query(root, key) and keys.pop(key),
    )
    monkeypatch.setitem(sys.modules, "winreg", winreg)
    return keys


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


def test_on_windows_the_registry_leads_to_a_launcher_that_keeps_an_odd_path(home, registry, monkeypatch):
    pretend(monkeypatch, "win32", executable=r"C:\Users\Zoë 100%\python.exe")
    add_program(home / EDGE.windows_program)
    assert installed_browsers() == [EDGE]
    registration.register(EDGE)

    assert registry == {
        r"Software\Microsoft\Edge\NativeMessagingHosts\clearcopy": str(registration.manifest_path(EDGE))
    }
    launcher = host_files.launcher_in(registration.own_folder())
    assert json.loads(registration.manifest_path(EDGE).read_bytes())["path"] == str(launcher)
    assert r'"C:\Users\Zoë 100%%\python.exe" -P' in launcher.read_text("utf-8")
    assert registration.is_registered(EDGE)
    saved = registry.popitem()
    assert not registration.is_registered(EDGE)

    registry.update([saved])
    assert registration.unregister_all() == [EDGE]
    assert registry == {}
