"""The set-up page, in a browser of its own. These run before the other tests start theirs."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from tests.browser.conftest import BROWSERS, require
from tests.browser.desktop import wait_for
from tests.browser.installed import installed
from tests.browser.session import VIEWER, trying
from tests.factory import documents, pictures
from tests.server.running import impostor, serving

CHECKS = (40, 130, 1040, 800)
SAMPLE = (660, 240, 1230, 660)
RUSSIAN = "Поставщик передаёт покупателю насосы новой модели по цене 18,450 рублей за каждую штуку."
SNOOPING_PAGE = """<script>
const heard = [], socket = new WebSocket("ws://127.0.0.1:%d");
socket.onopen = socket.onmessage = ({ type }) => heard.push(type) && socket.close();
socket.onclose = () => document.title = `It got ${heard.join() || "nothing"}`;
</script>"""


@pytest.fixture(scope="module", params=list(BROWSERS))
def new_user(request, desktop):
    require(BROWSERS[request.param].program(), request.param)
    folder = TemporaryDirectory(prefix="Zoë's home ", ignore_cleanup_errors=True)
    with folder as home, installed(desktop, request.param, Path(home)) as session:
        session.wait_for_title("Set up Clearcopy")
        session.maximise()
        yield session


def says(browser, phrase):
    def after_reloading():
        browser.desktop.press("F5")
        return wait_for(lambda: browser.desktop.find(phrase, CHECKS), 12)

    return wait_for(after_reloading)


def sample_is_fixed(browser):
    x0, y0, *_ = browser.desktop.see("broken on purpose", SAMPLE)
    browser.copy_all((x0, y0 - 30))
    return wait_for(lambda: "Invoice 2031-486 comes to 1,295.60" in browser.desktop.clipboard())


def settings_of(browser):
    return browser.folder / {"chromium": ".config/chromium", "firefox": ".mozilla"}[browser.name]


def test_a_trial_opens_no_set_up_page(desktop):
    require(BROWSERS["chromium"].program(), "chromium")
    with TemporaryDirectory() as folder, trying(desktop, "chromium", Path(folder)) as browser:
        browser.wait_for_title("Broken sample")
        assert wait_for(lambda: browser.processes("worker")), "the host has not answered"
        desktop.press("ctrl+Tab")
        assert not wait_for(lambda: "Set up" in desktop.title(), 1)


def test_the_set_up_page_opens_and_its_sample_is_fixed(new_user):
    assert sample_is_fixed(new_user)


def test_a_local_file_is_fixed_without_leave_to_read_files(new_user, tmp_path):
    if new_user.name == "chromium":
        new_user.desktop.see("No access to local files", CHECKS)
    (path := tmp_path / "local.pdf").write_bytes(documents.broken())
    new_user.desktop.press("ctrl+t")
    new_user.open(path.as_uri())
    new_user.desktop.see("harbour office", VIEWER)
    new_user.copy_all()
    pasted = new_user.pasted(expected := "\n".join(documents.PARAGRAPHS))
    new_user.desktop.press("ctrl+w")
    assert pasted == expected


def test_the_notice_about_a_russian_scan_adds_the_language(new_user, site):
    def copy_all_in_view():
        new_user.choose("Fix this copy")
        new_user.wait_for_rectangle()
        new_user.desktop.press("Return")
        new_user.wait_until_calm(with_host=True)

    new_user.press("ctrl+t")
    new_user.open(site.pdf(pictures.as_pdf(pictures.printed(f"{RUSSIAN} {RUSSIAN}"))))
    new_user.take_offer("Add Russian", copy_all_in_view)
    new_user.desktop.see("has been added", CHECKS)
    new_user.press("ctrl+w")
    copy_all_in_view()
    assert wait_for(lambda: new_user.desktop.clipboard().split() == RUSSIAN.split() * 2)
    new_user.press("ctrl+w")


def test_the_page_names_a_hung_host_and_recovers_by_itself(new_user):
    (path,) = settings_of(new_user).glob("*/clearcopy.json")
    launcher = Path(json.loads(path.read_bytes())["path"])
    sound = launcher.read_bytes()
    launcher.write_text("#!/bin/sh\nexec cat 3>&1 >/dev/null\n")
    try:
        for host in new_user.processes("bridge"):
            host.kill()
        new_user.press("F5")
        new_user.desktop.see("does not answer", CHECKS)
    finally:
        launcher.write_bytes(sound)
    new_user.desktop.see("Clearcopy is ready", CHECKS)


def test_the_page_names_a_moved_program_and_a_wrong_extension_id(new_user):
    (path,) = settings_of(new_user).glob("*/clearcopy.json")
    manifest = json.loads(path.read_bytes())
    Path(manifest["path"]).write_text("#!/bin/sh\nexec /moved/python\n")
    for host in new_user.processes("bridge"):
        host.kill()
    assert says(new_user, "does not start")
    key = "allowed_origins" if new_user.name == "chromium" else "allowed_extensions"
    stranger = f"chrome-extension://{'a' * 32}/" if new_user.name == "chromium" else "another@example.org"
    path.write_text(json.dumps(manifest | {key: [stranger]}))
    assert says(new_user, "extension id")


def test_a_browser_that_cannot_start_the_host_is_paired_by_keyboard_and_a_website_gets_nothing(new_user, site):
    desktop = new_user.desktop
    next(settings_of(new_user).glob("*/clearcopy.json")).unlink()
    assert says(new_user, "not registered")
    with serving(new_user.environment) as server:
        desktop.press(*["Tab"] * (4 if new_user.name == "chromium" else 3))  # past its button for file access
        desktop.enter(f"{server.port}-AAAA-AAAA-AAAA-AAAA")
        desktop.see("code is wrong", CHECKS)
        desktop.enter(server.code.lower())
        assert sample_is_fixed(new_user)
        assert psutil.Process(server.pid).children()

        desktop.press("ctrl+t")
        new_user.open(site.page(SNOOPING_PAGE % server.port), "It got")
        assert "It got nothing" in desktop.title()
        desktop.press("ctrl+w")
    assert says(new_user, "not running")

    with impostor(server.port) as visits:
        desktop.press("F5")
        assert wait_for(lambda: visits)
        assert [list(json.loads(message)) for message in visits[0]] == [["nonce", "proof"]]
