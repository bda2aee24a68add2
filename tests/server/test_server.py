import json
import shlex
import stat
import subprocess
import sys

import psutil
import pytest
from clearcopy.bridge import framing
from clearcopy.bridge.protocol import Frame
from clearcopy.server import listener, login, pairings
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.browser.desktop import wait_for
from tests.factory import documents
from tests.server.running import CLEARCOPY, connected, free_port, prove, serving

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only there do the variables move the folders")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))


@pytest.fixture
def server():
    with serving() as server:
        yield server


def serve(*arguments):
    return subprocess.run([CLEARCOPY, "serve", *map(str, arguments)], capture_output=True, text=True, timeout=60)


def ask(connection, attachment=b"", **command):
    for frame in framing.split(framing.Message(1, json.dumps(command).encode(), attachment)):
        connection.send(frame.model_dump_json())
    return json.loads(next(framing.join(map(Frame.model_validate_json, connection))).body)["result"]


def opens(port, key, signed_port=None):
    with connected(port) as connection:
        try:
            return prove(connection, signed_port or port, key)
        except ConnectionClosed as closed:
            assert closed.rcvd.code == listener.NOT_PAIRED
            return None


def test_a_paired_browser_has_its_copy_fixed_and_its_host_ends_with_it(server):
    secret = opens(server.port, server.code)
    with connected(server.port, "moz-extension://0c7a1f52-3b7e-4d0a-9f61-5e2b8c4d7a90") as connection:
        prove(connection, server.port, secret)
        several_frames = documents.broken(fault="digits-swapped") + b"\n" * 1_000_000
        document = ask(connection, several_frames, type="open", viewer="pdfium")["document"]
        assert ask(connection, type="fix", document=document, copied="Invoice 2081-436")["text"] == "Invoice 2031-486"
    assert wait_for(lambda: not psutil.Process(server.pid).children())


def test_the_connection_closes_when_its_host_is_killed(server):
    with connected(server.port) as connection:
        prove(connection, server.port, server.code)
        ask(connection, type="hello")
        psutil.Process(server.pid).children()[0].kill()
        with pytest.raises(ConnectionClosed):
            connection.recv(30)


def test_it_listens_on_loopback_alone_and_turns_away_other_origins_and_hosts(server):
    assert [each.laddr.ip for each in psutil.Process(server.pid).net_connections()] == ["127.0.0.1"]
    origins = [None, "null", f"http://127.0.0.1:{server.port}", f"chrome-extension://{'a' * 32}", "moz-extension://x"]
    for headers in (*({"origin": origin} for origin in origins), {"host": "rebound.test"}):
        with pytest.raises(InvalidStatus, match="403"), connected(server.port, **headers):
            pass


def test_only_a_fresh_code_or_a_stored_secret_opens_it(server):
    assert not opens(server.port, f"{server.port}-AAAA-AAAA-AAAA-AAAA")
    assert not opens(server.port, server.code, signed_port=server.port + 1)
    with connected(server.port) as connection, pytest.raises(ConnectionClosed):
        connection.recv()
        ask(connection, type="hello")
    assert not psutil.Process(server.pid).children()

    secret = opens(server.port, server.code)
    assert not opens(server.port, server.code)
    assert opens(server.port, secret)

    (stored,) = pairings.folder().glob("*.key")
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert json.loads(stored.read_bytes()) == {"version": 1, "text": secret, "expires": None}
    for spoilt in ("junk", json.dumps({"version": 2, "text": secret})):
        stored.write_text(spoilt)
        assert not opens(server.port, secret)

    (pairings.folder() / "code.key").write_text(json.dumps({"version": 1, "text": "old", "expires": 1}))
    assert not opens(server.port, "old")


def test_a_second_browser_is_paired_with_the_running_server_and_off_stops_it(server):
    first = opens(server.port, server.code)
    second = opens(server.port, json.loads(serve("--json").stdout)["code"])
    assert opens(server.port, first) and opens(server.port, second)
    with connected(server.port) as connection:
        prove(connection, server.port, first)
        serve("--off")
        assert server.wait(30) == 0
    assert not pairings.folder().exists()


def test_at_login_it_serves_now_and_after_the_next_log_in():
    port = free_port()
    try:
        code = json.loads(serve("--at-login", "--json", "--port", port).stdout)["code"]
        assert wait_for(lambda: listener.is_running(port))
        secret = opens(port, code)
        pairings.store_port(0)  # as good as a log-out: the server stops
        assert wait_for(lambda: not listener.is_running(port))
        pairings.store_port(port)
        with subprocess.Popen(shlex.split(login.entry_path().read_text().partition("Exec=")[2])):
            try:
                assert wait_for(lambda: listener.is_running(port))
                assert opens(port, secret)
            finally:
                serve("--off")
    finally:
        pairings.forget_all()
    assert not login.entry_path().exists()


def test_an_odd_path_survives_in_the_log_in_entry():
    assert login.quoted('/Zoë\'s "100%" $home/python') == '"/Zoë\'s \\\\"100%%\\\\" \\\\$home/python"'


def test_a_port_that_is_taken_is_refused_and_nothing_is_stored(server, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another user"))
    result = serve("--at-login", "--port", server.port)
    assert (result.returncode, result.stdout) == (1, "")
    assert "--port" in result.stderr
    assert not any(tmp_path.iterdir())
